import { useRef } from "preact/hooks";
import { flag } from "../engine/command";
import { fresh, useCommand, useDescription } from "../engine/job";
import type { Card } from "../engine/protocol";
import { Result } from "../result/result";
import { having, Sections } from "../result/sections";
import { Status } from "../result/status";
import { inPageWords } from "../result/words";
import type { Settings, Setup } from "../work/work";
import { counsel } from "./advice";
import { editSetup, hasChoices, settingsOf } from "./setup";

/** How a run under way is put to the engine. A game is played at its best, and its first line declares the draws. */
function runOf(setup: Setup): { set: string[]; lines: string[] } {
  const draws = String(setup.draws ?? "");
  if (!hasChoices(setup)) return { set: settingsOf(setup, "habit", [["draws", draws]]), lines: setup.run };
  const best: Settings = [
    ["play", "best"],
    ["most-draws", draws],
  ];
  return { set: settingsOf(setup, "best", best), lines: [`declares ${draws}`, ...setup.run] };
}

export function AtTheTable({ setup, cards }: { setup: Setup; cards: Card[] }) {
  const { set, lines } = runOf(setup);
  const prompt = useDescription({ model: setup.edition, set, run: lines });
  const { description: ahead, fault } = fresh(prompt) ?? {};
  const { next = [], readings = [] } = prompt.value?.description ?? {};
  const isOver = ahead?.next.length === 0;
  const [model, trace] = [[setup.edition, ...flag("set", ...set)], lines.join(", ")];
  // A deck has no odds after its last card, but can tell the run.
  const isTold = isOver && !hasChoices(setup);
  const args = isTold ? ["explain", ...model, trace] : [hasChoices(setup) ? "advise" : "solve", ...model, ...flag("after", trace)];
  const odds = useCommand(ahead && { args });
  const events = next.filter((line) => !cards.some(({ name }) => name === line));
  const hand = useRef<HTMLDivElement>(null);
  // Taps may come faster than the engine says what can follow; it then judges them together.
  const canDraw = (name: string) => !fault && (!ahead || next.includes(name));
  function answer(run: string[]) {
    if (ahead) editSetup({ run });
    hand.current?.focus({ preventScroll: true }); // the button is about to go
  }
  return (
    <>
      <section class="panel table" aria-labelledby="table-title" data-state={prompt.state}>
        <header>
          <h2 id="table-title">{isOver ? "The drawing is over" : "Tap each card as it is drawn"}</h2>
        </header>
        {/* All that changes size is below the cards, so that they never move under a finger. */}
        <div class="hand" ref={hand} tabIndex={-1} role="group" aria-label="The card drawn">
          {cards.map(({ name, words }) => (
            <button
              key={name}
              title={words}
              aria-disabled={!canDraw(name)}
              onClick={() => canDraw(name) && editSetup({ run: [...setup.run, name] })}
            >
              {name}
            </button>
          ))}
        </div>
        {events.length + readings.length > 0 && (
          <div class="buttons events" role="group" aria-label="What happened">
            <strong>And then?</strong>
            {events.map((line) => (
              <button class="primary" key={line} onClick={() => answer([...setup.run, line])}>
                {line}
              </button>
            ))}
            {readings.map(({ line, words }) => (
              <button class="primary" key={line} onClick={() => answer(setup.run.with(-1, line))}>
                {words}
              </button>
            ))}
          </div>
        )}
        <div class="row">
          <ol class="drawn" aria-label="So far">
            {setup.run.map((line, i) => (
              <li key={i}>{line}</li>
            ))}
          </ol>
          <span class="buttons">
            <button aria-disabled={setup.run.length === 0} onClick={() => editSetup({ run: setup.run.slice(0, -1) })}>
              Undo last tap
            </button>
            <button aria-disabled={setup.run.length === 0} onClick={() => editSetup({ run: [] })}>
              Start over
            </button>
          </span>
        </div>
        {fault && (
          <div class="fault" role="alert">
            <p>These cards do not fit the deck, or a roll or choice between them is missing. Undo some, or start over.</p>
            <pre>{inPageWords(fault.message)}</pre>
          </div>
        )}
        <Status job={{ ...prompt, value: undefined }} />
      </section>
      {!fault && (prompt.state === "done" || prompt.state === "working") && (
        <Result title={isOver ? "How it ended" : "The odds from here"} job={odds}>
          {({ sections }) => (
            <Sections
              sections={isTold ? sections : [...counsel(sections), ...having(sections, "endings", hasChoices(setup) ? "means" : "")]}
            />
          )}
        </Result>
      )}
    </>
  );
}
