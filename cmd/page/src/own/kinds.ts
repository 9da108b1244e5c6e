import type { ModelFile } from "../work/work";

/** What a file's extension tells of it, even while it has a slip. Decks and duels share theirs. */
export type Kind = "game" | "rules" | "prism" | "explicit" | "matrix" | "companion";

const extensions: [Kind, RegExp][] = [
  ["game", /\.star$/i],
  ["prism", /\.(pm|nm|prism)$/i],
  ["explicit", /\.(tra|drn)$/i],
  ["matrix", /\.(csv|tsv|mtx|txt)$/i],
  ["companion", /\.(props?|pctl|csl|lab|sta|[st]rew)$/i],
];

export function kindOf(name: string): Kind {
  return extensions.find(([, pattern]) => pattern.test(name))?.[0] ?? "rules";
}

export const isChain = (kind: Kind) => kind === "prism" || kind === "explicit" || kind === "matrix";

export const isProperties = (name: string) => /\.(props?|pctl|csl)$/i.test(name);

export function firstTask(name: string): ModelFile["task"] {
  return kindOf(name) === "matrix" || kindOf(name) === "explicit" ? "analysis" : "odds";
}
