import { useCommand } from "../engine/job";
import { Result } from "../result/result";
import { plainKey } from "../rules";
import { edit, work } from "../work/store";
import { pinNames, type Setup, type Work } from "../work/work";
import { editionNames, editSetup, hasChoices, isCard, isValue, modelArgs, modelExtension } from "./setup";

const isPinned = (pins: Work["pins"], setup: Setup) => pins.some((pin) => modelArgs(pin.setup).join() === modelArgs(setup).join());

export function PinButton({ setup }: { setup: Setup }) {
  const { pins } = work.value;
  const name = pinNames.find((free) => !pins.some((pin) => pin.name === free));
  const refusal = isPinned(pins, setup) ? "Pinned" : !name && `${pins.length} are pinned`;
  const pin = () =>
    edit((draft) => {
      if (!name || refusal) return;
      draft.pins.push({ name, setup: { ...setup, run: [] } });
      draft.deckView = "pins";
    });
  return (
    <button aria-disabled={Boolean(refusal)} onClick={pin}>
      {refusal || "Pin this variant"}
    </button>
  );
}

function described({ edition, size, draws, settings }: Setup): string {
  const changes = settings
    .filter(([key]) => !isValue(key))
    .map(([key, value]) => {
      const name = plainKey(key).replace(/ copies$/, "");
      if (!isCard(key)) return `${name} ${value}`;
      return value === "0" ? `no ${name}` : edition === "5e-2024" ? `${name} on ${value} faces` : `${name} ×${value}`;
    });
  const drawn = draws === null ? "drawn to the end" : `${draws} ${draws === 1 ? "draw" : "draws"}`;
  return [editionNames[edition], `${size} cards`, drawn, ...changes].join(", ");
}

export function Pins({ setup }: { setup: Setup }) {
  const { pins } = work.value;
  const columns = isPinned(pins, setup) ? pins : [...pins, { name: "Now", setup }];
  const inputs = columns.map(({ name, setup }) => ({
    file: name + modelExtension(setup),
    args: ["show", ...modelArgs(setup), ...(hasChoices(setup) ? [] : ["--set", `name=${name}`])],
  }));
  const job = useCommand(columns.length > 1 ? { args: ["compare", ...inputs.map(({ file }) => file)], inputs } : undefined);
  const bringBack = (pinned: Setup) => {
    edit((draft) => (draft.edition = pinned.edition));
    editSetup(pinned);
  };
  return (
    <>
      <section class="panel" aria-label="Pinned variants">
        <ul class="pins">
          {columns.map(({ name, setup }) => (
            <li key={name}>
              <strong>{name}</strong>
              <span>{described(setup)}</span>
              {name !== "Now" && (
                <span class="buttons">
                  <button aria-label={`Use ${name}`} onClick={() => bringBack(setup)}>
                    Use
                  </button>
                  <button
                    aria-label={`Unpin ${name}`}
                    onClick={() => edit((draft) => (draft.pins = draft.pins.filter((pin) => pin.name !== name)))}
                  >
                    Unpin
                  </button>
                </span>
              )}
            </li>
          ))}
        </ul>
        {columns.length < 2 && (
          <p class="note">
            {pins.length === 0 ? "Pin this variant, then change" : "Now change"} the cards, the draws or the rules, to see the two side by
            side.
          </p>
        )}
      </section>
      {columns.length > 1 && <Result title="Side by side" job={job} />}
    </>
  );
}
