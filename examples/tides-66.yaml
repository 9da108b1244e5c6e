# A deck of 66 cards for a campaign at sea. Most cards only have a story, and
# differ here by their tags; sixteen of them change the odds.
name: Deck of Tides
draws: 5
intelligence: 12
wish-expiry: 1/4
countdown: 3
cards:
  # Cards that end the voyage
  Abyss: {ends: true, tags: [bad], meaning: dragged below for good}
  Maroon: {ends: true, tags: [bad], meaning: left on an unknown shore}
  Kraken: {threat: instant, escape: 1/3, tags: [bad], meaning: crushed}
  Corsair: {threat: delayed, tags: [bad]}
  Mutiny: {threat: delayed, tags: [bad]}
  Revenant: {threat: delayed, tags: [bad]}

  # Cards that guard against them
  Albatross: {fates: 1, tags: [good]}
  Selkie: {fates: 1, tags: [good]}
  Bottle: {wishes: 1d2, tags: [good]}

  # Cards that work on the mind
  Almanac: {intelligence: 2, tags: [good]}
  Sextant: {intelligence: 2, tags: [good]}
  Siren: {intelligence: -2d4, tags: [bad]}
  Mirage: {intelligence: -2d4, tags: [bad]}

  # Cards that call for more cards
  Flood: {extra: 2, discard: true}
  Eddy: {extra: 1, discard: true}
  Swell: {extra: 1, discard: true}

  # Fair winds
  Anchor: {tags: [good]}
  Beacon: {tags: [good]}
  Bell: {tags: [good]}
  Compass: {tags: [good]}
  Dolphin: {tags: [good]}
  Figurehead: {tags: [good]}
  Harbour: {tags: [good]}
  Hearth: {tags: [good]}
  Keel: {tags: [good]}
  Lantern: {tags: [good]}
  Map: {tags: [good]}
  Net: {tags: [good]}
  Oar: {tags: [good]}
  Pearl: {tags: [good]}
  Pilot: {tags: [good]}
  Rope: {tags: [good]}
  Sail: {tags: [good]}
  Shoal: {tags: [good]}
  Spyglass: {tags: [good]}
  Tern: {tags: [good]}
  Tradewind: {tags: [good]}
  Treasure: {tags: [good]}

  # Foul weather
  Barnacle: {tags: [bad]}
  Bilge: {tags: [bad]}
  Brine: {tags: [bad]}
  Debt: {tags: [bad]}
  Doldrums: {tags: [bad]}
  Fog: {tags: [bad]}
  Gull: {tags: [bad]}
  Leak: {tags: [bad]}
  Rat: {tags: [bad]}
  Reef: {tags: [bad]}
  Rust: {tags: [bad]}
  Scurvy: {tags: [bad]}
  Squall: {tags: [bad]}
  Toll: {tags: [bad]}
  Undertow: {tags: [bad]}
  Weevil: {tags: [bad]}

  # Calm water
  Buoy: {}
  Cove: {}
  Current: {}
  Dawn: {}
  Driftwood: {}
  Dune: {}
  Ebb: {}
  Foam: {}
  Kelp: {}
  Shell: {}
  Tide: {}
  Wake: {}
