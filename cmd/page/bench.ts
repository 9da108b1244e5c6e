// Times changes of rule on the page's first screen, each beside the commands that the page then shows.
import { chromium, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { split } from "shlex";
import { address, launchOptions, program } from "./test/places";

const aim = 8;
const changes = ["Void", "Donjon", "Skull", "Gem", "Sun", "Moon", "Fates", "Jester"].map((card) => `Take out one ${card}`);

const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;

function timeCommand(line: string): number {
  const runs = 5;
  return median(
    Array.from({ length: runs }, () => {
      const start = performance.now();
      execFileSync(program, split(line).slice(1));
      return performance.now() - start;
    }),
  );
}

/** Gives the time from the click until each result is up to date. */
function timeChange(page: Page, label: string): Promise<number[]> {
  return page.getByLabel(label).evaluate((button: HTMLElement) => {
    const start = performance.now();
    const times = [...document.querySelectorAll<HTMLElement>(".result")].map(
      (result) =>
        new Promise<number>((resolve) => {
          new MutationObserver(() => {
            if (result.dataset.state === "done") resolve(performance.now() - start);
          }).observe(result, { attributeFilter: ["data-state"] });
        }),
    );
    button.click();
    return Promise.all(times);
  });
}

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage();
const opening = performance.now();
await page.goto(address);
await page.locator("[data-ending=safe]").waitFor();
console.log(`From opening the file to the first odds: ${((performance.now() - opening) / 1000).toFixed(1)} s\n`);

const samples: { page: number; command: number }[][] = [];
for (const change of changes) {
  await page.locator(".status.working").first().waitFor({ state: "detached" });
  const times = await timeChange(page, change);
  const commands = await page.locator(".command").allInnerTexts();
  samples.push(times.map((time, i) => ({ page: time, command: timeCommand(commands[i] ?? "") })));
  await page.getByRole("button", { name: "Undo all changes" }).click();
}
console.log("| result | page | command | ratio | worst | aim | verdict |\n|---|---|---|---|---|---|---|");
for (const [i, title] of (await page.locator(".result h2").allInnerTexts()).entries()) {
  const pairs = samples.flatMap((sample) => sample[i] ?? []);
  const ratios = pairs.map((pair) => pair.page / pair.command);
  const times = (["page", "command"] as const).map((side) => `${median(pairs.map((pair) => pair[side])).toFixed(0)} ms`);
  const row = [
    title,
    ...times,
    median(ratios).toFixed(1),
    Math.max(...ratios).toFixed(1),
    `at most ${aim}`,
    median(ratios) <= aim ? "met" : "missed",
  ];
  console.log(`| ${row.join(" | ")} |`);
}
await browser.close();
