// LDPC decoding: a picture that heals, and a code small enough to follow every message.
import { html } from "../../ui/html.js";
import { Topics } from "../../ui/topics.js";
import { useLink } from "./link.js";
import { Picture } from "./picture.js";
import { Tanner } from "./tanner.js";

const TOPICS = [
  { value: "picture", label: "Heal a picture", Topic: Picture },
  { value: "tanner", label: "Inside a small code", Topic: Tanner },
];

export default function LDPCLab() {
  return html`<${Topics} of=${TOPICS} link=${useLink()} />`;
}
