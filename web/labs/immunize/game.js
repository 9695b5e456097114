// The game: vaccinate, then quarantine a few before each round, against a greedy player on the same luck.

import { ChevronRight, Dices, Play, RotateCcw } from "lucide-static";
import { useLayoutEffect, useState } from "preact/hooks";
import { useCamera } from "../../canvas/camera.js";
import { explain } from "../../canvas/cascade.js";
import { NetworkView } from "../../canvas/network-view.js";
import { NODE } from "../../canvas/scene.js";
import { fingerprint, useOp } from "../../engine/hooks.js";
import { toggled } from "../../network/node-list.js";
import { useNetwork } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Section } from "../../ui/controls.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend, Tokens } from "../../ui/legend.js";
import { notify } from "../../ui/notices.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Bars, Outcome, Stat } from "../../ui/results.js";
import { Pane, Panes } from "../../ui/workspace.js";
import { PROTECTION, reachedBy, runLook } from "./looks.js";
import { RUN_LEGEND } from "./stages.js";

/** @import { Look } from "../../canvas/network-view.js" */
/** @import { NodeStyle } from "../../canvas/scene.js" */
/** @import { QuarantinePlayer, QuarantineResult } from "../../generated/operations.js" */
/** @import { Network } from "../../state/network.js" */
/** @import { Children } from "../../ui/html.js" */
/** @import { Stage } from "./stages.js" */

/** @type {NodeStyle} */
const QUARANTINED = { ...NODE.immune, shape: "diamond" };
/** @type {NodeStyle} */
const AT_RISK = { ...NODE.plain, ring: "active", least: 2.7, layer: 1 };

/** @param {Network} network @param {QuarantinePlayer} player @param {{ time: number }} clock @param {string[]} [picks] for the next round @returns {Look} */
function playerLook(network, { vaccinated, moves, trace }, clock, picks = []) {
  const safe = new Set(network.findAll(vaccinated));
  const since = new Map([...moves, picks].flatMap((move, round) => network.findAll(move).map((v) => [v, round])));
  /** @param {number} v */
  const node = (v) => (safe.has(v) ? PROTECTION.nodes.node : (since.get(v) ?? Infinity) <= clock.time ? QUARANTINED : undefined);
  return runLook(network, trace, clock, { node });
}

/** @param {QuarantineResult} result */
function score({ you, greedy, unchecked = 0, threatened }) {
  if (!greedy)
    return html`<${Stat} value=${number(you.infected)}>infected ${you.moves.length > 0 ? `after ${count(you.moves.length, "round")}` : "at the start"}<//>
      <p>${count(threatened.length, "person is", "people are")} at risk in the next round.</p>`;
  const lead = greedy.infected - you.infected;
  const bars = [
    { label: "You", value: you.infected, color: "you", strong: true },
    { label: "Greedy player", value: greedy.infected, color: "best" },
    { label: "No defence", value: unchecked },
  ];
  return html`<${Stat} value=${number(you.infected)}>infected in the end<//>
    <p><b>${lead === 0 ? "A draw with the greedy player." : lead > 0 ? `You beat the greedy player by ${number(lead)}.` : `The greedy player wins by ${number(-lead)}.`}</b></p>
    <${Bars} bars=${bars} />
    <p class="note">It had your budgets and your luck, and could not see ahead. One outbreak proves little: try a few.</p>`;
}

/**
 * Before the outbreak starts, the stage is the one for the user's plan.
 * @param {import("./settings.js").Settings} settings @param {import("./tasks.js").Tasks} tasks @param {Stage} planning
 * @returns {Stage & { results: Children, started: boolean }}
 */
