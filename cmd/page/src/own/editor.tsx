import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { yaml } from "@codemirror/lang-yaml";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "../engine/protocol";
import type { Kind } from "./kinds";

const languages: Partial<Record<Kind, () => Extension>> = {
  game: () => [python(), indentUnit.of("    "), placeholder('if roll("d20") >= 11:\n    end("hit")\nend("miss")')],
  rules: yaml,
  matrix: () => [EditorState.tabSize.of(10), placeholder("Copy the cells in your spreadsheet, with their names, and paste them here.")],
};

interface Props {
  kind: Kind;
  text: string;
  /** One that is in this text, as it stands. */
  fault?: Fault;
  onChange: (text: string) => void;
}

export function Editor({ kind, text, fault, onChange }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef({ text, onChange });
  latest.current = { text, onChange };

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: latest.current.text,
      extensions: [
        minimalSetup,
        lineNumbers(),
        lintGutter(),
        syntaxHighlighting(classHighlighter),
        languages[kind]?.() ?? [],
        kind === "game" || kind === "rules" ? keymap.of([indentWithTab]) : [],
        EditorView.contentAttributes.of({ "aria-label": "The model's text", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged && state.doc.toString() !== latest.current.text) latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    if (latest.current.text === "") editor.focus();
    view.current = editor;
    return () => editor.destroy();
  }, [kind]);

  // Another tab, or another link, may change the text.
  useLayoutEffect(() => {
    const editor = view.current;
    if (editor && editor.state.doc.toString() !== text)
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text } });
  }, [text]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const { doc } = editor.state;
    const marks = [fault ?? []].flat().map(({ message, line, column }) => {
      const { from, to } = doc.line(Math.min(line, doc.lines));
      return { message, severity: "error" as const, from: from + column - 1 < to ? from + Math.max(column - 1, 0) : from, to };
    });
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [fault]);

  return (
    <>
      <div class="editor" ref={parent} />
      {fault && <pre class="fault">{fault.message}</pre>}
      {(kind === "game" || kind === "rules") && <p class="note keys">Tab indents. To leave the editor, press Escape and then Tab.</p>}
    </>
  );
}
