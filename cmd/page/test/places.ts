import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

export const root = join(import.meta.dirname, "../../..");
export const program = join(root, "bin/fates");
export const address = pathToFileURL(join(root, "dist/fates.html")).href;

const candidates = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));

/** With no Chromium on PATH, Playwright looks for its own. */
export const launchOptions = { executablePath: candidates.find((path) => existsSync(path)), args: ["--disable-quic"] };
