import { Deeper } from "../controls";
import { flag } from "../engine/command";
import { typingMs, useCommand } from "../engine/job";
import type { Rule, Section } from "../engine/protocol";
import { Result } from "../result/result";
import { having, Sections } from "../result/sections";
import { plainKey, Rules } from "../rules";
import type { Setup } from "../work/work";
import { editSetup, hasChoices, isValue, settingsOf } from "./setup";

const labels = new Map([
  ["xp-worth", "An experience point"],
  ["item-worth", "A magic item"],
  ["wish-worth", "A wish, or the Fates"],
  ["trouble-cost", "Avoiding an enemy or a curse"],
  ["loss-cost", "Avoiding prison, the Void or death"],
  ["most-draws", "The most cards to consider"],
]);

/** The choice at hand, without the formula of the goal. */
export function counsel(sections: Section[]): Section[] {
  return having(sections, "options").map((section) => ({
    ...section,
    text: section.text.slice(0, 1),
    notes: ["Worth is in gold pieces, on average, by what the character values.", ...section.notes],
  }));
}

export function Advice({ setup, rules }: { setup: Setup; rules: Rule[] }) {
  const args = ["advise", setup.edition, ...flag("set", ...settingsOf(setup, "best"))];
  const job = useCommand(hasChoices(setup) ? { args } : undefined, typingMs);
  if (!hasChoices(setup)) {
    return (
      <p class="panel">The challenge leaves the character no choice, so there is nothing to advise. Choose the rules of 2014 or 2024.</p>
    );
  }
  const isLimit = ({ key }: Rule) => Number(key === "most-draws");
  const values = rules.filter(({ key }) => isValue(key)).toSorted((a, b) => isLimit(a) - isLimit(b));
  return (
    <>
      <section class="panel" aria-labelledby="values-title">
        <h2 id="values-title">What does the character value?</h2>
        <p class="note">Say what each is worth, in gold pieces. A character who is lost keeps nothing.</p>
        <Rules
          rules={values.map((rule) => ({ ...rule, help: "" }))}
          labelOf={(key) => labels.get(key) ?? plainKey(key)}
          settings={setup.settings}
          onChange={(settings) => editSetup({ settings })}
        />
      </section>
      <Result title="The advice" job={job}>
        {({ sections }) => (
          <>
            <Sections sections={[...counsel(sections), ...having(sections, "endings", "means")]} />
            <Deeper summary="What to do at each later choice">
              <Sections sections={having(sections, "strategy")} />
            </Deeper>
          </>
        )}
      </Result>
    </>
  );
}
