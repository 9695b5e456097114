import htm from "htm";
import { h } from "preact";

/** The tag for markup. Whatever is put into it stays text. */
export const html = htm.bind(h);

/** @typedef {import("preact").ComponentChildren} Children */
