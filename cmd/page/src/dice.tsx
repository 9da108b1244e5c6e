import { Choice, Deeper, verbatim } from "./controls";
import { typingMs, useCommand } from "./engine/job";
import { Figure } from "./result/figure";
import { Result } from "./result/result";
import { Sections } from "./result/sections";
import { edit, work } from "./work/store";

/** In the order of the engine's charts. */
const charts = [
  ["equal", "Exactly (X)"],
  ["at-least", "At least (X+)"],
  ["at-most", "At most (X-)"],
] as const;

const notation = [
  ["2d6+3", "add up, with a bonus"],
  ["2d20kh1", "advantage: keep the highest"],
  ["4d6dl1", "drop the lowest"],
  ["2d6ro<=2", "reroll ones and twos, once"],
  ["d6!", "explode on a six"],
  ["5d10cs>=8", "count successes"],
  ["d20+5 >= 15", "1 if it hits, else 0"],
  ["max(d8, d6)", "the better of two"],
] as const;

export function Dice() {
  const { rolls, diceChart } = work.value;
  const typed = rolls.split("\n").flatMap((roll) => roll.trim() || []);
  const endOfFlags = typed.some((roll) => /^[-–—]/.test(roll)) ? ["--"] : [];
  const job = useCommand(typed.length > 0 ? { args: ["dice", ...endOfFlags, ...typed] } : undefined, typingMs);
  return (
    <div class="dice">
      <section class="panel" aria-label="Rolls">
        <div class="field">
          <label for="rolls">Rolls, one on each line</label>
          <textarea
            id="rolls"
            rows={4}
            value={rolls}
            onInput={({ currentTarget: { value } }) => edit((draft) => (draft.rolls = value))}
            {...verbatim}
          />
        </div>
        <Deeper summary="Rolls to try" opensFrom="60rem">
          <ul class="notation">
            {notation.map(([roll, words]) => (
              <li key={roll}>
                <button onClick={() => edit((draft) => (draft.rolls = [...typed, roll].join("\n")))}>{roll}</button> {words}
              </li>
            ))}
          </ul>
        </Deeper>
      </section>
      {typed.length === 0 ? (
        <p class="panel">Type a roll, such as 2d6+3.</p>
      ) : (
        <Result title="The chance of each total" job={job}>
          {({ sections }) => {
            const chart = sections.flatMap((section) => section.chart ?? [])[charts.findIndex(([name]) => name === diceChart)];
            const tables = sections.filter(({ table }) => table).map((section) => ({ ...section, chart: null }));
            return (
              <>
                <Choice label="Chart" options={charts} value={diceChart} onChange={(name) => edit((draft) => (draft.diceChart = name))} />
                {chart && <Figure chart={chart} />}
                <Sections sections={[...tables.slice(-1), ...tables.slice(0, -1)]} />
              </>
            );
          }}
        </Result>
      )}
    </div>
  );
}
