// LDPC decoding: a picture that heals, and a code small enough to follow every message.
import { Segmented } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { useLink } from "./link.js";
import { Picture } from "./picture.js";
import { Tanner } from "./tanner.js";

const TOPICS = [
  { value: "picture", label: "Heal a picture", Page: Picture },
  { value: "tanner", label: "Inside a small code", Page: Tanner },
];

export default function LDPCLab() {
  const link = useLink();
  const { Page } = TOPICS.find(({ value }) => value === link.settings.topic) ?? TOPICS[0];
  return html`<${Page} link=${link} topics=${html`<${Segmented} label="Topic" options=${TOPICS} ...${link.bind("topic")} />`} />`;
}
