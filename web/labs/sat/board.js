// Charts that fill the stage.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Chart } from "../../ui/chart.js";
import { html } from "../../ui/html.js";

/** The room for a chart's title. */
const CAPTION = 30;

/** @param {{ charts: import("../../ui/chart.js").ChartProps[] }} props */
export function Board({ charts }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [height, setHeight] = useState(300);
  useLayoutEffect(() => {
    const resizing = new ResizeObserver(([entry]) => setHeight(entry.contentRect.height));
    if (box.current) resizing.observe(box.current);
    return () => resizing.disconnect();
  }, []);
  return html`<div class="sat-board" ref=${box}>
    ${charts.map((chart) => html`<${Chart} ...${chart} height=${Math.max(90, Math.floor(height / charts.length) - CAPTION)} />`)}
  </div>`;
}
