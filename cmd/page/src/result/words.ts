// The engine speaks of flags, and the page has controls in their place.
const pageWords: [RegExp, string][] = [
  [/--set (\S+?)=/g, "$1 = "],
  [/with --const \S+/g, "under Rules"],
  [/--normalize/g, "“The cells are counts”"],
  [/--transpose/g, "“Read columns as rows”"],
  [/give one as in --maximize (".*?") or --minimize/g, "give one under Advice, such as $1"],
  [/--m(ax|in)imize/g, "the goal"],
  [/--from or --after/g, "“Start in mid-game”, under Your own"],
  [/--(query|mean|by)\b/g, "the question"],
  [/--vary/g, "the sweep"],
  [/--(seed|steps|runs|after|from)\b/g, "$1"],
  [/ \(--max-\w+\)/g, ""],
  [/^the trace leaves out some marks/, "some rolls have not been entered"],
  // A line of a preset means nothing to someone who has only seen its cards.
  [/^5e-20\d\d:\d+:\d+: (?:the game fails: )?(.*)[^]*/, "$1"],
];

export function inPageWords(message: string): string {
  return pageWords.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
}

/** Turns "expected ability_gain" into "ability gain". */
export function meanName(heading: string): string {
  return heading.replace(/^expected /i, "").replaceAll("_", " ");
}
