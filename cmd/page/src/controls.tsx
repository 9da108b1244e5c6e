import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { notify } from "./notices";

interface ChoiceProps<Value extends string> {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value;
  onChange: (value: Value) => void;
  /** Tabs keep their label for screen readers only. */
  look?: "segments" | "tabs";
}

export function Choice<Value extends string>({ label, options, value, onChange, look = "segments" }: ChoiceProps<Value>) {
  const group = useId();
  return (
    <fieldset class={look}>
      <legend>{label}</legend>
      <div>
        {options.map(([option, words]) => (
          <label key={option}>
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            <span>{words}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Menu<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

interface FieldProps<Value> {
  label: string;
  help?: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** What is typed in these is code or numbers, which a phone must not correct. */
export const verbatim = { spellcheck: false, autocapitalize: "off", autocomplete: "off" } as const;

export function Field({ label, help, value, onChange, placeholder }: FieldProps<string> & { placeholder?: string }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        value={value}
        placeholder={placeholder}
        aria-describedby={help ? `${id}-help` : undefined}
        onInput={(event) => onChange(event.currentTarget.value)}
        {...verbatim}
      />
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

export function Switch({ label, help, value, onChange }: FieldProps<boolean>) {
  return (
    <div class="field">
      <label class="switch">
        <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} /> {label}
      </label>
      {help && <small>{help}</small>}
    </div>
  );
}

interface DeeperProps {
  summary: string;
  /** The width of screen that has room for it to start open. */
  opensFrom?: string;
  children: ComponentChildren;
}

/** Its content is not laid out until it is opened. */
export function Deeper({ summary, opensFrom, children }: DeeperProps) {
  const [isOpen, setOpen] = useState(() => opensFrom !== undefined && matchMedia(`(min-width: ${opensFrom})`).matches);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}

export function CopyButton({ label, text }: { label: string; text: string | undefined }) {
  const shownMs = 1500;
  const [isCopied, setCopied] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text ?? "");
      setCopied(true);
      setTimeout(setCopied, shownMs, false);
    } catch {
      notify("The browser did not allow copying. Select the text and copy it yourself.");
    }
  }
  return (
    <button disabled={text === undefined} onClick={() => void copy()} aria-live="polite">
      {isCopied ? "Copied" : label}
    </button>
  );
}

export function OpenButton({ label, isMultiple, onOpen }: { label: string; isMultiple?: boolean; onOpen: (files: File[]) => void }) {
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        multiple={isMultiple}
        onChange={({ currentTarget }) => {
          onOpen([...(currentTarget.files ?? [])]);
          currentTarget.value = ""; // so that the same file can be opened again
        }}
      />
    </label>
  );
}

/** Makes an element take dropped files. */
export function dropping(onOpen: (files: File[]) => void) {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  return {
    onDragOver: (event: DragEvent) => {
      if (hasFiles(event)) event.preventDefault();
    },
    onDropCapture: (event: DragEvent) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      onOpen([...(event.dataTransfer?.files ?? [])]);
    },
  };
}
