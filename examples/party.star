# A party at one Deck of Many Things: how many are lost?
PARTY = 4  # characters, who draw in turn
DRAWS = 2  # cards that each declares
BEAT_AVATAR = 1 / 2  # the chance to win the Skull's fight
CARDS = {"Donjon": 1, "Void": 1, "Skull": 1, "Fates": 1, "Fool": 1, "Other": 17}

pile = dict(CARDS)
lost = 0
fates = 0  # whoever holds the Fates spends them on any friend
for _ in range(PARTY):
    left = DRAWS
    while left > 0:
        left -= 1
        card = pick(pile)
        if card == "Fates":
            fates += 1
        elif card == "Fool":  # forces one more card, and is gone for everyone
            pile[card] -= 1
            left += 1
        elif card != "Other" and fates > 0:
            fates -= 1
        elif card in ("Donjon", "Void") or card == "Skull" and not chance(BEAT_AVATAR):
            lost += 1
            break
end("unharmed" if lost == 0 else "wiped-out" if lost == PARTY else "bereaved")
