// 200 hand-ins, each with answers of its own, for the built-in sets on seeding and on immunization.
import { readFileSync } from "node:fs";

const STUDENTS = 200;
const SETS = [
  ["seeding", "spread/lesson-seeding.json", "spread/answers-seeding.json"],
  ["immunization", "immunize/lesson.json", "immunize/answers.json"],
];

const read = (path) => JSON.parse(readFileSync(new URL(`../../web/labs/${path}`, import.meta.url), "utf8"));

/** The codes of students who keep half of the reference answer, and choose the rest at random. Runs in the page. */
async function handIns([draft, students]) {
  const { set } = await cascadelab.run("exercises", { file: { name: "draft", data: JSON.stringify(draft) } });
  const nodes = [];
  for (const { scenario } of draft.exercises) {
    const { ids } = await cascadelab.run("open", { network: scenario.network });
    nodes.push(ids.filter((id) => !scenario.state?.seeds?.includes(id)));
  }
  let state = 1;
  const anyOf = (ids) => {
    state = (state * 48271) % 2147483647;
    return ids[state % ids.length];
  };
  const codes = [];
  for (let i = 0; i < students; i++) {
    const answers = set.exercises.map(({ references: [{ answer }] }, at) => answer.map((id) => anyOf([id, anyOf(nodes[at])])));
    const request = { set: JSON.stringify(set), student: `Student ${i}`, answers: JSON.stringify(answers) };
    codes.push((await cascadelab.run("handin", request)).code);
  }
  return { set: JSON.stringify(set), handIns: [{ name: "class.txt", data: codes.join("\n") }] };
}

export default async function (bench) {
  for (const [title, lesson, answers] of SETS) {
    const [draft, stored] = [read(lesson), read(answers)];
    for (const exercise of draft.exercises) exercise.references = [stored[exercise.title]];
    for (const [what, exercises] of [
      ["the second exercise", draft.exercises.slice(1, 2)],
      ["all five exercises", draft.exercises],
    ]) {
      const request = await bench.page.evaluate(handIns, [{ ...draft, exercises }, STUDENTS]);
      const { ms, result } = await bench.run("mark", request, { repeat: 0 });
      if (result.rows.filter(({ status }) => status === "marked").length !== STUDENTS)
        throw new Error("a hand-in was not marked");
      bench.report(`Mark ${STUDENTS} hand-ins: ${what} on ${title}`, ms, "ms", { atMost: 5000 });
    }
  }
}
