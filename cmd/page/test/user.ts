// Someone at the built page, opened from disk, with the command line beside them.
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { address, program, root } from "./places";

export { expect };

export const example = (name: string) => readFileSync(join(root, "examples", name), "utf8");

export class User {
  constructor(
    readonly page: Page,
    private readonly folder: string,
  ) {}

  async open(link = address) {
    await this.page.goto(link);
    await expect(this.page.getByRole("navigation")).toBeVisible();
  }

  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  press = (name: string) => this.button(name).click();
  choose = (name: string) => this.page.getByRole("radio", { name, exact: true }).check();
  field = (name: string) => this.page.getByLabel(name, { exact: true });
  editor = () => this.field("The model's text");

  async tap(...lines: string[]) {
    for (const line of lines) {
      await expect(this.page.locator(".panel.table")).toHaveAttribute("data-state", "done");
      await this.press(line);
    }
  }

  async openFile(name: string, content: string | Buffer) {
    this.save(name, content);
    await this.press("Your own");
    await this.field("Open a file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
    await expect(this.field("Your files")).toHaveValue(name);
  }

  async openExample(name: string) {
    await this.press("Your own");
    await this.field("Examples").selectOption(name);
    this.save(name, await this.download(this.button("Download")));
  }

  region = (title: string) => this.page.getByRole("region", { name: title, exact: true });

  /** Waits until the result is up to date. */
  async result(title: string) {
    await expect(this.region(title)).toHaveAttribute("data-state", "done");
    return this.region(title);
  }

  async settle() {
    await expect(this.page.locator(".status.working")).toHaveCount(0);
  }

  async download(button: Locator) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFileSync(await download.path(), "utf8");
  }

  async copy(button: Locator) {
    await button.click();
    await expect(this.button("Copied")).toBeVisible();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async link() {
    await this.press("Share");
    await expect(this.button("Copy the link")).toBeEnabled();
    const link = await this.page.getByLabel("A link to all").inputValue();
    await this.press("Share");
    return link;
  }

  save(name: string, content: string | Buffer) {
    writeFileSync(join(this.folder, name), content);
  }

  shell(line: string) {
    const env = { ...process.env, PATH: dirname(program) + delimiter + (process.env.PATH ?? "") };
    return spawnSync("sh", ["-ec", line], { cwd: this.folder, env, encoding: "utf8" }).stdout;
  }

  /** Holds a result to the command that it shows, and that to the one expected: in the CSV, and in each percentage on the screen. */
  async agrees(title: string, command: string) {
    const result = await this.result(title);
    await expect(result.locator(".command")).toHaveText(command);
    const typed = await result.locator(".command").innerText();
    const csv = await this.download(result.getByRole("button", { name: "Download CSV" }));
    expect(csv.split("\n").length).toBeGreaterThan(2);
    expect(csv).toBe(this.shell(`${typed} --format csv`));
    const percentages = (text: string) => text.match(/[\d.]+%/g) ?? [];
    const shown = await result.locator(".answer :is(.chance, td)").allInnerTexts();
    expect(percentages(this.shell(`${typed} --format markdown`))).toEqual(expect.arrayContaining(percentages(shown.join(" "))));
    return result;
  }
}

export const test = base.extend<{ user: User }>({
  user: async ({ page, context }, provide, info) => {
    const troubles: string[] = [];
    context.on("request", (request) => {
      if (!/^(blob|data):/.test(request.url()) && request.url().split("#")[0] !== address) troubles.push(`asked for ${request.url()}`);
    });
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) troubles.push(message.text());
    });
    page.on("pageerror", (error) => {
      if (!error.message.includes("planted")) troubles.push(error.message);
    });
    page.on("dialog", (dialog) => {
      if (dialog.type() !== "beforeunload") troubles.push(dialog.message());
      void dialog.accept();
    });
    mkdirSync(info.outputDir, { recursive: true });
    const user = new User(page, info.outputDir);
    await user.open();
    await provide(user);
    expect(troubles).toEqual([]);
  },
});
