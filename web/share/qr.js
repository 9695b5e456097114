import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import { html } from "../ui/html.js";

/** The most characters that a QR code holds. */
export const QR_CAPACITY = 2953;

/** Black on white in either theme, since not every camera reads the reverse. @param {{ text: string }} props ASCII, up to `QR_CAPACITY` */
export function QRCode({ text }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "L", boostEcc: true, border: 4 });
    return { size, path: data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("") };
  }, [text]);
  return html`<svg class="share-qr" role="img" aria-label="QR code of the link" viewBox=${`0 0 ${size} ${size}`} shape-rendering="crispEdges">
    <rect width=${size} height=${size} fill="#fff" /><path d=${path} fill="#000" />
  </svg>`;
}
