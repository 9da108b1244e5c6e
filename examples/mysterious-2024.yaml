# The Mysterious Deck of the 2024 rules (SRD 5.2.1). A d100 roll replaces the
# draw: ten cards come up on 4 faces each, and the other twelve on 5.
name: Mysterious Deck (2024)
base: srd22
cards:
  Idiot: {copies: 0}
  Vizier: {copies: 0}
  Puzzle: {weight: 4, intelligence: -(1d4+1), extra: 1, tags: [bad]}
  Sage: {weight: 5, tags: [good], meaning: you may ask one question and learn its true answer}

  Donjon: {weight: 4}
  Euryale: {weight: 4}
  Flames: {weight: 4}
  Fool: {weight: 4, meaning: you have disadvantage for 72 hours}
  Rogue: {weight: 4}
  Ruin: {weight: 4}
  Skull: {weight: 4}
  Talons: {weight: 4}
  Void: {weight: 4}

  Balance: {weight: 5, tags: [], meaning: you may move 2 points between ability scores}  # optional, so not bad
  Comet: {weight: 5, meaning: you earn a reward if you fell a chosen foe in your next fight}
  Fates: {weight: 5}
  Gem: {weight: 5}
  Jester: {weight: 5}
  Key: {weight: 5}
  Knight: {weight: 5, meaning: you gain a knight as a follower}
  Moon: {weight: 5}
  Star: {weight: 5}
  Sun: {weight: 5, meaning: you gain a magic item and 10 temporary hit points each dawn}
  Throne: {weight: 5}
