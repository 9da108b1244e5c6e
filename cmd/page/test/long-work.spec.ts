import { expect, test } from "./user";

test("long work shows progress, can be stopped, and leaves no result that passes for new", async ({ user }) => {
  await user.openExample("first-blood.star");
  await user.choose("Simulate");
  const result = await user.result("Simulated, beside exact");
  await user.field("Plays").fill("1e12");
  await expect(result).toContainText(/\d of 1,000,000,000,000 runs/);
  await expect(result.getByRole("status")).toContainText("out of date");
  await expect(user.button("Copy as Markdown")).toBeDisabled();
  await user.field("ac").pressSequentially("x"); // the page still takes keys
  await user.field("ac").press("Backspace");
  await expect(result).toContainText(/\d of 1,000,000,000,000 runs/);
  await user.press("Stop");
  await expect(result.getByRole("status")).toHaveText("Stopped. What is shown is out of date.");
  await expect(user.button("Download CSV")).toBeDisabled();
  await user.field("Plays").fill("20");
  await expect(await user.result("Simulated, beside exact")).toContainText("20 runs");
});

test("a model too large for the page gives its bounds, and the command", async ({ user }) => {
  const names = Array.from({ length: 400 }, (_, i) => `w${i}`);
  const wide = names.map((name) => `${name} : [0..1000000000] init 0;`).join("\n");
  const model = `dtmc module m x : [0..100000000]; done : bool; ${wide}
    [] x=0 & !done -> 0.25:(done'=true) + 0.75:(x'=1);
    [] x>0 & x<100000000 -> (x'=x+1);
    endmodule label "early" = done; label "wide" = ${names.join("+")}>0;`;
  await user.openFile("large.pm", model);
  const result = await user.result("The odds");
  await expect(result).toContainText(/more than the page can finish.*run the command/);
  await expect(result.locator("[data-ending=early] .chance")).toHaveText(/^0\.2\d* to 1/);
  await expect(result.locator(".command")).toHaveText("fates solve large.pm");
});

test("a crashed engine gives a message, and starts again", async ({ user, page }) => {
  const title = "The chance of each total";
  await user.settle();
  await user.press("Dice");
  await user.result(title);
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      Object.assign(self, { askEngine: () => reportError(new Error("planted")) });
    });
  }
  await user.field("Rolls, one on each line").fill("d4");
  await expect(user.region(title).getByRole("status")).toContainText(/crashed.*out of date/);
  await expect(async () => {
    if (await user.button("Try again").isVisible()) await user.press("Try again");
    await expect(user.region(title)).toHaveAttribute("data-state", "done", { timeout: 1000 });
  }).toPass();
  await user.agrees(title, "fates dice d4");
});
