import { addFile, type ModelFile, type Work } from "../work/work";
import { firstTask } from "./kinds";

type Example = { name: string; words: string; beside?: string } & Partial<ModelFile>;

export const examples: [group: string, Example[]][] = [
  [
    "Games",
    [
      { name: "witchs-deck.star", words: "The witch's deck, a home-made one" },
      { name: "first-blood.star", words: "First blood: the smallest game" },
      { name: "delve.star", words: "Delve: when to leave a dungeon", task: "advice" },
      { name: "ogre.star", words: "A paladin against an ogre" },
      { name: "party.star", words: "A party at one deck", questions: [{ kind: "by", text: "lost" }] },
      { name: "abilities.star", words: "Rolled ability scores" },
      { name: "risk.star", words: "A battle in Risk" },
      { name: "goose.star", words: "The Game of the Goose" },
      { name: "challenge-story.star", words: "The challenge, told in sentences" },
      { name: "challenge-status.star", words: "The challenge, with a status line" },
    ],
  ],
  [
    "Decks",
    [
      { name: "softened.yaml", words: "A kinder deck" },
      { name: "mysterious-2024.yaml", words: "A deck with weights" },
      { name: "tides-66.yaml", words: "66 cards for a campaign at sea" },
    ],
  ],
  [
    "AD&D duels",
    [
      { name: "fighter-gnoll.yaml", words: "A fighter and a gnoll" },
      { name: "mage-fighter.yaml", words: "A mage and a fighter" },
    ],
  ],
  [
    "Markov chains",
    [
      { name: "weather.csv", words: "The weather, as a matrix" },
      { name: "ratings.csv", words: "Credit ratings, from a spreadsheet" },
      { name: "two-fates.csv", words: "A list of transitions" },
      { name: "urn.mtx", words: "An urn, in Matrix Market" },
      {
        name: "ruin.pm",
        words: "Gambler's ruin, in PRISM",
        beside: "ruin.props",
        settings: [
          ["GOAL", "10"],
          ["p", "0.4"],
        ],
      },
      { name: "stakes.nm", words: "A gambler's choices, in PRISM", questions: [{ kind: "query", text: 'Pmax=? [ F "rich" ]' }] },
      { name: "weather.tra", words: "The weather, in PRISM's explicit files", beside: "weather.lab" },
    ],
  ],
];

export function openExample(draft: Work, wanted: string): void {
  const example = examples.flatMap(([, group]) => group).find(({ name }) => name === wanted);
  if (!example) return;
  draft.openFile = addFile(draft, { task: firstTask(wanted), ...example, text: EXAMPLES[wanted] ?? "" });
  if (example.beside) addFile(draft, { name: example.beside, text: EXAMPLES[example.beside] ?? "" });
}
