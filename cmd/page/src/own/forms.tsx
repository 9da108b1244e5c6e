// What each task asks of the user.
import { Choice, dropping, Field, Menu, OpenButton, Switch } from "../controls";
import type { Command } from "../engine/command";
import type { Rule } from "../engine/protocol";
import { DownloadButton } from "../result/download-button";
import { plainKey } from "../rules";
import { work } from "../work/store";
import type { ModelFile } from "../work/work";
import { isChain, isProperties, kindOf } from "./kinds";

export interface FormProps {
  file: ModelFile;
  change: (fields: Partial<ModelFile>) => void;
}

export function FileSwitch({ file, change, name, label }: FormProps & { name: ModelFile["switches"][number]; label: string }) {
  const others = file.switches.filter((other) => other !== name);
  return (
    <Switch
      label={label}
      value={file.switches.includes(name)}
      onChange={(isOn) => change({ switches: isOn ? [...others, name] : others })}
    />
  );
}

const questionKinds = [
  ["query", "The chance that"],
  ["mean", "The average of"],
  ["by", "The spread of"],
] as const;

const mostQuestions = 20;

export function Questions({ file, change }: FormProps) {
  const { questions } = file;
  const kind = kindOf(file.name);
  const help = isChain(kind)
    ? { query: 'A PRISM property, such as P=? [ F<=10 "won" ]', amount: "steps, a reward or a variable" }
    : kind === "game"
      ? { query: "Endings and variables, as in: safe and gold >= 100", amount: "A variable, or a sum such as gold + 10 * xp" }
      : { query: "As in: safe and count(good) >= 1, or rounds <= 3", amount: "cards, wishes or count(good); rounds or hp(Side)" };
  const properties = work.value.files.map(({ name }) => name).filter(isProperties);
  return (
    <>
      {questions.map((question, i) => (
        <div class="row question" key={i}>
          <Menu
            label={`Question ${i + 1}`}
            options={questionKinds}
            value={question.kind}
            onChange={(kind) => change({ questions: questions.with(i, { ...question, kind }) })}
          />
          <Field
            label={question.kind === "query" ? "Condition" : "Number"}
            help={question.kind === "query" ? help.query : help.amount}
            value={question.text}
            onChange={(text) => change({ questions: questions.with(i, { ...question, text }) })}
          />
          <button aria-label={`Remove question ${i + 1}`} onClick={() => change({ questions: questions.toSpliced(i, 1) })}>
            ×
          </button>
        </div>
      ))}
      <div class="row">
        <button
          disabled={questions.length >= mostQuestions}
          onClick={() => change({ questions: [...questions, { kind: "query", text: "" }] })}
        >
          Ask a question
        </button>
        <FileSwitch file={file} change={change} name="exact" label="Exact fractions" />
        {isChain(kind) && (properties.length > 0 || file.props) && (
          <Menu
            label="A file of properties"
            options={[["", "none"], ...properties.map((name) => [name, name] as const)]}
            value={file.props}
            onChange={(props) => change({ props })}
          />
        )}
      </div>
    </>
  );
}

function valuesAround(value: string): string {
  const [reach, whole] = [3, Number(value)];
  if (/^(true|false)$/i.test(value)) return "false,true";
  if (/^\d{1,2}$/.test(value)) return `${Math.max(whole - reach, Math.min(whole, 1))}..${whole + reach}`;
  return /^0\.\d|^\d+\/\d+$/.test(value) ? "0.1..0.9:0.1" : value;
}

export function Sweep({ file, change, rules }: FormProps & { rules: Rule[] }) {
  const valueOf = (key: string) => new Map(file.settings).get(key) ?? rules.find((rule) => rule.key === key)?.value ?? "";
  return (
    <div class="row question">
      <Menu
        label="The rule to sweep"
        options={[["", "choose one…"], ...rules.map(({ key }) => [key, plainKey(key)] as const)]}
        value={file.sweepKey}
        onChange={(sweepKey) => change({ sweepKey, sweepValues: valuesAround(valueOf(sweepKey)) })}
      />
      <Field
        label="Its values"
        help="1..10, or 0..1:0.25, or 2,4,8"
        value={file.sweepValues}
        onChange={(sweepValues) => change({ sweepValues })}
      />
    </div>
  );
}

const aims = [
  ["maximize", "As high as can be"],
  ["minimize", "As low as can be"],
] as const;

export function Goal({ file, change }: FormProps) {
  return (
    <div class="row question">
      <Menu label="The aim" options={aims} value={file.aim} onChange={(aim) => change({ aim })} />
      <Field
        label="The goal"
        help="An ending or a number. If empty, the file's MAXIMIZE."
        value={file.goal}
        onChange={(goal) => change({ goal })}
      />
    </div>
  );
}

export function Analysis({ file, change }: FormProps) {
  return (
    <div class="row">
      <Field label="Also after so many steps" value={file.steps} onChange={(steps) => change({ steps })} />
      <FileSwitch file={file} change={change} name="exact" label="Exact fractions" />
    </div>
  );
}

export function Simulation({ file, change }: FormProps) {
  return (
    <div class="row">
      <Field label="Plays" value={file.runs} onChange={(runs) => change({ runs })} />
      <Field label="Seed" value={file.seed} onChange={(seed) => change({ seed })} />
      <button onClick={() => change({ seed: String((Number.parseInt(file.seed) || 0) + 1) })}>Roll again</button>
    </div>
  );
}

const evidenceKinds = [
  ["traces", "Whole runs"],
  ["counts", "Counts of endings"],
] as const;

export function Evidence({
  file,
  change,
  model,
  name,
  onOpen,
}: FormProps & { model?: Command; name?: string; onOpen: (files: File[]) => void }) {
  const sample = model && { ...model, args: ["simulate", ...model.args, "--trace", "--runs", "1000", "--seed", "1"] };
  return (
    <>
      <Choice label="Your simulator wrote" options={evidenceKinds} value={file.evidence} onChange={(evidence) => change({ evidence })} />
      <div class="drop" {...dropping(onOpen)}>
        <p>{name ?? "Drop its file here, to learn whether it plays by these rules."}</p>
        <div class="buttons">
          <OpenButton label="Choose a trace file" onOpen={onOpen} />
          <DownloadButton label="Download sample runs" name="runs.txt" command={sample} format="table" />
        </div>
      </div>
    </>
  );
}
