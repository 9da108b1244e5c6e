// Writes dist/fates.html: the engine, the scripts, the styles and the examples in one file.
import { encode } from "@alttiri/base85";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { alphabet, type Part } from "./src/parts";

const mostBytes = 8_000_000;
const root = join(import.meta.dirname, "../..");
const packages = new Set<string>();

function go(...args: string[]): string {
  return execFileSync("go", args, { cwd: root, env: { ...process.env, GOOS: "js", GOARCH: "wasm" }, encoding: "utf8" }).trim();
}

function engine(): Uint8Array {
  go("build", "-trimpath", "-buildvcs=false", "-tags=urfave_cli_no_docs", "-ldflags=-s -w", "-o=bin/fates.wasm", "./cmd/page");
  return readFileSync(join(root, "bin/fates.wasm"));
}

function examples(): Record<string, string> {
  const found = readdirSync(join(root, "examples"), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = new Map(found.map((entry) => [entry.name, join(entry.parentPath, entry.name)]));
  return Object.fromEntries([...paths].sort().map(([name, path]) => [name, readFileSync(path, "utf8")]));
}

async function bundle(entry: string, define: Record<string, string> = {}): Promise<string> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: [join("src", entry)],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: "es2023",
    define,
    alias: {
      "go-runtime": join(go("env", "GOROOT"), "lib/wasm/wasm_exec.js"),
      "stream/web": "data:text/javascript,", // xz-decompress uses it only in an old Node.js
    },
    logOverride: { "empty-import-meta": "silent" },
  });
  for (const path of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path);
    if (folder) packages.add(folder[0]);
  }
  return outputFiles.map((file) => file.text).join("");
}

/** The terms of all that is in the page, most of which ask to go along with it. */
function licences(): string {
  const modules = go("list", "-deps", "-f={{with .Module}}{{.Path}}\t{{.Dir}}{{end}}", "./cmd/page").split("\n").filter(Boolean);
  const scripts = [...packages].map((folder) => `${folder.replace(/.*node_modules\//, "")}\t${join(import.meta.dirname, folder)}`);
  const terms = [...new Set([...modules, ...scripts, `Go\t${go("env", "GOROOT")}`])].sort().flatMap((line) => {
    const [name = "", folder = ""] = line.split("\t");
    const files = readdirSync(folder, { withFileTypes: true }).filter(
      (file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name),
    );
    return files.map((file) => `==== ${name}: ${file.name} ====\n\n${readFileSync(join(folder, file.name), "utf8")}`);
  });
  return terms.join("\n");
}

function packed(name: Part, input: string | Uint8Array): string {
  const compressed = execFileSync("xz", ["-7", "--threads=1", "--check=crc32"], { input, maxBuffer: Infinity });
  return `<script type="text/plain" id="${name}">${encode(compressed, alphabet)}</script>`;
}

const [loader, style] = [await bundle("loader.ts"), await bundle("style.css")];
const parts = [
  packed("app", await bundle("app.tsx", { EXAMPLES: JSON.stringify(examples()) })),
  packed("compile-worker", await bundle("engine/compile.worker.ts")),
  packed("engine-worker", await bundle("engine/engine.worker.ts")),
  packed("diagram-worker", await bundle("result/diagram.worker.ts")),
  packed("licences", licences()),
  packed("engine", engine()),
];
const filling: Record<string, string> = {
  hash: createHash("sha256").update(loader).digest("base64"),
  style: `<style>${style}</style>`,
  scripts: `${parts.join("\n")}\n<script>${loader}</script>`,
};
const page = readFileSync(join(import.meta.dirname, "src/index.html"), "utf8").replace(
  /\{\{(\w+)\}\}/g,
  (_, name: string) => filling[name] ?? "",
);
const bytes = Buffer.byteLength(page);
if (bytes > mostBytes) throw new Error(`the page has ${bytes} bytes, past the limit of ${mostBytes}`);
mkdirSync(join(root, "dist"), { recursive: true });
writeFileSync(join(root, "dist/fates.html.tmp"), page);
renameSync(join(root, "dist/fates.html.tmp"), join(root, "dist/fates.html"));
console.log(`dist/fates.html: ${bytes} bytes`);
