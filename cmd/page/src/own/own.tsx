import { useState } from "preact/hooks";
import { Choice, dropping } from "../controls";
import { fresh, typingMs, useCommand, useDescription } from "../engine/job";
import type { Files } from "../engine/protocol";
import { notify } from "../notices";
import { Diagram } from "../result/diagram";
import { Handout } from "../result/handout";
import { Result } from "../result/result";
import { Overrides } from "../rules";
import { edit, work } from "../work/store";
import type { ModelFile } from "../work/work";
import { modelArgs, taskArgs } from "./commands";
import { Editor } from "./editor";
import { FileBar, openFiles, Starts } from "./files";
import { Analysis, Evidence, Goal, Questions, Simulation, Sweep, type FormProps } from "./forms";
import { Guide } from "./guide";
import { kindOf } from "./kinds";
import { RulesPanel } from "./rules-panel";

const tasks = [
  ["odds", "Odds", "The odds"],
  ["sweep", "Sweep", "The sweep"],
  ["advice", "Advice", "The advice"],
  ["analysis", "Long run", "The long run"],
  ["simulation", "Simulate", "Simulated, beside exact"],
  ["verdict", "Judge", "The verdict"],
  ["handout", "Handout", ""],
] as const;

const drops = dropping((files) => void openFiles(files));

export function Own() {
  const { files, openFile } = work.value;
  const file = files.find(({ name }) => name === openFile) ?? files[0];
  return (
    <div class={file ? "own" : "own empty"}>
      <section class="panel files" aria-label="Files" {...drops}>
        {!file && (
          <>
            <h2>Your own game, deck, duel or chain</h2>
            <p>Start from an example and change it, write a game, paste a matrix from a spreadsheet, or drop a file here.</p>
          </>
        )}
        <Starts />
        {file && <FileBar file={file} />}
      </section>
      {file && <Model key={file.name} file={file} />}
    </div>
  );
}

function Model({ file }: { file: ModelFile }) {
  const change: FormProps["change"] = (fields) =>
    edit((draft) => Object.assign(draft.files.find(({ name }) => name === file.name) ?? {}, fields));
  const form = { file, change };
  const kind = kindOf(file.name);
  const isModel = kind !== "companion" && file.text.trim() !== "";
  const files: Files = Object.fromEntries(work.value.files.map(({ name, text }) => [name, text]));
  const [evidence, setEvidence] = useState<File>();
  // A copy, since the simulator may write its file again.
  const takeEvidence = (chosen: File) =>
    chosen.arrayBuffer().then(
      (bytes) => setEvidence(new File([bytes], chosen.name)),
      () => notify(`${chosen.name} could not be opened.`),
    );
  const evidenceName = evidence && (evidence.name in files ? `traced-${evidence.name}` : evidence.name);

  const [transpose, normalize] = (["transpose", "normalize"] as const).map((name) => kind === "matrix" && file.switches.includes(name));
  const described = useDescription({ model: file.name, transpose, normalize }, files, typingMs);
  const [rules, setRules] = useState(described.value?.description?.rules ?? []);
  const found = fresh(described)?.description;
  if (found && found.rules !== rules) setRules(found.rules); // the controls stay while the text has a slip
  // Which settings still apply is not known until the text has been read.
  const isRead = described.state !== "working" || file.settings.length === 0;
  const model = isModel && isRead ? { args: modelArgs(file, found?.rules), files } : undefined;
  const args = model && taskArgs(file, model.args, evidenceName);
  const job = useCommand(args && { args, files: evidence && evidenceName ? { ...files, [evidenceName]: evidence } : files }, typingMs);
  const fault = isModel ? (fresh(described)?.fault ?? fresh(job)?.fault) : undefined;

  const offered = tasks.filter(([task]) => task !== "advice" || kind === "game");
  const hasResult = taskArgs(file, [], evidenceName) !== undefined;
  return (
    <>
      <Guide kind={kind} text={file.text} />
      <section class="source" aria-label="Editor" {...drops}>
        <Editor
          name={file.name}
          kind={kind}
          text={file.text}
          fault={fault?.file === file.name && fault.line > 0 ? fault : undefined}
          onChange={(text) => change({ text })}
        />
        {isModel && <RulesPanel {...form} rules={rules} more={found?.moreRules ?? 0} />}
      </section>
      <div class="shown">
        {!isModel && (
          <p class="panel">
            {kind === "companion" ? "This file goes with a model. Choose that one to see results." : "Results appear here as you write."}
          </p>
        )}
        {isModel && (
          <>
            <Choice
              look="tabs"
              label="Task"
              options={offered.map(([task, words]) => [task, words])}
              value={file.task}
              onChange={(task) => change({ task })}
            />
            {file.task !== "handout" && (
              <div class="panel form">
                {file.task === "sweep" && <Sweep {...form} rules={rules} />}
                {kind === "game" && (file.task === "advice" || file.goal) && <Goal {...form} />}
                {["odds", "sweep", "advice"].includes(file.task) && <Questions {...form} />}
                {file.task === "analysis" && <Analysis {...form} />}
                {file.task === "simulation" && <Simulation {...form} />}
                {file.task === "verdict" && (
                  <Evidence {...form} model={model} name={evidenceName} onOpen={([dropped]) => dropped && void takeEvidence(dropped)} />
                )}
              </div>
            )}
            <Overrides rules={rules} settings={file.settings} source="as in the text" />
            {hasResult && <Result key={file.task} title={tasks.find(([task]) => task === file.task)?.[2] ?? ""} job={job} />}
            {file.task === "analysis" && model && !fault && (
              <Diagram command={{ args: ["export", ...model.args, "--out", "diagram.dot"], files }} />
            )}
            {file.task === "handout" && model && <Handout model={model} />}
          </>
        )}
      </div>
    </>
  );
}
