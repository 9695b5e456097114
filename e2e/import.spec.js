import { expect, PHONE, test } from "./lab.js";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const info = (lab) => lab.page.evaluate(() => cascadelab.run("info"));

test("a clear file opens at once, and its reading can be changed", async ({ lab, page }) => {
  await lab.start();
  await lab.drop(
    "trees.csv",
    "Source;Target;Kind;Weight\nash;birch;shade;2\nash;<b>cedar</b>;root;7,5\nash;<b>cedar</b>;shade;0,5\nash;ash;self;1\n",
  );
  await expect(page.locator(".notice")).toContainText("Read 3 nodes and 2 edges");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await lab.button("Review").click();
  const dialog = page.getByRole("dialog", { name: "trees.csv" });
  await expect(dialog).toContainText("Self-loops: line 5.");
  await expect(dialog).toContainText("Repeats: line 4.");
  await expect(dialog.getByRole("cell", { name: "<b>cedar</b>" })).toHaveCount(2);
  await dialog.getByLabel("Edges go").selectOption("One way");
  await expect(dialog).toContainText("3 nodes and 2 arrows");
  await dialog.locator("input[type=file]").setInputFiles(file("nodes.csv", "Id,Label,age\nash,Ash,3\nlone,=1+1,4\n"));
  await expect(dialog).toContainText("4 nodes and 2 arrows, with weights, labels and age");
  await dialog.getByLabel("The weights run from 2 to 8, so they are not chances").selectOption("tries");
  await lab.shot("import-preview");
  await lab.expectAccessible();
  await lab.button("Open").click();
  await expect(dialog).toHaveCount(0);

  await lab.reload();
  expect(await info(lab)).toMatchObject({ nodes: 4, edges: 2, directed: true });
  await expect(page.getByLabel("Weights become chances")).toHaveValue("tries");
  expect(String(await lab.export("Nodes as CSV"))).toContain("lone,'=1+1,");
  for (const label of ["GraphML", "GEXF, for Gephi"]) {
    const data = String(await lab.export(label));
    const back = await page.evaluate((data) => cascadelab.run("preview", { file: { name: "back", data } }), data);
    expect(back).toMatchObject({ nodes: 4, edges: 2, directed: true, positioned: true, attributes: ["age"] });
  }
});

test("a file that fails or is ambiguous leaves the scenario alone until it is corrected", async ({ lab, page }) => {
  await lab.start();
  const before = await info(lab);
  await lab.drop("cut.gml", "graph [\n node [ id 1");
  await expect(page.getByRole("alert")).toContainText("cut.gml, line 2");

  await lab.button("Open your network").click();
  await lab.shot("import-open");
  const dialog = page.getByRole("dialog");
  await dialog.locator("input[type=file]").setInputFiles(file("ties.csv", "from,to,weight\na,b,1\nb,c,heavy\n"));
  await expect(dialog.getByRole("alert")).toContainText('line 3: "heavy"');
  await expect(lab.button("Open")).toBeDisabled();
  await lab.shot("import-problem");
  expect(await info(lab)).toEqual(before);
  await dialog.getByLabel("An edge's weight").selectOption("None");
  await lab.button("Open").click();
  await expect(page.locator(".network-button")).toContainText("3 nodes, 2 edges");

  await lab.drop("pairs.csv", "person1,person2\nash,birch\nbirch,cedar\n");
  await expect(dialog).toContainText("was taken as a header");
  await dialog.getByLabel("The first row is a header").uncheck();
  await expect(dialog).toContainText("5 nodes and 3 edges");
  await lab.button("Cancel").click();
  expect(await info(lab)).toMatchObject({ nodes: 3 });
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });

  test("pasted text is read, and can be put right", async ({ lab, page }) => {
    await lab.start();
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "Ada Ben\nBen Cleo\nCleo Ada Lovelace\n");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await lab.button("Read the text").tap();
    await expect(page.getByRole("alert")).toContainText(/line 3.*set “Format”/);
    await lab.shot("import-phone");
    await lab.button("Edit the text").tap();
    await expect(page.getByLabel("Or paste or type its edges")).toHaveValue(/Lovelace/);
    await page.getByLabel("Or paste or type its edges").fill("Ada, Ben\nBen, Cleo\nCleo, Ada Lovelace\n");
    await lab.button("Read the text").tap();
    await expect(page.locator(".notice")).toContainText("Read 4 nodes and 3 edges");
  });
});
