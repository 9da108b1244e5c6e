import { example, expect, test } from "./user";

test("a game is written, corrected, asked and swept", async ({ user, page }) => {
  const game = 'AC = 14  # to hit\nif rol("d20") >= AC:\n    end("hit")\nend("miss")\n';
  await user.press("Your own");
  await user.press("New game");
  await user.editor().fill(game);
  await expect(page.locator(".cm-line").nth(1).locator(".cm-lintRange-error").first()).toBeVisible();
  await expect(await user.result("The odds")).toContainText("did you mean roll?");

  await user.editor().fill(game.replace("rol(", "roll("));
  await expect((await user.result("The odds")).locator("[data-ending=hit]")).toContainText("35.00%");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  user.save("my-game.star", await user.download(user.button("Download")));
  await user.field("ac").fill("11");
  await expect(page.getByText("ac is 11, not 14 as in the text")).toBeVisible();
  await user.press("Ask a question");
  await user.field("Condition").fill("not hit");
  await user.field("Exact fractions").check();
  await expect(await user.agrees("The odds", "fates solve my-game.star --set ac=11 --query 'not hit' --exact")).toContainText("1/2");

  await user.field("Exact fractions").uncheck();
  await user.choose("Sweep");
  await user.field("The rule to sweep").selectOption("ac");
  const sweep = await user.agrees("The sweep", "fates compare my-game.star --vary ac=8..14 --query 'not hit'");
  await expect(sweep.getByRole("img").first().locator("circle")).toHaveCount(14);

  await user.choose("Odds");
  await user.editor().fill('end("hit")');
  await expect((await user.result("The odds")).locator("[data-ending=hit]")).toContainText("100.00%");
});

test("every example gives a result", async ({ user, page }) => {
  await user.press("Your own");
  const options = user.field("Examples").locator("optgroup option");
  const names = await options.evaluateAll((all) => all.map((option) => option.getAttribute("value") ?? ""));
  expect(names.length).toBeGreaterThan(20);
  for (const name of names) {
    await user.field("Examples").selectOption(name);
    await expect(page.locator(".result .command").first()).toContainText(name);
    await user.settle();
    await expect(page.locator(".result .fault"), name).toHaveCount(0);
    await expect(page.locator(".result .part").first()).toBeVisible();
  }
});

test("advice, a duel and a PRISM model are the command line's", async ({ user }) => {
  await user.openExample("delve.star");
  await expect(await user.agrees("The advice", "fates advise delve.star")).toContainText("Choose enter. That is worth 72.78");
  await user.openExample("fighter-gnoll.yaml");
  await user.field("Gnoll ac").fill("2");
  await user.agrees("The odds", "fates solve fighter-gnoll.yaml --set sides.Gnoll.ac=2");
  await user.openExample("ruin.pm");
  user.save("ruin.props", example("chains/ruin.props"));
  await user.field("p").fill("0.45");
  await user.field("A file of properties").selectOption("ruin.props");
  await user.agrees("The odds", "fates solve ruin.pm --const GOAL=10 --const p=0.45 --props ruin.props");
});

test("cells are pasted or opened, for their analysis and diagram", async ({ user, page }) => {
  const cells = "\tSoleil\tÉté\r\nSoleil\t90%\t10%\r\nÉté\t0,5\t0,5\r\n";
  await user.press("Your own");
  await user.press("Paste cells");
  await page.evaluate((text) => navigator.clipboard.writeText(text), cells);
  await page.keyboard.press("ControlOrMeta+v");
  user.save("cells.tsv", cells);
  await expect(await user.agrees("The long run", "fates analyze cells.tsv")).toContainText("83.33%");
  await user.result("Diagram");
  expect(await user.download(user.button("Download SVG"))).toContain(">Été<");
  expect(
    await user
      .region("Diagram")
      .getByRole("img")
      .evaluate((image: HTMLImageElement) => image.naturalWidth),
  ).toBeGreaterThan(100);

  await user.openFile("wide.txt", Buffer.from("\ufeff" + cells, "utf16le"));
  await expect(await user.agrees("The long run", "fates analyze wide.txt")).toContainText("Été");
  await user.openFile("counts.csv", Buffer.from(",a,é\na,3,1\né,1,1\n", "latin1"));
  await expect(page.getByText("read as Windows-1252")).toBeVisible();
  await expect((await user.result("The long run")).getByRole("alert")).toContainText("The cells are counts");
  await user.field("The cells are counts").check();
  await expect(await user.agrees("The long run", "fates analyze counts.csv --normalize")).toContainText("66.67%");
});

test("a simulation stands beside the exact answer, and a dropped trace is judged", async ({ user, page }) => {
  await user.openExample("first-blood.star");
  await user.choose("Simulate");
  await user.agrees("Simulated, beside exact", "fates simulate first-blood.star --runs 10000 --seed 1");

  await user.choose("Judge");
  const honest = await user.download(user.button("Download sample runs"));
  await user.field("Choose a trace file").setInputFiles({ name: "runs.txt", mimeType: "text/plain", buffer: Buffer.from(honest) });
  user.save("runs.txt", honest);
  await expect(await user.agrees("The verdict", "fates validate first-blood.star --traces runs.txt")).toContainText("PASS");

  const dataTransfer = await page.evaluateHandle((runs) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([runs], "runs.txt"));
    return dropped;
  }, user.shell("fates simulate first-blood.star --set ac=12 --trace --runs 500 --seed 1"));
  await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  await expect(await user.result("The verdict")).toContainText(/FAIL.*ac=12/s);
});

test("opening, removing and renaming lose no text", async ({ user }) => {
  await user.openFile("coin.star", 'end("mine")');
  await user.field("Open a file").setInputFiles({ name: "coin.star", mimeType: "text/plain", buffer: Buffer.from('end("theirs")') });
  await expect(user.field("Your files").locator("option")).toHaveText(["coin.star", "coin-2.star"]);
  await user.press("Rename");
  await user.field("New name").fill("coin.star");
  await expect(user.button("Save the name")).toBeDisabled();
  await user.press("Remove");
  await expect(user.editor()).toHaveText('end("mine")');
  await user.press("Undo");
  await expect(user.editor()).toHaveText('end("theirs")');
  await user.editor().fill("oops");
  await user.press("Dice");
  await user.press("Your own");
  await user.editor().press("ControlOrMeta+z");
  await expect(user.editor()).toHaveText('end("theirs")');
});
