// A box in which a list of nodes is shown, typed or pasted.
import { run } from "../engine/client.js";
import { TextField } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { complain, withdrawComplaints } from "../ui/notices.js";

/**
 * The engine reads what was typed. If it names an unknown node, the user is told which and the list stays as it was.
 * @param {{ label: string, ids: string[], network: import("../state/network.js").Network, onChange: (ids: string[]) => void }} props
 */
export function NodeListField({ label, ids, network, onChange }) {
  /** @param {string} text */
  const read = (text) => {
    withdrawComplaints();
    run("nodelist", { text }, { network }).then(({ nodes }) => onChange(nodes), complain);
  };
  const value = ids.join(ids.some((id) => /[,;"]/.test(id)) ? "\n" : ", ");
  return html`<${TextField} label=${label} value=${value} rows=${2} placeholder="Paste ids or names" onChange=${read} />`;
}

/** A list with an id added, or taken out if it is there. @param {string[]} ids @param {string} id */
export const toggled = (ids, id) => (ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);
