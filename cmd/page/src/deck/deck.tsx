import { Choice, Deeper } from "../controls";
import { useCommand, useDescription } from "../engine/job";
import { DownloadButton } from "../result/download-button";
import { Handout } from "../result/handout";
import { Status } from "../result/status";
import { Overrides, plainKey, Rules } from "../rules";
import { edit, work } from "../work/store";
import { editions, mostDraws, spelt, type Setup } from "../work/work";
import { Advice } from "./advice";
import { AtTheTable } from "./at-the-table";
import { Glance, Odds } from "./odds";
import { PinButton, Pins } from "./pins";
import {
  editionNames,
  editSetup,
  hasChoices,
  isCard,
  isValue,
  modelArgs,
  modelExtension,
  replaceSetup,
  setupOf,
  sizeSettings,
} from "./setup";
import { Tiles } from "./tiles";

const views = [
  ["odds", "Odds"],
  ["advice", "Advice"],
  ["pins", "Compare"],
  ["table", "At the table"],
  ["handout", "Handout"],
] as const;

const aboutEditions = {
  "5e-2014": "The Deck of Many Things, by the rules of 2014.",
  "5e-2024": "The Mysterious Deck, by the rules of 2024.",
  challenge: "“Draw 'Til You Drop”: enemies close in while you draw, and only a wish or the Fates can save you.",
};

/** These have controls of their own, or are the page's to set. */
const reserved = ["draws", "size", "play", "maximize"];

const isHouseRule = (key: string) => !isCard(key) && !isValue(key) && !reserved.includes(key);

const houseLabel = (key: string) => plainKey(key).replace(/^undo /, "spend the Fates on ");

export function Deck() {
  const setup = setupOf(work.value);
  return (
    <div class="deck">
      <Controls setup={setup} />
      <Edition key={setup.edition} setup={setup} />
    </div>
  );
}

function Edition({ setup }: { setup: Setup }) {
  const { deckView } = work.value;
  const odds = useCommand(deckView === "odds" ? { args: ["solve", ...modelArgs(setup)] } : undefined);
  const size = spelt(sizeSettings(setup));
  const printed = useDescription({ model: setup.edition, set: size });
  const { rules = [], cards: asPrinted = [] } = printed.value?.description ?? {};
  // What a card does may depend on the house rules.
  const house = spelt(setup.settings.filter(([key]) => isHouseRule(key)));
  const housed = useDescription(house.length > 0 ? { model: setup.edition, set: [...size, ...house] } : undefined);
  const told = house.length > 0 ? housed.value?.description?.cards : undefined;
  const cards = asPrinted.map((card) => ({ ...card, words: told?.find(({ key }) => key === card.key)?.words ?? card.words }));
  const houseRules = rules.filter(({ key }) => isHouseRule(key));
  return (
    <>
      <div class="shown">
        <Choice look="tabs" label="Show" options={views} value={deckView} onChange={(view) => edit((draft) => (draft.deckView = view))} />
        {deckView === "odds" && <Odds setup={setup} job={odds} />}
        {deckView === "advice" && <Advice setup={setup} rules={rules} />}
        {deckView === "pins" && <Pins setup={setup} />}
        {deckView === "table" && <AtTheTable setup={setup} cards={cards} />}
        {deckView === "handout" && <Handout model={{ args: modelArgs(setup) }} />}
      </div>
      <section class="cards" aria-labelledby="cards-title">
        <header>
          <h2 id="cards-title">The cards</h2>
          <Status job={{ ...printed, value: undefined }} />
          <button
            disabled={setup.settings.length === 0}
            onClick={() => replaceSetup({ ...setup, settings: [] }, "The deck that you had is put away.")}
          >
            Undo all changes
          </button>
        </header>
        <Tiles cards={cards} setup={setup} />
        <Overrides rules={houseRules} labelOf={houseLabel} settings={setup.settings} source="as usual" />
        <Deeper summary="House rules">
          <Rules rules={houseRules} labelOf={houseLabel} settings={setup.settings} onChange={(settings) => editSetup({ settings })} />
        </Deeper>
        <div class="buttons">
          <DownloadButton
            label="Download this deck as a file"
            name={`deck${modelExtension(setup)}`}
            command={{ args: ["show", ...modelArgs(setup)] }}
            format="table"
          />
        </div>
        {deckView === "odds" && <Glance job={odds} />}
      </section>
    </>
  );
}

function Controls({ setup }: { setup: Setup }) {
  const endless = mostDraws + 1;
  const draws = setup.draws === null ? "until something stops you" : String(setup.draws);
  return (
    <section class="panel setup" aria-label="The deck">
      <div class="row">
        <Choice
          label="Rules"
          options={editions.map((edition) => [edition, editionNames[edition]])}
          value={setup.edition}
          onChange={(edition) => edit((draft) => (draft.edition = edition))}
        />
        <Choice
          label="Cards"
          options={[
            ["22", "22"],
            ["13", "13"],
          ]}
          value={setup.size}
          onChange={(size) => editSetup({ size, settings: setup.settings.filter(([key]) => !isCard(key)) })}
        />
      </div>
      <p class="note">{aboutEditions[setup.edition]}</p>
      <div class="row slider">
        <div class="field">
          <label for="draws">
            Draws declared: <strong>{draws}</strong>
          </label>
          <input
            id="draws"
            type="range"
            min={1}
            max={hasChoices(setup) ? mostDraws : endless}
            value={setup.draws ?? endless}
            aria-valuetext={draws}
            onInput={({ currentTarget: { valueAsNumber } }) => editSetup({ draws: valueAsNumber === endless ? null : valueAsNumber })}
          />
        </div>
        <PinButton setup={setup} />
      </div>
    </section>
  );
}
