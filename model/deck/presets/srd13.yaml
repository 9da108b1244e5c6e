# The 13-card deck, which is the commoner find.
base: srd22
cards:
  Balance: {copies: 0}
  Comet: {copies: 0}
  Donjon: {copies: 0}
  Fates: {copies: 0}
  Fool: {copies: 0}
  Gem: {copies: 0}
  Idiot: {copies: 0}
  Talons: {copies: 0}
  Vizier: {copies: 0}
