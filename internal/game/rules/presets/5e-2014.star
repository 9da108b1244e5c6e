# The Deck of Many Things, by the 5e rules of 2014 (SRD 5.1)
#
# Names in capitals are rules: change them here, or with --set, as in --set draws=5.

DRAWS = 3  # the number of cards that you declare
SIZE = 22  # the deck has 22 cards, or 13

only_in_22 = 1 if SIZE == 22 else 0
CARDS = {  # the copies of each card
    "Balance": only_in_22,  # your alignment turns to its opposite
    "Comet": only_in_22,  # you gain a level if you win your next fight alone
    "Donjon": only_in_22,  # you are imprisoned beyond reach, and draw no more
    "Euryale": 1,  # you are cursed with -2 to saving throws
    "Fates": only_in_22,  # you can call on the Fates once to undo an event
    "Flames": 1,  # a devil becomes your enemy
    "Fool": only_in_22,  # you lose 10,000 XP, and draw one more; the card leaves the deck
    "Gem": only_in_22,  # you gain 50,000 gold pieces in jewels
    "Idiot": only_in_22,  # you lose 1d4+1 Intelligence, and may draw one more
    "Jester": 1,  # you gain 10,000 XP or draw two more; the card leaves the deck
    "Key": 1,  # you gain a rare magic weapon
    "Knight": 1,  # you gain a fighter of 4th level as a follower
    "Moon": 1,  # you gain 1d3 wishes
    "Rogue": 1,  # a non-player character becomes your enemy
    "Ruin": 1,  # you lose your wealth, but not your magic items
    "Skull": 1,  # you fight an avatar of death alone, and die if you lose
    "Star": 1,  # you gain 2 points in one ability score
    "Sun": 1,  # you gain 50,000 XP and a wondrous item
    "Talons": only_in_22,  # you lose all your magic items
    "Throne": 1,  # you gain a keep, once you clear it of monsters
    "Vizier": only_in_22,  # you may ask one question and learn its true answer
    "Void": 1,  # your soul is trapped far away, and you draw no more
}

# The character. Ruin and Talons take what they start with too.
BEAT_AVATAR = 1 / 2  # the chance to win the Skull's fight
STARTING_GOLD = 0  # the gold that you start with
STARTING_ITEMS = 0  # the magic items that you start with
STARTING_INTELLIGENCE = 10  # the Idiot never takes it below 1
FOOL_XP = 10000  # the XP that the Fool takes, which should not cost a level

# The player, and their habits.
PLAY = "habit"  # "habit" declares DRAWS and follows the habits; "best" plays for MAXIMIZE
JESTER_CARDS = False  # do you take the Jester's two cards, and not the XP?
IDIOT_CARD = False  # do you take the card that the Idiot offers?
IDIOT_LIMIT = 2  # the most cards ever taken from the Idiot
UNDO = {  # the cards on which you spend the Fates
    "Donjon": True, "Void": True, "Skull": True, "Ruin": False, "Talons": False,
    "Flames": False, "Rogue": False, "Euryale": False, "Idiot": False, "Fool": False, "Balance": False,
}

# Best play. Boons, alignment and ability scores count for nothing.
MOST_DRAWS = 5  # the most cards that you may declare
XP_WORTH = 1  # the worth in gold of one experience point
ITEM_WORTH = 10000  # the worth in gold of a magic item
WISH_WORTH = 25000  # the worth in gold of a wish, and of the Fates unspent
TROUBLE_COST = 10000  # the cost in gold of an enemy or a curse
LOSS_COST = 40000  # the cost in gold of being imprisoned, trapped or slain, beside all gains
MAXIMIZE = (  # what best play makes as large as it can, on average
    "safe * (gold + XP_WORTH * xp + ITEM_WORTH * items + WISH_WORTH * (wishes + fates))" +
    " - TROUBLE_COST * (enemies + curses) - LOSS_COST * (1 - safe)"
)

# Assumed, where the text leaves it to the table:
# - The Fates undo a later card as it is drawn, and the Skull before its fight. An undone card
#   counts as drawn, does nothing and stays in the deck.
# - No wish is cast during the drawing, and enemies strike only after it.
# - Nobody helps against the avatar, and a slain character draws no more.
# - Each Euryale is one more curse. The Star raises a score other than Intelligence, with room below 24.
# - Comet, Knight, Throne and Vizier are one boon each, and Ruin takes no boon away.
# - The figures of a lost character are those at the moment of the loss.

if SIZE not in (13, 22):
    fail("SIZE is 22 or 13")
if PLAY not in ("habit", "best"):
    fail('PLAY is "habit" or "best"')
if type(DRAWS) != "int" or DRAWS < 0:
    fail("DRAWS is a whole number, 0 or more")

def takes(offer, otherwise, habit):
    if PLAY == "habit":
        return habit
    return choose(otherwise, offer) == offer

# What there is to ask about.
cards = 0
xp = 0
gold = STARTING_GOLD
items = STARTING_ITEMS
wishes = 0
boons = 0
ability_gain = 0
enemies = 0
curses = 0
fates = 0  # held, and not yet spent
intelligence = STARTING_INTELLIGENCE
alignment_reversed = False

# What Ruin and Talons would take. With these kept apart, gold and items are tallies.
purse = STARTING_GOLD
carried = STARTING_ITEMS

pile = dict(CARDS)
idiot_cards = 0
left = DRAWS
if PLAY == "best":
    left = choose(range(MOST_DRAWS + 1))  # Declare N cards
    print("declares", left)
while left > 0:
    left -= 1
    cards += 1
    card = pick(pile)
    print(card)
    if fates > 0 and card in UNDO and takes("undo", "accept", UNDO[card]):
        print("undone")
        fates -= 1
    elif card == "Donjon":
        end("donjon")  # imprisoned beyond reach
    elif card == "Void":
        end("void")  # soul trapped far away
    elif card == "Skull":
        if not chance(BEAT_AVATAR):
            print("lost")
            end("slain")  # killed by the avatar of death
        print("won")
    elif card == "Sun":
        xp += 50000
        items += 1
        carried += 1
    elif card == "Key":
        items += 1
        carried += 1
    elif card == "Talons":
        items -= carried
        carried = 0
    elif card == "Gem":
        gold += 50000
        purse += 50000
    elif card == "Ruin":
        gold -= purse
        purse = 0
    elif card == "Moon":
        rolled = roll("1d3")
        print("rolled", rolled)
        wishes += rolled
    elif card == "Fates":
        fates += 1
    elif card == "Star":
        ability_gain += 2
    elif card in ("Comet", "Knight", "Throne", "Vizier"):
        boons += 1
    elif card in ("Flames", "Rogue"):
        enemies += 1
    elif card == "Euryale":
        curses += 1
    elif card == "Balance":
        alignment_reversed = not alignment_reversed
    elif card == "Fool":
        pile[card] -= 1
        xp -= FOOL_XP
        left += 1
    elif card == "Jester":
        pile[card] -= 1
        if takes("two cards", "experience", JESTER_CARDS):
            print("two more")
            left += 2
        else:
            xp += 10000
    elif card == "Idiot":
        rolled = roll("1d4+1")
        print("rolled", rolled)
        intelligence = max(1, intelligence - rolled)
        if idiot_cards < IDIOT_LIMIT and takes("one more", "decline", IDIOT_CARD):
            print("one more")
            idiot_cards += 1
            left += 1
end("safe")  # alive and free
