import { Field, Switch } from "./controls";
import type { Rule } from "./engine/protocol";
import { withSetting, type Settings } from "./work/work";

interface RulesProps {
  rules: Rule[];
  settings: Settings;
  onChange: (settings: Settings) => void;
  labelOf?: (key: string) => string;
}

/** Turns "sides.Gnoll.critical-damage" into "Gnoll critical damage". */
export function plainKey(key: string): string {
  return key.replace(/^(sides|cards)\./, "").replace(/[-.]/g, " ");
}

/** Lists the rules that a control overrides, which is easy to forget. */
export function Overrides({ rules, settings, source, labelOf = plainKey }: Omit<RulesProps, "onChange"> & { source: string }) {
  const changed = new Map(settings);
  const told = rules.flatMap(({ key, value }) =>
    value && changed.get(key)?.trim() ? `${labelOf(key)} is ${changed.get(key) ?? ""}, not ${value} ${source}` : [],
  );
  return told.length > 0 && <p class="overrides">Changed: {told.join("; ")}.</p>;
}

/** A control for each rule. Only those that differ from the model's own become settings. */
export function Rules({ rules, settings, onChange, labelOf = plainKey }: RulesProps) {
  const changed = new Map(settings);
  return (
    <div class="fields">
      {rules.map(({ key, value, help }) => {
        const now = changed.get(key) ?? value;
        const set = (text: string) => onChange(withSetting(settings, key, text === value ? undefined : text));
        const shared = { label: labelOf(key), help };
        const [no, yes] = /^[TF]/.test(value) ? ["False", "True"] : ["false", "true"];
        return (
          <div key={key} class={changed.has(key) ? "changed" : undefined}>
            {value === no || value === yes ? (
              <Switch {...shared} value={now === yes} onChange={(isOn) => set(isOn ? yes : no)} />
            ) : (
              <Field {...shared} value={now} placeholder={value} onChange={set} />
            )}
          </div>
        );
      })}
    </div>
  );
}
