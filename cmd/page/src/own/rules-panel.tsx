import { Deeper, Field } from "../controls";
import type { Rule } from "../engine/protocol";
import { Rules } from "../rules";
import { canResume } from "./commands";
import { FileSwitch, type FormProps } from "./forms";
import { kindOf } from "./kinds";

/** What changes the model for every task. It has so many more rules than it offers. */
export function RulesPanel({ rules, more, ...form }: FormProps & { rules: Rule[]; more: number }) {
  const { file, change } = form;
  const kind = kindOf(file.name);
  return (
    <div class="panel">
      <header>
        <h2>Rules</h2>
        <button disabled={file.settings.length === 0} onClick={() => change({ settings: [] })}>
          As in the text
        </button>
      </header>
      {kind === "matrix" && (
        <div class="row">
          <FileSwitch {...form} name="normalize" label="The cells are counts" />
          <FileSwitch {...form} name="transpose" label="Read columns as rows" />
        </div>
      )}
      <Rules
        rules={rules}
        labelOf={kind === "matrix" ? (key) => key.replace(".", " → ") : undefined}
        settings={file.settings}
        onChange={(settings) => change({ settings })}
      />
      {more > 0 && <p class="note">Change the other {more.toLocaleString("en")} in the text.</p>}
      <Start {...form} />
    </div>
  );
}

function Start({ file, change }: FormProps) {
  return (
    <Deeper summary={file.from || file.after ? "Starting in mid-game" : "Start in mid-game"}>
      <div class="fields">
        <Field
          label="From the state"
          help="Its name, or values such as hp=2, room=4"
          value={file.from}
          onChange={(from) => change({ from })}
        />
        {canResume(file) && (
          <Field
            label="After"
            help="The cards or lines so far, split by commas"
            value={file.after}
            onChange={(after) => change({ after })}
          />
        )}
      </div>
    </Deeper>
  );
}
