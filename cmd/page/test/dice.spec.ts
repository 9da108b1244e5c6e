import { expect, test } from "./user";

test("rolls give X, X+ and X- as a table and a chart", async ({ user }) => {
  const [title, rolls] = ["The chance of each total", user.field("Rolls, one on each line")];
  await user.press("Dice");
  await rolls.fill("2d6");
  const result = await user.agrees(title, "fates dice 2d6");
  await expect(result.getByRole("row", { name: /^7 / }).getByRole("cell")).toHaveText(["16.67%", "58.33%", "58.33%", ""]);
  await expect(result.getByRole("img").locator("rect")).toHaveCount(11);
  await user.choose("At least (X+)");
  await expect(result.getByRole("img")).toHaveAccessibleName(/at least/);

  await rolls.fill("d6!\n\n 2d20kh1 + 3 \n4d6kh3");
  await user.agrees(title, "fates dice 'd6!' '2d20kh1 + 3' 4d6kh3");
  expect(await user.copy(user.button("Copy as Markdown"))).toBe(user.shell("fates dice 'd6!' '2d20kh1 + 3' 4d6kh3 --format markdown"));

  await rolls.fill("-1d4");
  await expect((await user.result(title)).getByRole("rowheader", { name: "-4" })).toBeVisible();
  await rolls.fill("2d");
  await expect((await user.result(title)).getByRole("alert")).toBeVisible();
  await expect(result.getByRole("table")).toHaveCount(0);
});
