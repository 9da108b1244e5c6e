# The Code Golf challenge "Draw 'Til You Drop": draw until something stops you.
draws: unlimited
replacement: true
intelligence: 10
intelligence-floor: 3
intelligence-cap: none
wishes: 0
wish-cap: none
wish-expiry: 1/3
fates: 0
fates-cap: 1
countdown: 5
countdown-bonus: true
rescue-order: fates-first
late-wish: checked
cards:
  Balance: {tags: [bad]}
  Comet: {tags: [good]}
  Donjon: {ends: true, tags: [bad], meaning: imprisoned beyond reach}
  Euryale: {tags: [bad]}
  Fates: {fates: 1, tags: [good]}
  Flames: {threat: delayed, tags: [bad]}
  Fool: {extra: 1, discard: true, tags: [bad]}
  Gem: {tags: [good]}
  Idiot: {intelligence: -(1d4+1), extra: 1, tags: [bad]}
  Jester: {extra: 2, discard: true, tags: [good]}
  Key: {tags: [good]}
  Knight: {tags: [good]}
  Moon: {wishes: 1d3, tags: [good]}
  Rogue: {threat: delayed, tags: [bad]}
  Ruin: {tags: [bad]}
  Skull: {threat: instant, tags: [bad], meaning: killed by the avatar of death}
  Star: {intelligence: 2, tags: [good]}
  Sun: {tags: [good]}
  Talons: {ends: true, tags: [bad], meaning: "magic items lost, deck too"}
  Throne: {tags: [good]}
  Vizier: {tags: [good]}
  Void: {ends: true, tags: [bad], meaning: soul trapped far away}
