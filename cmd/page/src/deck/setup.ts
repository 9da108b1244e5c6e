// From the deck's controls to a command's arguments.
import { flag } from "../engine/command";
import { notify } from "../notices";
import { edit, work } from "../work/store";
import { spelt, type Settings, type Setup, type Work } from "../work/work";

export const editionNames = { "5e-2014": "2014", "5e-2024": "2024", challenge: "The challenge" } as const;

const onlyIn22 = ["Balance", "Comet", "Donjon", "Fates", "Fool", "Gem", "Idiot", "Talons", "Vizier"];

export function setupOf({ setups, edition }: Work): Setup {
  const untouched: Setup = { edition, size: "22", draws: edition === "challenge" ? null : 3, settings: [], run: [] };
  return setups.find((setup) => setup.edition === edition) ?? untouched;
}

export function editSetup(change: Partial<Setup>): void {
  edit((draft) => {
    draft.setups = [...draft.setups.filter(({ edition }) => edition !== draft.edition), { ...setupOf(draft), ...change }];
  });
}

/** Shows another setup, and offers the way back. */
export function replaceSetup(setup: Setup, notice: string): void {
  const { edition, setups } = work.value;
  edit((draft) => (draft.edition = setup.edition));
  editSetup(setup);
  notify(notice, { label: "Bring it back", act: () => edit((draft) => Object.assign(draft, { edition, setups })) });
}

/** The 5e decks are games, with choices; the challenge is a deck file. */
export const hasChoices = ({ edition }: Setup) => edition !== "challenge";

export const isCard = (key: string) => key.startsWith("cards.");

/** These rules only steer best play. */
export const isValue = (key: string) => /-(worth|cost)$|^most-draws$/.test(key);

/** Best play has no use for these. */
const isHabit = (key: string) => /^undo\.|-cards?$/.test(key);

export function sizeSettings(setup: Setup): Settings {
  if (setup.size === "22") return [];
  return hasChoices(setup) ? [["size", "13"]] : onlyIn22.map((card) => [`cards.${card}.copies`, "0"]);
}

/** The rules in force, but for the draws. */
export function settingsOf(setup: Setup, play: "habit" | "best", more: Settings = []): string[] {
  const isIdle = play === "best" ? isHabit : isValue;
  return spelt([...new Map([...sizeSettings(setup), ...setup.settings.filter(([key]) => !isIdle(key)), ...more])]);
}

export function modelArgs(setup: Setup): string[] {
  return [setup.edition, ...flag("draws", String(setup.draws ?? "")), ...flag("set", ...settingsOf(setup, "habit"))];
}

export const modelExtension = (setup: Setup) => (hasChoices(setup) ? ".star" : ".yaml");
