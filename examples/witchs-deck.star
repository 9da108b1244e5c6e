# The witch's deck, a home-made one in which a drawn card stays out.
DRAWS = 4  # cards drawn
CARDS = {
    "Purse": 5,  # 2d6 times 10 gold
    "Mirror": 2,  # doubles the next Purse
    "Charm": 2,  # wards off one Toad
    "Toad": 2,  # you become one, unless a Charm is spent
    "Cauldron": 1,  # adds two Toads to the deck
}

pile = dict(CARDS)
gold = 0
charms = 0
factor = 1
for _ in range(DRAWS):
    card = draw(pile)
    print(card)
    if card == "Purse":
        gold += factor * 10 * roll("2d6")
        factor = 1
    elif card == "Mirror":
        factor *= 2
    elif card == "Charm":
        charms += 1
    elif card == "Cauldron":
        pile["Toad"] += 2
    elif charms > 0:
        charms -= 1
    else:
        end("toad")
end("safe")
