import { useState } from "preact/hooks";
import { is } from "valibot";
import { Field, Menu, OpenButton } from "../controls";
import { download } from "../download";
import { ask } from "../engine/pool";
import { notify } from "../notices";
import { edit, work } from "../work/store";
import { addFile, fileName, type ModelFile } from "../work/work";
import { examples, openExample } from "./examples";
import { firstTask, kindOf } from "./kinds";

function create(name: string, text = ""): void {
  edit((draft) => {
    const added = addFile(draft, { name, text, task: firstTask(name) });
    if (kindOf(name) !== "companion" || !draft.openFile) draft.openFile = added;
  });
}

/** The engine decodes each file, so that it reads as it would from a terminal. */
export async function openFiles(files: File[]): Promise<void> {
  for (const file of files) {
    const name = file.name.replace(/^[-.]+|[/\\]/g, "_").replace(/^(?!.*\.\w+$).*/s, "$&.txt");
    try {
      const { output, warnings, fault } = await ask({ read: name, files: { [name]: file } });
      for (const message of fault ? [fault.message] : warnings) notify(message);
      if (!fault) create(name, output);
    } catch {
      notify(`${file.name} could not be opened.`);
    }
  }
}

export function Starts() {
  return (
    <div class="buttons">
      <select aria-label="Examples" value="" onChange={({ currentTarget: { value } }) => edit((draft) => openExample(draft, value))}>
        <option value="">Examples…</option>
        {examples.map(([group, members]) => (
          <optgroup key={group} label={group}>
            {members.map(({ name, words }) => (
              <option key={name} value={name}>
                {words}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <button onClick={() => create("my-game.star")}>New game</button>
      <button onClick={() => create("cells.tsv")}>Paste cells</button>
      <OpenButton label="Open a file" isMultiple onOpen={(files) => void openFiles(files)} />
    </div>
  );
}

function remove(file: ModelFile): void {
  edit((draft) => (draft.files = draft.files.filter(({ name }) => name !== file.name)));
  if (file.text) notify(`${file.name} is removed.`, { label: "Undo", act: () => edit((draft) => (draft.openFile = addFile(draft, file))) });
}

function Renaming({ file, onDone }: { file: ModelFile; onDone: () => void }) {
  const [typed, setTyped] = useState(file.name);
  const name = typed.trim();
  const isTaken = name !== file.name && work.value.files.some((other) => other.name === name);
  const isValid = is(fileName, name) && !isTaken;
  const help = isTaken
    ? "Another file has that name."
    : "The ending says what it is: .star a game, .yaml a deck or duel, .csv a matrix, .pm PRISM.";
  function rename(event: Event) {
    event.preventDefault();
    edit((draft) => {
      draft.files = draft.files.map((other) => (other.name === file.name ? { ...other, name } : other));
      draft.openFile = name;
    });
    onDone();
  }
  return (
    <form class="row" onSubmit={rename}>
      <Field label="New name" help={help} value={typed} onChange={setTyped} />
      <button disabled={!isValid}>Save the name</button>
    </form>
  );
}

export function FileBar({ file }: { file: ModelFile }) {
  const [isRenaming, setRenaming] = useState(false);
  return (
    <>
      <div class="row">
        <Menu
          label="Your files"
          options={work.value.files.map(({ name }) => [name, name])}
          value={file.name}
          onChange={(name) => edit((draft) => (draft.openFile = name))}
        />
        <span class="buttons">
          <button onClick={() => download(file.name, file.text)}>Download</button>
          <button aria-expanded={isRenaming} onClick={() => setRenaming(!isRenaming)}>
            Rename
          </button>
          <button onClick={() => remove(file)}>Remove</button>
        </span>
      </div>
      {isRenaming && <Renaming key={file.name} file={file} onDone={() => setRenaming(false)} />}
    </>
  );
}