export function useGame({ view, budget, perRound, run, game, moves, set }, tasks, planning) {
  const network = useNetwork();
  const camera = useCamera();
  const rules = view === "game" && { ...tasks.threat, ...tasks.own, budget, perRound, run };
  // Moves belong to the rules under which they were made: any change goes back to vaccinating.
  const key = rules ? fingerprint(JSON.stringify([network.hash, rules])) : "";
  const started = tasks.ready && key !== "" && key === game;
  const start = tasks.mine.result?.attack;
  const task = useOp("quarantine", started && rules && start && { ...rules, start, moves });
  const state = started ? (task.result ?? (moves.length > 0 ? task.last : undefined)) : undefined;

  const turn = `${key} ${moves.length}`;
  const [chosen, setChosen] = useState({ turn: "", ids: /** @type {string[]} */ ([]) });
  const picks = chosen.turn === turn ? chosen.ids : [];
  const played = state?.you.moves.length ?? 0;
  const clock = usePlayback(
    state?.greedy ? Math.max(state.you.trace.active.length, state.greedy.trace.active.length, played + 1) - 1 : played,
    state,
    { start: "end" },
  );
  useLayoutEffect(() => {
    if (played === 0) return;
    clock.seek(played - 1);
    clock.play(clock.steps);
  }, [state]);

  const results = html`<${Section} title="The game">
    ${started ? html`<${Outcome} of=${task}>${score}<//>` : html`<p>Vaccinate up to ${count(budget, "person", "people")}, then start the outbreak. Before each round you may quarantine ${count(perRound, "healthy person", "healthy people")}. The fewer infected, the better.</p>`}
  <//>`;
  if (!started) {
    const begin = html`<${Button} kind="primary" icon=${Play} disabled=${!tasks.ready} onClick=${() => set({ game: key, moves: [] })}>Start the outbreak<//>`;
    return { ...planning, transport: html`<div class="transport">${begin}</div>`, results, started };
  }

  const legend = [PROTECTION.nodes, { label: "Quarantined", node: QUARANTINED }, ...RUN_LEGEND];
  const again = html`<${Button} icon=${RotateCcw} onClick=${() => set({ game: "", moves: [] })}>Start over<//>`;
  if (state?.greedy) {
    /** @param {string} title @param {QuarantinePlayer} player */
    const pane = (title, player) => html`<${Pane} title=${`${title}: ${number(reachedBy(player.trace, clock.step))} infected`}>
      <${NetworkView} bare camera=${camera} clock=${clock} label=${title} look=${playerLook(network, player, clock)} />
    <//>`;
    return {
      hint: "The outbreak is over. Play both games again, side by side.",
      tools: html`${again}<${Button} icon=${Dices} onClick=${() => set({ game: "", moves: [], run: run + 1 })}>New luck<//>`,
      scene: html`<${Panes}>${pane("You", state.you)}${pane("Greedy player", state.greedy)}<//>`,
      legend: html`<${Legend} items=${legend} />`,
      transport: html`<${Transport} clock=${clock} />`,
      results,
      started,
    };
  }

  /** @param {number} v */
  function pick(v) {
    const [id, you] = [network.ids[v], task.result?.you];
    if (!you) return;
    if (picks.includes(id)) return setChosen({ turn, ids: toggled(picks, id) });
    if (you.trace.round[v] >= 0) return notify(`${network.name(v)} is infected: only the healthy can be quarantined.`);
    if ([you.vaccinated, ...you.moves].flat().includes(id)) return notify(`${network.name(v)} is safe already.`);
    setChosen({ turn, ids: [...picks, id].slice(-perRound) });
  }
  const look = state && playerLook(network, state.you, clock, picks);
  const risky = new Set(network.findAll(task.result?.threatened ?? []));
  /** @param {number} v */
  const node = (v) => look?.node?.(v) ?? (risky.has(v) && clock.time >= played ? AT_RISK : undefined);
  return {
    hint: `Tap ${count(perRound, "healthy person", "healthy people")} to quarantine, then play the round.`,
    tools: html`${again}<${Tokens} unit="quarantine" used=${picks.length} total=${perRound} node=${QUARANTINED} />`,
    scene: html`<${NetworkView} clock=${clock} look=${{ ...look, node }} onNode=${pick}
      describe=${state && ((/** @type {number} */ v) => (risky.has(v) ? "At risk in the next round." : explain(network, state.you.trace, v, played)))} />`,
    legend: html`<${Legend} items=${[...legend, { label: "At risk", node: AT_RISK }]} />`,
    transport: html`<div class="transport">
      <${Button} kind="primary" icon=${ChevronRight} aria-disabled=${!task.result} onClick=${() => task.result && set({ moves: [...moves, picks] })}>Play the round<//>
      <output aria-live="polite"><b>Round ${played + 1}</b>${state && ` · ${number(state.you.infected)} infected`}</output>
    </div>`,
    results,
    started,
  };
}
