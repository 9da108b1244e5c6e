import { AxeBuilder } from "@axe-core/playwright";
import { expect, test, type User } from "./user";

async function inspect({ page }: User, screen: string) {
  await expect(page.locator(".status.working")).toHaveCount(0);
  // The handout's frame runs no script, so it is inspected as a page of its own.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary ?? ""}`));
  expect.soft(found, screen).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), screen).toBeLessThanOrEqual(0);
}

for (const [width, colorScheme] of [
  [360, "dark"],
  [1360, "light"],
] as const) {
  test.describe(`${width} pixels wide, ${colorScheme}`, () => {
    test.use({ viewport: { width, height: 800 }, colorScheme });

    test("no screen has an axe-core violation, or is too wide", async ({ user, page }) => {
      await user.choose("2024");
      await user.press("Pin this variant");
      await user.press("Take out one Void");
      await page.getByText("House rules").click();
      await (await user.result("Side by side")).getByText("Digits and bounds").click();
      for (const view of ["Compare", "Odds", "Advice", "At the table", "Handout"]) {
        await user.choose(view);
        if (view === "At the table") await user.tap("Jester");
        await inspect(user, view);
      }
      const handout = await user.download(user.button("Download the handout"));
      await user.press("Dice");
      await user.press("Share");
      await inspect(user, "dice");
      await user.press("Your own");
      await inspect(user, "no file");
      await user.openExample("delve.star");
      await user.press("Ask a question");
      for (const task of ["Advice", "Simulate", "Judge", "Sweep"]) {
        await user.choose(task);
        if (task === "Sweep") await user.field("The rule to sweep").selectOption("depth");
        await inspect(user, task);
      }
      await user.openExample("two-fates.csv");
      await user.result("Diagram");
      await inspect(user, "a matrix");
      await user.editor().fill("a,b\n1");
      await user.press("Rename");
      await inspect(user, "a slip");
      await page.goto("about:blank");
      await page.setContent(handout);
      await inspect(user, "the handout");
    });
  });
}

test("the deck and the editor work by keyboard", async ({ user, page }) => {
  async function tabTo(name: string) {
    const target = page.getByLabel(name, { exact: true }).or(user.button(name)).and(page.locator(":focus"));
    for (let presses = 0; presses < 100 && (await target.count()) === 0; presses++) await page.keyboard.press("Tab");
    await expect(target).toBeFocused();
  }
  await user.settle();
  await tabTo("2014");
  await page.keyboard.press("ArrowRight");
  await user.settle();
  await tabTo("Take out one Comet");
  await page.keyboard.press("Enter");
  await user.agrees("How it ends", "fates solve 5e-2024 --draws 3 --set cards.Comet=0");

  await user.openExample("first-blood.star");
  await user.settle();
  await tabTo("The model's text");
  await page.keyboard.press("Escape");
  await tabTo("ac");
  await page.keyboard.type("10");
  await user.agrees("The odds", "fates solve first-blood.star --set ac=10");
});

test("print is light, and has the odds and the cards without the controls", async ({ user, page }) => {
  await user.settle();
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(page.getByRole("button")).toHaveCount(0);
  await expect(page.locator("[data-ending=safe]")).toBeVisible();
  await expect(page.getByRole("heading", { name: "Void" })).toBeVisible();
});
