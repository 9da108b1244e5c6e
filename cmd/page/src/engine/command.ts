import { join, quote } from "shlex";
import { ask, type Watch } from "./pool";
import type { Answer, Files } from "./protocol";

/** A command line, without "fates". */
export interface Command {
  args: string[];
  files?: Files;
  /** Commands that come first, each printing one more file. */
  inputs?: { file: string; args: string[] }[];
}

export type Format = "table" | "markdown" | "csv";

export async function run({ args, files, inputs = [] }: Command, format: Format, watch?: Watch): Promise<Answer> {
  const all = { ...files };
  for (const input of inputs) {
    const printed = await ask({ run: input.args }, watch);
    if (printed.fault) return printed;
    all[input.file] = printed.output;
  }
  return ask({ run: args.toSpliced(1, 0, "--format", format), files: all }, watch);
}

/** What to type in a terminal for the same result. */
export function typed({ args, inputs = [] }: Command): string {
  return [...inputs.map((input) => `fates ${join(input.args)} > ${quote(input.file)}`), `fates ${join(args)}`].join("\n");
}

/** A flag for each value that is not blank. */
export function flag(name: string, ...values: string[]): string[] {
  return values.filter((value) => value.trim()).flatMap((value) => [`--${name}`, value.trim()]);
}
