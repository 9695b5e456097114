// Compiles the labs' lesson files for the page: TeX becomes MathML, and each exercise gets its stored reference answer.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import temml from "temml";

const out = "web/generated/lessons";

/** @param {string} path */
const readJSON = (path) => JSON.parse(readFileSync(path, "utf8"));

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** The page's policy forbids style attributes, so the page applies these itself. @param {string} tex @param {boolean} displayMode */
const typeset = (tex, displayMode) =>
  temml.renderToString(tex, { displayMode, throwOnError: true }).replaceAll(' style="', ' data-style="');

/** Text with **bold** and $TeX$. @param {string} text */
const inline = (text) =>
  text
    .split(/\$([^$]+)\$/)
    .map((part, i) => (i % 2 ? typeset(part, false) : escaped(part)))
    .join("")
    .replace(/\*\*(.+?)\*\*/g, "<b>$1</b>");

/** Paragraphs and $$displayed formulas$$. @param {string} text */
const blocks = (text) =>
  text
    .split(/\$\$([^$]+)\$\$/)
    .flatMap((part, i) =>
      i % 2
        ? `<div class="course-formula">${typeset(part, true)}</div>`
        : part.split("\n\n").flatMap((paragraph) => (paragraph.trim() ? `<p>${inline(paragraph.trim())}</p>` : [])),
    )
    .join("");

/** @param {string} lab @param {string} file */
function compile(lab, file) {
  const { lesson, exercises, ...draft } = readJSON(`web/labs/${lab}/${file}`);
  const answersPath = `web/labs/${lab}/${file.replace("lesson", "answers")}`;
  const answers = existsSync(answersPath) ? readJSON(answersPath) : {};
  return {
    steps: lesson.steps.map(({ checks: _, predict, options, run, explain, ...step }) => ({
      ...step,
      predict: blocks(predict),
      options: options.map(inline),
      run: blocks(run),
      explain: blocks(explain),
    })),
    sources: lesson.sources,
    draft: {
      ...draft,
      exercises: exercises.map(({ wrong: _, ...exercise }) => ({
        ...exercise,
        references: answers[exercise.title] && [answers[exercise.title]],
      })),
    },
  };
}

export function writeLessons() {
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  const rows = readdirSync("web/labs").flatMap((lab) =>
    readdirSync(`web/labs/${lab}`)
      .filter((file) => /^lesson.*\.json$/.test(file))
      .map((file) => file.slice("lesson".length, -".json".length))
      .sort()
      .map((topic) => {
        const [name, file] = [lab + topic, `lesson${topic}.json`];
        try {
          const compiled = compile(lab, file);
          writeFileSync(`${out}/${name}.js`, `export default JSON.parse(${JSON.stringify(JSON.stringify(compiled))});\n`);
          const about = { name, lab, title: compiled.draft.title, exercises: compiled.draft.exercises.length };
          return `  { ...${JSON.stringify(about)}, load: () => import("./lessons/${name}.js") },\n`;
        } catch (error) {
          throw new Error(`web/labs/${lab}/${file}: ${error.message}`);
        }
      }),
  );
  writeFileSync("web/generated/lessons.js", `export default [\n${rows.join("")}];\n`);
}
