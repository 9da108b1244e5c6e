// All that a user has chosen or written. Links and storage hold it, so it is a promised format: only add fields, with defaults.
import * as v from "valibot";

const text = (initial = "") => v.optional(v.string(), initial);
const list = <Item extends v.GenericSchema>(item: Item, most = 1000) => v.optional(v.pipe(v.array(item), v.maxLength(most)), () => []);
const oneOf = <const Options extends readonly [string, ...string[]]>(options: Options) => v.optional(v.picklist(options), options[0]);

export const editions = ["5e-2014", "5e-2024", "challenge"] as const;
export const mostDraws = 10;
export const pinNames = ["A", "B", "C", "D"] as const;

/** Pairs, since an object would take a rule named "constructor" for its own. */
const settings = list(v.tuple([v.string(), v.string()]));

const setup = v.object({
  edition: v.picklist(editions),
  size: oneOf(["22", "13"]),
  /** Only the challenge can be drawn until something stops you, which is null. */
  draws: v.nullable(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(mostDraws))),
  settings,
  /** The lines entered at the table. */
  run: list(v.string()),
});

export const fileName = v.pipe(v.string(), v.regex(/^[^-./\\][^/\\]*\.\w+$/), v.maxLength(200));

const file = v.object({
  name: fileName,
  text: v.string(),
  settings,
  task: oneOf(["odds", "sweep", "advice", "analysis", "simulation", "verdict", "handout"]),
  questions: list(v.object({ kind: oneOf(["query", "mean", "by"]), text: text() }), 50),
  switches: list(v.picklist(["exact", "transpose", "normalize"])),
  from: text(),
  after: text(),
  props: text(),
  sweepKey: text(),
  sweepValues: text(),
  aim: oneOf(["maximize", "minimize"]),
  goal: text(),
  steps: text(),
  runs: text("10000"),
  seed: text("1"),
  evidence: oneOf(["traces", "counts"]),
});

const work = v.object({
  version: v.literal(1),
  part: oneOf(["deck", "dice", "own"]),
  edition: oneOf(editions),
  /** One for each edition that has been changed. */
  setups: list(setup, editions.length),
  deckView: oneOf(["odds", "advice", "pins", "table", "handout"]),
  pins: list(v.object({ name: v.picklist(pinNames), setup }), pinNames.length),
  rolls: text("3d6\n4d6kh3"),
  diceChart: oneOf(["equal", "at-least", "at-most"]),
  files: list(file),
  openFile: text(),
});

export type Work = v.InferOutput<typeof work>;
export type Setup = v.InferOutput<typeof setup>;
export type ModelFile = v.InferOutput<typeof file>;
export type Settings = Setup["settings"];

export const newWork = (): Work => v.parse(work, { version: 1 });

/** Throws unless the text is whole, and of a version that this page knows. */
export const parseWork = (json: string): Work => v.parse(work, JSON.parse(json));

/** Sets a rule, or with no value puts it back. */
export function withSetting(all: Settings, key: string, value?: string): Settings {
  const changed = new Map(all);
  if (value === undefined) changed.delete(key);
  else changed.set(key, value);
  return [...changed];
}

export function spelt(all: Settings): string[] {
  return all.filter(([, value]) => value.trim()).map(([key, value]) => `${key}=${value.trim()}`);
}

/** Adds a file and returns its name, which is numbered if another text has it. */
export function addFile(to: Work, given: v.InferInput<typeof file>): string {
  const clashes = (name: string) => to.files.some((other) => other.name === name && other.text !== given.text);
  let name = given.name;
  for (let n = 2; clashes(name); n++) name = given.name.replace(/(?=\.\w+$)/, `-${n}`);
  if (!to.files.some((other) => other.name === name)) to.files.push(v.parse(file, { ...given, name }));
  return name;
}
