# The 22-card item as a table plays it: only losing the character ends the draws.
base: challenge
draws: 1
intelligence-floor: none
intelligence-cap: 24
fates-cap: none
cards:
  Flames: {threat: none}
  Rogue: {threat: none}
  Skull: {threat: none}
  Talons: {ends: false}
