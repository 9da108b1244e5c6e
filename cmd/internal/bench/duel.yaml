kind: duel
initiative: listed
sides:
  A: {hp: 20, thac0: 15, ac: 5, damage: 1d8+2}
  B: {hp: 20, thac0: 15, ac: 5, damage: 1d8+2}
