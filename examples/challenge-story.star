# The challenge's deck, told in sentences that show none of the dice.
INTELLIGENCE = 10  # the starting score
INTELLIGENCE_FLOOR = 3  # at or below it the run ends
IDIOT_LOSS = "1d4+1"  # the Intelligence that the Idiot takes
MOON_WISHES = "1d3"  # the wishes that the Moon grants
WISH_EXPIRY = 1 / 3  # the chance that a wish is the last one ever
COUNTDOWN = 5  # cards drawn after Flames or Rogue before the enemy kills
EXTRA = {"Idiot": 1, "Fool": 1, "Jester": 2}  # extra draws, which put off the enemy
CARDS = {  # copies of each card
    "Balance": 1, "Comet": 1, "Donjon": 1, "Euryale": 1, "Fates": 1, "Flames": 1, "Fool": 1, "Gem": 1,
    "Idiot": 1, "Jester": 1, "Key": 1, "Knight": 1, "Moon": 1, "Rogue": 1, "Ruin": 1, "Skull": 1,
    "Star": 1, "Sun": 1, "Talons": 1, "Throne": 1, "Vizier": 1, "Void": 1,
}

pile = dict(CARDS)
intelligence = INTELLIGENCE
wishes = 0  # only those that can be used
expired = False
fates = False
countdown = 0
cards = 0

def finish(ending, words):
    print("The end: you are %s." % words)
    end(ending)

while True:
    card = pick(pile)
    cards += 1
    print("You draw the %s." % card)
    if card == "Donjon":
        finish("donjon", "imprisoned")
    elif card == "Talons":
        finish("talons", "robbed of the deck")
    elif card == "Void":
        finish("void", "without a soul")
    elif card in ("Fool", "Jester"):
        pile[card] -= 1
        print("The card vanishes.")
    elif card == "Star":
        intelligence += 2
        print("Your mind sharpens.")
    elif card == "Idiot":
        intelligence -= roll(IDIOT_LOSS)
        print("Your mind dulls.")
        if intelligence <= INTELLIGENCE_FLOOR:
            finish("witless", "witless")
    elif card == "Moon":
        if not expired:
            wishes += roll(MOON_WISHES)
        print("You are granted wishes.")
    elif card == "Fates":
        fates = True

    if countdown > 0 or card in ("Skull", "Flames", "Rogue"):
        if fates:
            fates, countdown = False, 0
            print("The Fates save you.")
        elif wishes > 0:
            expired, countdown = chance(WISH_EXPIRY), 0
            wishes = 0 if expired else wishes - 1
            print("A wish saves you.")
        elif card == "Skull":
            finish("skull", "killed by the avatar of death")
        elif countdown == 0:
            countdown = COUNTDOWN
            print("An enemy hunts you.")
        else:
            countdown += EXTRA.get(card, 0) - 1
            if countdown == 0:
                finish("slain", "slain by your enemy")
