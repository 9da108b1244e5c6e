// What the page asks the engine, and hears from it. Go has the same in internal/engine and internal/document/screen.go.

export type Files = Record<string, string | Blob>;

export type Request = ({ run: string[] } | { describe: Subject } | { read: string }) & { files?: Files };

export interface Subject {
  model: string;
  set?: string[];
  transpose?: boolean;
  normalize?: boolean;
  /** Asks how this run may go on. */
  run?: string[];
}

export type Reply = { progress: Progress } | { answer: Answer };

export interface Progress {
  units: string;
  done: number;
  /** Negative if unknown. */
  total: number;
}

export const limitReached = 3;

export interface Answer {
  /** The command's exit status. */
  status: number;
  fault?: Fault;
  warnings: string[];
  screen?: Screen;
  output: string;
  saved: string;
  description?: Description;
}

export interface Fault {
  message: string;
  file: string;
  line: number;
  column: number;
}

export interface Description {
  rules: Rule[];
  moreRules: number;
  cards: Card[];
  next: string[];
  readings: { line: string; words: string }[];
}

export interface Rule {
  key: string;
  value: string;
  help: string;
}

export interface Card {
  name: string;
  words: string;
  key: string;
  copies: string;
}

export interface Screen {
  sections: Section[];
  numbers: { variant: string; name: string; value?: string; lower?: string; upper?: string; exact?: string }[];
  moreNumbers: number;
}

export type Role = "" | "endings" | "means" | "options" | "worth" | "strategy" | "rules" | "changes" | "proof";

export interface Section {
  role: Role;
  title: string;
  text: string[];
  code: string;
  table: Table | null;
  chart: Chart | null;
  notes: string[];
}

export interface Table {
  columns: { heading: string; isNumeric: boolean; isBar: boolean }[];
  rows: { text: string; share?: number }[][];
}

export interface Chart {
  kind: "bars" | "lines" | "histogram" | "map";
  title: string;
  xLabel: string;
  yLabel: string;
  categories: string[];
  rows: string[];
  isChance: boolean;
  series: { name: string; x: (number | null)[]; y: (number | null)[]; labels: string[] }[];
}
