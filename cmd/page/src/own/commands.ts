// From a file and its controls to a command's arguments.
import { flag } from "../engine/command";
import type { Rule } from "../engine/protocol";
import { spelt, type ModelFile } from "../work/work";
import { isChain, kindOf } from "./kinds";

const switched = (file: ModelFile, ...names: ModelFile["switches"]) =>
  names.filter((name) => file.switches.includes(name)).map((name) => `--${name}`);

export const canResume = (file: ModelFile) => !isChain(kindOf(file.name));

/** The model, as every task takes it. A setting whose rule has left the text is passed over. */
export function modelArgs(file: ModelFile, rules: Rule[] | undefined): string[] {
  const kind = kindOf(file.name);
  const isSwept = (key: string) => file.task === "sweep" && key === file.sweepKey;
  const settings = spelt(file.settings.filter(([key]) => !isSwept(key) && (rules?.some((rule) => rule.key === key) ?? true)));
  return [
    file.name,
    ...flag(kind === "prism" ? "const" : "set", ...settings),
    ...(kind === "matrix" ? switched(file, "transpose", "normalize") : []),
    ...flag("from", file.from),
    ...(canResume(file) ? flag("after", file.after) : []),
    ...(kind === "game" ? flag(file.aim, file.goal) : []),
  ];
}

/** Has none while the task lacks something that the user must give. */
export function taskArgs(file: ModelFile, model: string[], evidenceName?: string): string[] | undefined {
  const exact = switched(file, "exact");
  const asked = [...file.questions.flatMap(({ kind, text }) => flag(kind, text)), ...flag("props", file.props), ...exact];
  const values = file.sweepValues.trim();
  switch (file.task) {
    case "odds":
      return ["solve", ...model, ...asked];
    case "sweep":
      return file.sweepKey && values ? ["compare", ...model, "--vary", `${file.sweepKey}=${values}`, ...asked] : undefined;
    case "advice":
      return ["advise", ...model, ...asked];
    case "analysis":
      return ["analyze", ...model, ...flag("steps", file.steps), ...exact];
    case "simulation":
      return ["simulate", ...model, ...flag("runs", file.runs), "--seed", file.seed.trim() || "1"];
    case "verdict":
      return evidenceName === undefined ? undefined : ["validate", ...model, ...flag(file.evidence, evidenceName)];
    case "handout":
      return undefined;
  }
}
