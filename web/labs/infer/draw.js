// The view in which the user draws the links, going by who fell ill after whom.
import { Eraser } from "lucide-static";
import { useMemo, useState } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { NODE } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { sketch } from "../../state/network.js";
import { IconButton } from "../../ui/buttons.js";
import { Section } from "../../ui/controls.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend, Tokens } from "../../ui/legend.js";
import { notify } from "../../ui/notices.js";
import { Bars, Outcome, Stat, Table } from "../../ui/results.js";
import { Workspace } from "../../ui/workspace.js";
import { Controls } from "./controls.js";
import { Truth } from "./results.js";
import { METHODS } from "./tasks.js";
import { CORRECT, WRONG } from "./views.js";

/** @import { FollowersResult, InferLinksResult } from "../../generated/operations.js" */
/** @import { Task } from "../../engine/hooks.js" */
/** @import { Network } from "../../state/network.js" */
/** @import { Tasks } from "./tasks.js" */

const DRAWN = { color: "you", width: 2.4 };
const FOLLOWER = { ...NODE.plain, ring: "active", least: 2.7, layer: 1 };

/** @param {{ network: Network, source: string, task: Task<FollowersResult>, has: (to: string) => boolean, toggle: (to: string) => void }} props */
function Evidence({ network, source, task, has, toggle }) {
  /** @param {string} id */
  const name = (id) => network.name(network.find(id));
  /** @param {FollowersResult} result */
  const table = ({ cases, followers }) => {
    const rows = followers.map(({ node, next, after, delay }) => [
      html`<label class="toggle"><input type="checkbox" checked=${has(node)} onChange=${() => toggle(node)} />${name(node)}</label>`,
      next,
      after,
      number(delay, delay < 100 ? 1 : 0),
    ]);
    return html`<p><b>${name(source)}</b> fell ill in ${count(cases, "cascade")}.${rows.length === 0 && " Nobody came after."}</p>
      ${
        rows.length > 0 &&
        html`<${Table} label="Who came after" header=${["Link to", "Next", "After", "Delay"]} rows=${rows} />
        <p class="note">How often each was the very next case, or any later one, and its mean delay.</p>`
      }`;
  };
  return html`<${Section} title="The evidence">
    ${source ? html`<${Outcome} of=${task}>${table}<//>` : html`<p class="note">Tap anyone to see who fell ill after them.</p>`}
  <//>`;
}

/** @param {{ tasks: Tasks, mine: Task<InferLinksResult> }} props */
function Rival({ tasks: { settings, set, input, on, revealed }, mine }) {
  const rival = useOp("inferlinks", { ...input, method: settings.method, edges: settings.budget }, on);
  /** @param {InferLinksResult | undefined} result */
  const scoreOf = (result) => (revealed ? result?.frame.accuracy?.correct : result?.explained) ?? 0;
  /** @param {InferLinksResult} result */
  const against = (result) => {
    const take = { title: "Take these links", onClick: () => set({ links: result.links }) };
    const bars = [
      { label: "You", value: scoreOf(mine.result ?? mine.last), color: "you", strong: true },
      { label: METHODS[settings.method].short, value: scoreOf(result), color: "best", ...take },
    ];
    return html`<${Bars} bars=${bars} /><p class="note">${revealed ? "True links" : "Cases explained"}, on the same budget. Pick the method to take its links.</p>`;
  };
  return html`<${Section} title="Against the algorithms"><${Outcome} of=${rival}>${against}<//><//>`;
}

/** @param {{ tasks: Tasks, views: import("../../ui/html.js").Children }} props */
export function Drawing({ tasks, views }) {
  const { settings, set, input, on, nodes, place, revealed } = tasks;
  const [picked, pick] = useState("");
  const { network, links } = useMemo(() => {
    const index = new Map(nodes?.ids.map((id, v) => [id, v]));
    const known = nodes ? settings.links.filter((link) => link?.length === 2 && link.every((id) => index.has(id))) : [];
    const [from, to] = [0, 1].map((end) => known.map((link) => index.get(link[end]) ?? 0));
    return { network: nodes && sketch({ ...nodes, from, to, directed: true }, place), links: known };
  }, [nodes, JSON.stringify(settings.links)]);
  const source = network && network.find(picked) >= 0 ? picked : "";
  const mine = useOp("inferlinks", { ...input, links }, on);
  const evidence = useOp("followers", source !== "" && { ...input, node: source }, on);

  /** @param {string} to */
  const placeOf = (to) => links.findIndex((link) => link[0] === source && link[1] === to);
  /** @param {string} to */
  function toggle(to) {
    if (placeOf(to) >= 0) set({ links: links.toSpliced(placeOf(to), 1) });
    else if (links.length < settings.budget) set({ links: [...links, [source, to]] });
    else notify(`The budget of ${count(settings.budget, "link")} is spent. Draw one again to take it back.`);
  }
  /** @param {string} id */
  function onNode(id) {
    if (source && id !== source) toggle(id);
    pick(source ? "" : id);
  }

  const truth = revealed ? mine.result?.frame.true : undefined;
  const followers = new Set(source ? evidence.result?.followers.map(({ node }) => node) : []);
  /** @type {import("../../canvas/network-view.js").Look} */
  const look = {
    node: (v) => (network?.ids[v] === source ? NODE.seed : followers.has(network?.ids[v] ?? "") ? FOLLOWER : undefined),
    edge: (e) => (truth ? (truth[e] ? CORRECT : WRONG) : DRAWN),
  };
  const legend = [
    { label: "Link from", node: NODE.seed },
    { label: "Often fell ill next", node: FOLLOWER },
    revealed ? { label: "True", edge: CORRECT } : { label: "Your link", edge: DRAWN },
    revealed && { label: "Wrong", edge: WRONG },
  ];
  /** @param {InferLinksResult} result */
  const yours = ({ explained, explainable }) =>
    html`<${Stat} value=${number(explained, 1)}>of ${count(explainable, "case")} explained<//>
      <p class="note">A link from A to B explains B in each cascade where A came first. A long delay counts a little less.</p>`;
  const results = html`<${Section} title="Your links"><${Outcome} of=${mine}>${yours}<//><//>
    ${
      network &&
      !mine.error &&
      html`<${Evidence} network=${network} source=${source} task=${evidence} has=${(/** @type {string} */ to) => placeOf(to) >= 0} toggle=${toggle} />
      ${tasks.hasTruth && html`<${Section} title="The truth"><${Truth} tasks=${tasks} frame=${mine.result?.frame} /><//>`}
      <${Rival} tasks=${tasks} mine=${mine} />`
    }`;
  const tools = html`${views}<div class="row">
      <${Tokens} unit="link" used=${links.length} total=${settings.budget} node=${NODE.active} />
      <${IconButton} icon=${Eraser} label="Clear your links" disabled=${links.length === 0} onClick=${() => set({ links: [] })} />
    </div>`;
  const hint = source
    ? "Now tap someone they infect, or tap them again to look at someone else."
    : "Tap where a link starts, then where it ends. Draw it again to take it back.";
  return html`<${Workspace} question="You know only who fell ill when. Can you find the links?" hint=${hint} tools=${tools}
      controls=${html`<${Controls} tasks=${tasks} />`} results=${results} legend=${html`<${Legend} items=${legend} />`}>
    ${network && html`<${NetworkView} network=${network} look=${look} label="Your links" onNode=${(/** @type {number} */ v) => onNode(network.ids[v])} onBlank=${() => pick("")} />`}
  <//>`;
}
