// A grid that puts only the rows in view on the page. It is one tab stop, with a cursor that the arrow keys move.
import { ArrowDown, ArrowUp } from "lucide-static";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Entry } from "../editing/entry.js";
import { toggled } from "../editing/selection.js";
import { Icon } from "../ui/buttons.js";
import { html } from "../ui/html.js";

/** @import { Column, Sheet, Sort } from "./rows.js" */

/** Browsers cap an element's height, so a longer list scrolls faster than its scroll bar. */
const TALLEST = 8e6;
const SPARE_ROWS = 4;
const HEADER = -1;
/** The least width in pixels, and the share of what is left. */
const WIDTHS = { text: [96, 2], number: [92, 1], flag: [96, 0.6] };
const BOX_WIDTH = 44;
const KEYS = "Arrow keys move, Enter edits, ticks or sorts, Space selects the row, and Delete deletes the selection.";

/** Where the rows of a scrolling box are. @param {{ current: HTMLElement | null }} box @param {number} count */
function useWindow(box, count) {
  const [{ top, height, row }, setPort] = useState({ top: 0, height: 0, row: 32 });
  const measure = () => {
    const row = box.current?.firstElementChild?.getBoundingClientRect().height || 32;
    if (box.current) setPort({ top: box.current.scrollTop, height: box.current.clientHeight - row, row });
  };
  useLayoutEffect(() => {
    const resizing = new ResizeObserver(measure);
    if (box.current) resizing.observe(box.current);
    return () => resizing.disconnect();
  }, []);
  const tall = Math.min(count * row, TALLEST);
  const speed = count * row > tall ? (count * row - height) / (tall - height) : 1;
  const offset = Math.max(0, Math.min(top, tall - height)) * speed;
  return {
    measure,
    tall,
    page: Math.max(1, Math.floor(height / row)),
    first: Math.max(0, Math.floor(offset / row) - SPARE_ROWS),
    end: Math.min(count, Math.ceil((offset + height) / row) + SPARE_ROWS),
    /** @param {number} i */
    topOf: (i) => i * row - offset + offset / speed,
    /** @param {number} i */
    reveal(i) {
      if (!box.current) return;
      const now = box.current.scrollTop * speed;
      if (i * row < now) box.current.scrollTop = Math.floor((i * row) / speed);
      else if ((i + 1) * row > now + height) box.current.scrollTop = Math.ceil(((i + 1) * row - height) / speed);
      measure();
    },
  };
}

/** @param {{ on: boolean | "mixed", label: string }} props */
const Tick = ({ on, label }) => html`<span class="grid-tick" role="checkbox" aria-checked=${on} aria-label=${label} />`;

/**
 * @param {object} props
 * @param {string} props.label
 * @param {Sheet} props.sheet
 * @param {number[]} props.rows those shown, in order
 * @param {Sort} [props.sort]
 * @param {(sort: Sort) => void} props.onSort
 * @param {Set<number>} props.selected
 * @param {(rows: Iterable<number>) => void} props.onSelect
 * @param {() => void} props.onDelete
 */
