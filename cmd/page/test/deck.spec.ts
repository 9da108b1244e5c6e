import { expect, test } from "./user";

test("the odds follow the edition, the size, the cards and the draws", async ({ user, page }) => {
  const odds = await user.agrees("How it ends", "fates solve 5e-2014 --draws 3");
  await expect(odds.locator("[data-ending=safe]")).toContainText("69.76%");
  await expect(odds).not.toContainText("transitions");
  await odds.getByText("Digits and bounds").click();
  await expect(odds).toContainText("0.6975714691");
  await expect(odds).toContainText("transitions");
  await expect(page.getByRole("listitem").filter({ hasText: "Gem" })).toContainText("50,000 gold");

  await user.press("Take out one Void");
  await user.press("Add one Sun");
  await page.getByRole("slider").press("ArrowRight");
  await user.agrees("How it ends", "fates solve 5e-2014 --draws 4 --set cards.Void=0 --set cards.Sun=2");
  await user.region("By the number of draws").getByText("As a table").click();
  const chart = await user.agrees(
    "By the number of draws",
    "fates compare 5e-2014 --set cards.Void=0 --set cards.Sun=2 --vary draws=1..10 --endings-only",
  );
  await expect(chart.getByRole("img").locator("circle")).toHaveCount(30);

  await user.choose("2024");
  await user.choose("13");
  await expect(page.locator(".tiles .out")).toHaveCount(9);
  await user.press("Add one Sun");
  await user.agrees("How it ends", "fates solve 5e-2024 --draws 3 --set size=13 --set cards.Sun=16");

  await user.choose("The challenge");
  await expect(await user.agrees("How it ends", "fates solve challenge")).toContainText("24.91%");
  await user.choose("13");
  await expect(page.locator(".tiles .out")).toHaveCount(9);
  const thirteen = user.shell("fates show srd13 --format csv").matchAll(/cards\.(\w+)\.copies,1/g);
  await expect(page.locator(".tiles li:not(.out) h3")).toHaveText([...thirteen].map((match) => match[1] ?? ""));
});

test("house rules reach the cards' words, and a wrong one is told in plain words", async ({ user, page }) => {
  await page.getByText("House rules").click();
  await user.field("beat avatar").fill("75");
  await expect((await user.result("How it ends")).getByRole("alert")).toHaveText(
    /^the chance to beat the avatar is from 0 to 1, such as 1\/2 or 75%$/,
  );
  await user.choose("The challenge");
  await page.getByText("House rules").click();
  await user.field("countdown").fill("2");
  await expect(page.getByRole("listitem").filter({ hasText: "Flames" })).toContainText("2 cards later");
  await expect(page.getByText("countdown is 2, not 5 as usual")).toBeVisible();
});

test("the advice follows what the character values", async ({ user }) => {
  await user.choose("Advice");
  await expect(await user.result("The advice")).toContainText("Declare 3 cards. That is worth 5,757");
  await user.field("Avoiding prison, the Void or death").fill("100000");
  await expect(await user.agrees("The advice", "fates advise 5e-2014 --set loss-cost=100000")).toContainText("Declare 0 cards");
});

test("pinned variants stand side by side", async ({ user }) => {
  await user.press("Pin this variant");
  await user.press("Take out one Void");
  await user.press("Pin this variant");
  await user.choose("The challenge");
  const commands = `fates show 5e-2014 --draws 3 > A.star
    fates show 5e-2014 --draws 3 --set cards.Void=0 > B.star
    fates show challenge --set name=Now > Now.yaml
    fates compare A.star B.star Now.yaml`;
  const compared = await user.agrees("Side by side", commands);
  await expect(compared.getByRole("row", { name: /^safe/ })).toContainText(/69\.76%.*80\.11%/);
  await user.press("Unpin A");
  await user.press("Use B");
  await expect(user.button("Take out one Void")).toHaveAttribute("aria-disabled", "true");
  await user.press("Bring it back");
  await expect(user.field("The challenge")).toBeChecked();
});

test("at the table, each card brings the odds and the best choice", async ({ user, page }) => {
  const advise = "fates advise 5e-2014 --set play=best --set most-draws=3 --after";
  await user.choose("At the table");
  await user.tap("Sun", "Jester");
  await expect(await user.agrees("The odds from here", `${advise} 'declares 3, Sun, Jester'`)).toContainText("Choose experience");
  await user.tap("two cards", "Skull", "lost");
  await expect((await user.result("How it ended")).locator("[data-ending=slain]")).toContainText("100.00%");
  await user.tap("Undo last tap", "won");
  await user.agrees("The odds from here", `${advise} 'declares 3, Sun, Jester, two cards, Skull, won'`);

  await user.press("Take out one Sun");
  await expect(page.getByRole("alert").filter({ hasText: "do not fit the deck" })).toBeVisible();
  await user.press("Start over");
  await user.tap("Gem");
  for (const card of ["Key", "Jester"]) await user.button(card).dispatchEvent("click"); // with no wait between
  await user.tap("experience");
  await expect((await user.result("How it ended")).locator("[data-ending=safe]")).toContainText("100.00%");

  await user.choose("The challenge");
  await user.tap("Moon", "2 wishes held");
  await user.agrees("The odds from here", "fates solve challenge --after 'Moon (2)'");
  await user.tap("Void");
  await expect(await user.agrees("How it ended", "fates explain challenge 'Moon (2), Void'")).toContainText("It ends as void");
});

test("the handout is the command line's", async ({ user, page }) => {
  await user.press("Take out one Skull");
  await user.choose("Handout");
  const result = await user.result("A handout for players");
  const handout = page.frameLocator("iframe").locator("body");
  await expect(handout).toContainText("50,000 gold");
  await expect(handout).not.toContainText(/copies|transitions|avatar/);
  const command = await result.locator(".command").innerText();
  expect(await user.download(user.button("Download the handout"))).toBe(user.shell(`${command} >/dev/null; cat handout.html`));
});
