// The dialog of saved scenarios.
import { Archive, ArchiveRestore, Copy, FilePlus, Pencil, Trash2 } from "lucide-static";
import { useEffect, useState } from "preact/hooks";
import labs from "../generated/labs.js";
import { openScenarioFile, saveBackup } from "../share/files.js";
import { useCell } from "../state/cell.js";
import { clearLibrary, duplicateSaved, listSaved, openSaved, removeSaved, renameSaved } from "../state/library.js";
import { commit, firstWork, work } from "../state/scenario.js";
import { Button, IconButton } from "../ui/buttons.js";
import { closeDialog, Dialog } from "../ui/dialog.js";
import { FileButton } from "../ui/files.js";
import { count, sentence } from "../ui/format.js";
import { html } from "../ui/html.js";
import { complain, notify } from "../ui/notices.js";

/** @typedef {Awaited<ReturnType<typeof listSaved>>[number]} Saved */

/** @param {{ item: Saved, act: (action: Promise<unknown>) => void }} props */
function Row({ item: { id, updated, scenario }, act }) {
  const [renaming, setRenaming] = useState(false);
  const isOpen = useCell(work).id === id;
  const { name, network, seeds, lab } = scenario;
  const when = new Date(updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const about = [
    network.title !== name && network.title,
    labs.find((each) => each.name === lab)?.title,
    seeds.length > 0 && count(seeds.length, "seed"),
    when,
  ];
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const rename = ({ currentTarget: { value } }) => {
    setRenaming(false);
    if (value.trim() && value !== name) act(renameSaved(id, value.trim()));
  };
  const remove = async () => {
    const restore = await removeSaved(id);
    notify(`Deleted “${name}”.`, { action: { label: "Undo", run: () => act(restore()) } });
  };
  /** @param {HTMLInputElement | null} input */
  const focus = (input) => void (input !== document.activeElement && input?.select());
  return html`<li>
    ${
      renaming
        ? html`<input aria-label="Name" defaultValue=${name} ref=${focus} onBlur=${rename}
            onKeyDown=${(/** @type {KeyboardEvent & { currentTarget: HTMLElement }} */ event) => event.key === "Enter" && event.currentTarget.blur()} />`
        : html`<button type="button" class="saved" onClick=${() => openSaved(id).then(closeDialog, complain)}>
            <b>${name}${isOpen && html` <mark>open</mark>`}</b><small>${about.filter(Boolean).join(" · ")}</small>
          </button>`
    }
    <${IconButton} icon=${Pencil} label=${`Rename ${name}`} onClick=${() => setRenaming(true)} />
    <${IconButton} icon=${Copy} label=${`Duplicate ${name}`} onClick=${() => act(duplicateSaved(id))} />
    <${IconButton} icon=${Trash2} label=${`Delete ${name}`} onClick=${() => act(remove())} />
  </li>`;
}

export function Library() {
  const [{ items, problem }, setState] = useState(/** @type {{ items?: Saved[], problem?: string }} */ ({}));
  const [confirming, setConfirming] = useState(false);
  const refresh = () =>
    listSaved().then(
      (found) => setState({ items: found }),
      (error) => setState({ problem: error.message }),
    );
  useEffect(() => void refresh(), []);
  /** @param {Promise<unknown>} action */
  const act = (action) => action.catch(complain).then(refresh);
  const startOver = () => {
    commit(firstWork());
    closeDialog();
  };
  const footer = confirming
    ? html`<p>Delete everything that Cascade Lab keeps in this browser? This cannot be undone.</p>
        <${Button} onClick=${() => setConfirming(false)}>Keep<//>
        <${Button} kind="danger" onClick=${() => act(clearLibrary().then(() => setConfirming(false)))}>Delete everything<//>`
    : html`<${Button} icon=${Trash2} onClick=${() => setConfirming(true)}>Clear all<//>
        <${Button} icon=${Archive} onClick=${() => act(saveBackup())}>Back up<//>
        <${FileButton} icon=${ArchiveRestore} onFile=${(/** @type {import("../ui/files.js").LoadedFile} */ file) => act(openScenarioFile(file))}>Restore<//>
        <${Button} icon=${FilePlus} kind="primary" onClick=${startOver}>New scenario<//>`;
  return html`<${Dialog} title="Library" footer=${footer}>
    <p class="note">Your work is saved as you go, in this browser only. A backup also holds your progress in lessons, your draft of exercises and the hand-ins.</p>
    ${problem && html`<p class="problem" role="alert">${sentence(problem)}</p>`}
    ${items?.length === 0 && html`<p>Nothing is saved yet.</p>`}
    <ul class="library">${items?.map((item) => html`<${Row} key=${item.id} item=${item} act=${act} />`)}</ul>
  <//>`;
}