export function Grid({ label, sheet: { columns, name }, rows, sort, onSort, selected, onSelect, onDelete }) {
  const [id, box] = [useId(), useRef(/** @type {HTMLElement | null} */ (null))];
  const view = useWindow(box, rows.length);
  /** Column 0 holds the boxes that select. */
  const [cursor, setCursor] = useState({ i: HEADER, c: 1 });
  const [editing, setEditing] = useState(/** @type {{ row: number, c: number, typed: string } | null} */ (null));
  const anchor = useRef(0);
  const at = { i: Math.min(cursor.i, rows.length - 1), c: Math.min(cursor.c, columns.length) };
  const ticked = useMemo(() => (selected.size ? rows.reduce((n, row) => n + Number(selected.has(row)), 0) : 0), [rows, selected]);
  const all = ticked > 0 && (ticked === rows.length || "mixed");

  /** @param {number} row @param {number} column */
  function goTo(row, column) {
    const [i, c] = [Math.max(HEADER, Math.min(rows.length - 1, row)), Math.max(0, Math.min(columns.length, column))];
    setCursor({ i, c });
    view.reveal(Math.max(0, i));
    const head = /** @type {HTMLElement | undefined} */ (box.current?.firstElementChild?.children[c]);
    if (box.current && head) {
      const least = head.offsetLeft + head.offsetWidth - box.current.clientWidth;
      box.current.scrollLeft = Math.min(head.offsetLeft, Math.max(least, box.current.scrollLeft));
    }
    return i;
  }

  /** @param {number} i @param {boolean} [range] from the row that was last picked */
  function pick(i, range) {
    if (i === HEADER) return onSelect(all === true ? [] : rows);
    if (range) return onSelect(rows.slice(Math.min(anchor.current, i), Math.max(anchor.current, i) + 1));
    anchor.current = i;
    onSelect(toggled(selected, rows[i]));
  }

  /** Does what a cell is for. @param {number} i @param {number} c */
  function activate(i, c) {
    const column = columns[c - 1];
    if (!column) pick(i);
    else if (i === HEADER)
      onSort({ key: column.key, descending: sort?.key === column.key ? !sort.descending : column.kind !== "text" });
    else if (column.toggle) column.toggle(rows[i], !column.value(rows[i]));
    else if (column.set) setEditing({ row: rows[i], c, typed: "" });
    else pick(i);
  }

  /** @param {MouseEvent} event @param {number} i @param {number} c */
  function onClick(event, i, c) {
    if (event.target instanceof HTMLInputElement) return;
    setCursor({ i, c });
    if (i !== HEADER && (event.shiftKey || event.ctrlKey || event.metaKey)) pick(i, event.shiftKey);
    else activate(i, c);
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.target !== box.current || event.altKey) return;
    const [{ key, shiftKey }, { i, c }, modified] = [event, at, event.ctrlKey || event.metaKey];
    const column = columns[c - 1];
    /** @type {Record<string, number[] | undefined>} */
    const moves = {
      ArrowUp: [i - 1, c],
      ArrowDown: [i + 1, c],
      ArrowLeft: [i, c - 1],
      ArrowRight: [i, c + 1],
      PageUp: [Math.max(0, i - view.page), c],
      PageDown: [i + view.page, c],
      Home: modified ? [0, c] : [i, 0],
      End: modified ? [Infinity, c] : [i, Infinity],
    };
    const target = moves[key];
    if (target) {
      const next = Math.max(0, goTo(target[0], target[1]));
      if (shiftKey) pick(next, true);
      else anchor.current = next;
    } else if (modified && key.toLowerCase() === "a") onSelect(rows);
    else if (modified) return;
    else if (key === "Enter" || key === "F2" || (key === " " && (i === HEADER || column?.toggle))) activate(goTo(i, c), c);
    else if (key === " ") pick(i, shiftKey);
    else if (key === "Delete" || key === "Backspace") onDelete();
    else if (key.length === 1 && i !== HEADER && column?.set) setEditing({ row: rows[goTo(i, c)], c, typed: key });
    else return;
    event.preventDefault();
  }

  /** @param {string} key empty if the focus has left by itself */
  function onDone(key) {
    setEditing((latest) => (latest === editing ? null : latest));
    if (key) box.current?.focus({ preventScroll: true });
    if (key === "Enter") goTo(at.i + 1, at.c);
  }

  /** @param {Column} column @param {number} row @param {number} c */
  function contentOf({ title, toggle, value, text, set, kind }, row, c) {
    if (toggle) return html`<${Tick} on=${value(row) > 0} label=${`${title}: ${name(row)}`} />`;
    if (editing?.row !== row || editing.c !== c) return text?.(row);
    return html`<${Entry} aria-label=${`${title} of ${name(row)}`} inputmode=${kind === "number" ? "decimal" : "text"} value=${text?.(row)}
      typed=${editing.typed} onChange=${(/** @type {string} */ typed) => set?.(row, typed)} onDone=${onDone} />`;
  }

  /** @param {number} i @param {number} c @param {string} kind */
  const cellAt = (i, c, kind) => ({
    id: `${id}-${i}-${c}`,
    class: i === at.i && c === at.c ? `${kind} cursor` : kind,
    onClick: (/** @type {MouseEvent} */ event) => onClick(event, i, c),
  });

  /** @param {number} i */
  const rowAt = (i, row = rows[i]) =>
    html`<div key=${row} role="row" aria-rowindex=${i + 2} aria-selected=${selected.has(row)} style=${{ top: `${view.topOf(i)}px` }}>
      <div role="gridcell" ...${cellAt(i, 0, "flag")}><${Tick} on=${selected.has(row)} label=${`Select ${name(row)}`} /></div>
      ${columns.map(
        (
          column,
          k,
        ) => html`<div role="gridcell" aria-readonly=${!column.set && !column.toggle} ...${cellAt(i, k + 1, column.kind)}>
          ${contentOf(column, row, k + 1)}
        </div>`,
      )}
    </div>`;

  const order = sort?.descending ? "descending" : "ascending";
  const widths = columns.map(({ kind }) => WIDTHS[kind]);
  const style = {
    "--columns": `${BOX_WIDTH}px ${widths.map(([least, share]) => `minmax(${least}px, ${share}fr)`).join(" ")}`,
    "--least": `${widths.reduce((sum, [least]) => sum + least, BOX_WIDTH)}px`,
  };
  const inView = at.i === HEADER || (at.i >= view.first && at.i < view.end);
  return html`<div ref=${box} class="grid" style=${style} role="grid" tabindex="0" aria-label=${label} aria-description=${KEYS} aria-multiselectable="true"
      aria-rowcount=${rows.length + 1} aria-activedescendant=${inView ? `${id}-${at.i}-${at.c}` : undefined} onScroll=${view.measure} onKeyDown=${onKeyDown}>
    <div role="row" aria-rowindex="1">
      <div role="columnheader" ...${cellAt(HEADER, 0, "flag")}><${Tick} on=${all} label="Select every row shown" /></div>
      ${columns.map(
        (
          { key, title, kind },
          k,
        ) => html`<div role="columnheader" title=${`Sort by ${title}`} aria-sort=${sort?.key === key ? order : undefined} ...${cellAt(HEADER, k + 1, kind)}>
          ${title}${sort?.key === key && html`<${Icon} of=${sort.descending ? ArrowDown : ArrowUp} />`}
        </div>`,
      )}
    </div>
    <div role="rowgroup" style=${{ height: `${view.tall}px` }}>${Array.from({ length: view.end - view.first }, (_, k) => rowAt(view.first + k))}</div>
  </div>`;
}
