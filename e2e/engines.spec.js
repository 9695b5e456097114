// Every example request gives the same JSON in the browser as on the command line.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { command, expect, test } from "./lab.js";

const folder = new URL("../engine/api/testdata/examples/", import.meta.url);

/** Writes a request and its files as the command line takes them, and returns its path. */
function written(request, scratch) {
  const write = (name, text) => {
    writeFileSync(`${scratch}/${name}`, text);
    return `${scratch}/${name}`;
  };
  const withPaths = (_, value) => (value?.name && value.data !== undefined ? write(value.name, value.data) : value);
  return write("request.json", JSON.stringify(request, withPaths));
}

test("native and WebAssembly results are identical", async ({ lab, page }, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  await lab.start();
  const examples = readdirSync(folder).flatMap((file) => JSON.parse(readFileSync(new URL(file, folder))));
  expect(examples.length).toBeGreaterThan(0);
  for (const { op, request } of examples) {
    const inPage = await page.evaluate(([op, request]) => cascadelab.run(op, request), [op, request]);
    expect
      .soft(inPage, `${op} ${JSON.stringify(request).slice(0, 200)}`)
      .toEqual(command(op, "--request", written(request, info.outputDir)));
  }
});
