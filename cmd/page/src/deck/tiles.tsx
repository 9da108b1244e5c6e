import type { Card } from "../engine/protocol";
import { withSetting, type Setup } from "../work/work";
import { editSetup } from "./setup";

const mostCopies = 20;

export function Tiles({ cards, setup }: { cards: Card[]; setup: Setup }) {
  const changed = new Map(setup.settings);
  const heaviest = Math.max(...cards.map(({ copies }) => Number(copies)));
  return (
    <ul class="tiles">
      {cards.map(({ name, words, key, copies: printed }) => {
        // A card of 2024 is a share of the d100, so one copy is as much as the book gives it.
        const weight = Number(printed) || heaviest;
        const copies = Number(changed.get(key) ?? printed) / weight;
        const step = (by: number) => {
          const value = String(Math.min(Math.max(copies + by, 0), mostCopies) * weight);
          editSetup({ settings: withSetting(setup.settings, key, value === printed ? undefined : value) });
        };
        return (
          <li key={key} class={copies === 0 ? "out" : changed.has(key) ? "changed" : undefined}>
            <h3>{name}</h3>
            <p>{words}</p>
            <div>
              <button aria-label={`Take out one ${name}`} aria-disabled={copies === 0} onClick={() => step(-1)}>
                −
              </button>
              <span aria-live="polite">{copies === 0 ? "out" : `×${copies}`}</span>
              <button aria-label={`Add one ${name}`} aria-disabled={copies >= mostCopies} onClick={() => step(1)}>
                +
              </button>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
