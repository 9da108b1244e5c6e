import { readFileSync } from "node:fs";
import { join } from "node:path";
import { address } from "./places";
import { expect, test, User } from "./user";

test("work survives a reload, and someone's link leaves it whole", async ({ user, page }) => {
  await user.press("Take out one Void");
  await user.openFile("game.star", 'end("theirs")');
  const link = await user.link();
  await user.editor().fill('end("mine")');
  await page.reload();
  await expect(user.editor()).toHaveText('end("mine")');

  await user.open(link);
  await expect(user.editor()).toHaveText('end("theirs")');
  await user.editor().fill('end("changed")');
  await expect(page).not.toHaveURL(link);
  await page.reload();
  await expect(user.editor()).toHaveText('end("changed")');
  await user.press("Back to my work");
  await expect(user.editor()).toHaveText('end("mine")');

  await user.open(link);
  await user.press("Add its files to mine");
  await expect(user.field("Your files").locator("option")).toHaveText(["game.star", "game-2.star"]);
  await user.press("The deck");
  await expect(user.region("How it ends").locator(".command")).toContainText("cards.Void=0");
});

test("a link of version 1 opens whole", async ({ user }) => {
  await user.open(address + readFileSync(join(import.meta.dirname, "link-1.txt"), "utf8").trim());
  await expect((await user.result("The odds")).locator(".command")).toHaveText(
    "fates solve coin.star --set heads=1/3 --query heads --exact",
  );
  await expect(user.editor()).toContainText("chance(HEADS)");
  await user.press("Dice");
  await expect(user.field("Rolls, one on each line")).toHaveValue("2d8+1");
  await user.press("The deck");
  await expect(user.region("The odds from here").locator(".command")).toContainText(/5e-2024.*size=13.*cards.Void=0.*declares 4, Sun/);
  await user.choose("Compare");
  await expect(user.region("Pinned variants")).toContainText("The challenge, 22 cards, drawn to the end");
});

test("two tabs keep each other's work", async ({ user, context }, info) => {
  const other = new User(await context.newPage(), info.outputDir);
  await other.open();
  await other.press("Your own");
  await user.openFile("first.star", 'end("first")');
  await expect(other.editor()).toHaveText('end("first")');
  await other.openFile("second.star", 'end("second")');
  await expect(user.field("Your files").locator("option")).toHaveCount(2);
  await expect(user.editor()).toHaveText('end("first")');
});

test("a damaged link gives a message, and the user's own work", async ({ user, page }) => {
  await user.openFile("game.star", 'end("mine")');
  const link = await user.link();
  const middle = link.length - 40;
  for (const damaged of [
    link.slice(0, -7),
    link.slice(0, middle) + (link[middle] === "A" ? "B" : "A") + link.slice(middle + 1),
    address + "#2.abc",
  ]) {
    await user.open(damaged);
    await expect(page.getByText("This link is damaged")).toBeVisible();
    await expect(user.editor()).toHaveText('end("mine")');
    await user.press("Dismiss");
  }
});

test("a full storage gives a message, and loses nothing", async ({ user, page }) => {
  await user.openFile("game.star", 'end("stored")');
  await page.reload();
  await page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(`filler ${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  const longer = `end("${"longer ".repeat(10)}")`;
  await user.editor().fill(longer);
  await expect(page.getByText("storage is full")).toBeVisible();
  expect(await user.download(user.button("Download"))).toBe(longer);
  await page.reload();
  await expect(user.editor()).toHaveText('end("stored")');
});

test("stored work that cannot be read is set aside", async ({ user, page }) => {
  const newer = '{"version":99}';
  await page.evaluate((text) => localStorage.setItem("fates.work", text), newer);
  await page.reload();
  expect(await user.download(user.button("Download it"))).toBe(newer);
  await user.press("Dice");
  await page.reload();
  await expect(user.field("Rolls, one on each line")).toBeVisible();
  expect(await page.evaluate(() => Object.values<string>(localStorage))).toContain(newer);
});

test("other people's names stay text", async ({ user, page }) => {
  const name = "<img src=x onerror=alert(1)></svg><b>";
  await user.openFile("<b>.star", `# ${name}\nCARDS = {"${name}": 1, "constructor": 2}  # ${name}\nend(pick(CARDS))\n`);
  await user.openFile("names.csv", `,${name},b\n${name},0.5,0.5\nb,1,0\n`);
  await user.open(await user.link());
  await expect(await user.result("The long run")).toContainText(name);
  await user.result("Diagram");
  expect(await user.download(user.button("Download SVG"))).not.toContain("<img");
  await user.field("Your files").selectOption("<b>.star");
  await expect(user.field("constructor")).toHaveValue("2");
  await expect(await user.agrees("The odds", "fates solve '<b>.star'")).toContainText(name);
  await user.choose("Simulate");
  await expect(await user.result("Simulated, beside exact")).toContainText(name);
  await user.choose("Handout");
  await expect(page.frameLocator("iframe").locator("body")).toContainText(name);
  for (const frame of page.frames()) await expect(frame.locator("b, img")).toHaveCount(0);
});
