import { Deeper } from "../controls";
import type { Kind } from "./kinds";

interface Guide {
  title: string;
  about: string;
  entries: [code: string, words: string][];
}

const game: Guide = {
  title: "games",
  about: "Write one play of your game, in a small Python. Every way that it can go is followed, so nothing is sampled.",
  entries: [
    ['roll("2d6+1")', "the total of a roll"],
    ['rolls("d6", 3)', "a list of rolls, highest first"],
    ["chance(1 / 3)", "True with that chance"],
    ['pick(["a", "b"])', "one of a list, or a key of a dict by its weight"],
    ["draw(pile)", "the same, and it leaves the pile"],
    ['choose("fight", "flee")', "the player's choice, which Advice makes"],
    ['end("won")', "ends the play; a comment after it says what that means"],
    ["GOAL = 10", "a name in capitals is a rule, and gets a control"],
    ["gold += 5", "what is only added to gets its average shown"],
    ['MAXIMIZE = "won"', "what the player's choices aim at"],
    ["print(card)", "a line of the trace that a simulator is judged by"],
    ["if, while, for, def", "as in Python, without import or recursion"],
  ],
};

const deck: Guide = {
  title: "decks",
  about: "A character draws until the declared draws run out or a card ends it. The file is YAML: settings, and then the cards.",
  entries: [
    ["base: challenge", "start from a preset: challenge, srd22 or srd13"],
    ["draws: 3", "or unlimited"],
    ["replacement: false", "a drawn card stays out"],
    ["cards:", "and under it, indented, a line for each card"],
    ["Void: {copies: 0}", "takes a card out"],
    ["Pit: {ends: true}", "ends the run, under the card's name"],
    ["Imp: {threat: delayed}", "starts the countdown; instant kills at once"],
    ["Moon: {wishes: 1d3}", "also intelligence, fates and extra"],
    ["Gem: {tags: [good]}", "for questions such as count(good) >= 2"],
  ],
};

const duel: Guide = {
  title: "duels",
  about: "Two sides fight by the rules of AD&D 2nd edition. A d20 hits if it shows at least THAC0 less the armour class.",
  entries: [
    ["kind: duel", "the first line"],
    ["sides:", "and under it, indented, two names"],
    ["Orc: {hp: 1d8, ac: 6}", "also thac0, damage and attacks"],
    ["class: fighter", "with a level, gives a side its numbers"],
    ["initiative: random", "or listed, or simultaneous"],
  ],
};

const prism: Guide = {
  title: "PRISM models",
  about: "Discrete-time Markov chains and MDPs, in the language of the PRISM model checker. Questions are PRISM properties.",
  entries: [
    ["dtmc", "or mdp, on the first line"],
    ["const int N;", "a constant with no value gets a control"],
    ["module m … endmodule", "holds variables and commands"],
    ["x : [0..N] init 0;", "a variable"],
    ["[] x<N -> 0.5:(x'=x+1) + 0.5:(x'=0);", "a guard, and each update with its chance"],
    ['label "won" = x=N;', "names an ending"],
    ['P=? [ F "won" ]', "a question"],
  ],
};

const matrix: Guide = {
  title: "matrices",
  about:
    "Each row is a state, and gives the chances of the next one. Runs start in the first. Cells may be split by tabs, commas or semicolons.",
  entries: [
    [",Sun,Rain", "the first line names the states"],
    ["Sun,0.9,0.1", "a row sums to 1; 90% and 9/10 do too"],
    ["from,to,probability", "or a list of steps, under this header"],
  ],
};

const explicit: Guide = {
  title: "explicit chains",
  about:
    "The files that PRISM (.tra) and Storm (.drn) export. Open a .lab, .sta or .srew file of the same name too, and it is read with it.",
  entries: [
    ["3 5", "the first line of a .tra: states and transitions"],
    ["0 1 0.5", "from, to, and the chance"],
  ],
};

export function Guide({ kind, text }: { kind: Kind; text: string }) {
  const guides = { game, prism, matrix, explicit, companion: prism, rules: /^\W*sides\b/m.test(text) ? duel : deck };
  const { title, about, entries } = guides[kind];
  return (
    <aside class="panel guide" aria-label="Guide">
      <Deeper summary={`A short guide to ${title}`} opensFrom="80rem">
        <p>{about}</p>
        <dl>
          {entries.map(([code, words]) => (
            <div key={code}>
              <dt>
                <code>{code}</code>
              </dt>
              <dd>{words}</dd>
            </div>
          ))}
        </dl>
      </Deeper>
    </aside>
  );
}
