// A seeded monkey taps, types and undoes its way through every lab. MONKEY_STEPS and MONKEY_SEED make a longer or another run.
import { readdirSync } from "node:fs";
import { expect, test } from "./lab.js";

const LABS = readdirSync(new URL("../web/labs", import.meta.url)).length;
const STEPS = Number(process.env.MONKEY_STEPS ?? 15 * LABS);
const VISIT = Math.min(100, Math.ceil(STEPS / LABS));

/** Runs in the page: opens a lab, and makes some random moves in it. */
async function monkey({ lab, steps, seed }) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => !element.matches(":disabled"));
  const frame = () => new Promise(requestAnimationFrame);
  const fire = (target, Kind, type, fields) =>
    target?.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, ...fields }));
  const enter = (input, value) => {
    if (input) input.value = value;
    for (const type of ["input", "change"]) fire(input, Event, type);
  };
  const point = (strokes) => {
    const canvas = pick(all(".surface > canvas"));
    const box = canvas?.getBoundingClientRect();
    const spot = () => box && { clientX: box.left + random() * box.width, clientY: box.top + random() * box.height };
    let at = spot();
    fire(canvas, PointerEvent, "pointerdown", at);
    for (let i = 0; i < strokes; i++) {
      at = spot();
      fire(canvas, PointerEvent, "pointermove", at);
    }
    fire(canvas, PointerEvent, "pointerup", at);
  };
  const press = (fields) => fire(pick(all(".surface > canvas")) ?? document.body, KeyboardEvent, "keydown", fields);
  const click = () => pick(all(".workspace :is(button, [type=checkbox], summary), .activity button, .notice button"))?.click();
  const moves = [
    click,
    click,
    click,
    () => point(0),
    () => point(2),
    () =>
      press({ key: pick(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]), shiftKey: random() < 0.2 }) +
      press({ key: "Enter" }),
    () => press({ key: pick([" ", ",", ".", "+", "0", "Escape", "Delete"]) }),
    () => press({ key: "z", ctrlKey: true, shiftKey: random() < 0.3 }),
    () => {
      const slider = pick(all(".workspace [type=range]"));
      enter(slider, slider && Number(slider.min) + pick([0, random() ** 2, 1]) * (slider.max - slider.min));
    },
    () => {
      const select = pick(all(".workspace select"));
      enter(select, select && pick([...select.options].filter((option) => !option.disabled)).value);
    },
    () =>
      enter(
        pick(all(".workspace :is(input.number, textarea)")),
        pick(["0", "1", "7", "-1", "0.5", "1e99", "", "<img class=injected>"]),
      ),
  ];

  document.querySelector(".lab-switch").click();
  await frame();
  all(".lab-list button")[lab].click();
  for (let step = 0; step < steps; step++) {
    do await frame();
    while (document.querySelector('.interlude [aria-busy="true"]'));
    if (document.querySelector("dialog")) {
      if (random() < 0.5) pick(all("dialog .choice"))?.click();
      document.querySelector('dialog [aria-label="Close"]')?.click();
    } else pick(moves)();
    if (random() < 0.15) await new Promise((resolve) => setTimeout(resolve, 120)); // so that results arrive too
    const fault = document.body.textContent.match(
      /.{0,80}(fault of its own|cannot show these settings|NaN|undefined|\[object ).{0,80}/,
    );
    if (document.querySelector(".injected")) return "a name became markup";
    if (fault) return `${document.querySelector(".lab-switch").textContent}: ${fault[0]}`;
  }
}

test("a monkey breaks nothing and loses nothing", async ({ lab, page }) => {
  test.setTimeout(120_000 + 500 * STEPS);
  page.on("filechooser", () => {});
  await lab.start();
  await page.evaluate(() => {
    const name = (v) => `<img class=injected src=x${v % 12}>`;
    return cascadelab.open(
      "<img class=injected>.csv",
      Array.from({ length: 20 }, (_, v) => `${name(v)},${name(v * v + 1)}`).join("\n"),
    );
  });
  const faults = [];
  for (let visit = 0; visit * VISIT < STEPS; visit++) {
    const seed = Math.imul(Number(process.env.MONKEY_SEED ?? 1) * 1000 + visit, 2654435761);
    faults.push(await page.evaluate(monkey, { lab: visit % LABS, steps: VISIT, seed }));
  }
  expect(faults.filter(Boolean)).toEqual([]);

  // What is open at the end is what a reload finds.
  await lab.switchTo("Draw and edit");
  await page.evaluate(() => document.querySelector(".activity button")?.click());
  await lab.settled();
  const link = await page.evaluate(() => cascadelab.link());
  await lab.reload();
  await expect(page.locator(".workspace")).toBeVisible(); // a link also holds the open lab's defaults
  expect(await page.evaluate(() => cascadelab.link())).toBe(link);
});
