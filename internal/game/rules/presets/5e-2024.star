# The Mysterious Deck, by the 5e rules of 2024 (SRD 5.2.1)
#
# Names in capitals are rules: change them here, or with --set, as in --set draws=5.

DRAWS = 3  # the number of cards that you declare
SIZE = 22  # the deck has 22 cards, or 13

def weight(in_22, in_13):
    return in_22 if SIZE == 22 else in_13

CARDS = {  # how many of a d100's faces give each card, in the deck of 22 and in that of 13
    "Balance": weight(5, 0),  # you may move 2 points from one ability score to another
    "Comet": weight(5, 0),  # you earn a reward if you fell a chosen foe in your next fight
    "Donjon": weight(4, 0),  # you are imprisoned beyond reach, and draw no more
    "Euryale": weight(4, 8),  # you are cursed with -2 to saving throws
    "Fates": weight(5, 0),  # you can call on the Fates once to undo an event
    "Flames": weight(4, 8),  # a devil becomes your enemy
    "Fool": weight(4, 0),  # you have 72 hours of disadvantage and draw one more; it leaves the deck
    "Gem": weight(5, 0),  # you gain 50,000 gold pieces in valuables
    "Jester": weight(5, 8),  # you take 72 hours of advantage or draw two more; it leaves the deck
    "Key": weight(5, 8),  # you gain a rare magic weapon
    "Knight": weight(5, 8),  # you gain a knight as a follower
    "Moon": weight(5, 8),  # you gain 1d3 wishes
    "Puzzle": weight(4, 0),  # you lose 1d4+1 Intelligence or Wisdom, and may draw one more
    "Rogue": weight(4, 8),  # a non-player character becomes your enemy
    "Ruin": weight(4, 8),  # you lose your wealth, but not your magic items
    "Sage": weight(5, 0),  # you may ask one question and learn its true answer
    "Skull": weight(4, 8),  # you fight an avatar of death alone, and die if you lose
    "Star": weight(5, 8),  # you gain 2 points in one ability score
    "Sun": weight(5, 8),  # you gain a magic item, and 10 temporary hit points each dawn
    "Talons": weight(4, 0),  # you lose all your magic items
    "Throne": weight(5, 8),  # you gain a keep, once you clear it of monsters
    "Void": weight(4, 4),  # your soul is trapped far away, and you draw no more
}

# The character. Ruin and Talons take what they start with too.
BEAT_AVATAR = 1 / 2  # the chance to win the Skull's fight
STARTING_GOLD = 0  # the gold that you start with
STARTING_ITEMS = 0  # the magic items that you start with
STARTING_INTELLIGENCE = 10  # the Puzzle never takes it below 1

# The player, and their habits.
PLAY = "habit"  # "habit" declares DRAWS and follows the habits; "best" plays for MAXIMIZE
JESTER_CARDS = False  # do you take the Jester's two cards, and not the advantage?
PUZZLE_CARD = False  # do you take the card that the Puzzle offers?
PUZZLE_LIMIT = 2  # the most cards ever taken from the Puzzle
UNDO = {  # the cards on which you spend the Fates
    "Donjon": True, "Void": True, "Skull": True, "Ruin": False, "Talons": False,
    "Flames": False, "Rogue": False, "Euryale": False, "Puzzle": False, "Fool": False,
}

# Best play. Boons, advantage and ability scores count for nothing.
MOST_DRAWS = 5  # the most cards that you may declare
ITEM_WORTH = 10000  # the worth in gold of a magic item
WISH_WORTH = 25000  # the worth in gold of a wish, and of the Fates unspent
TROUBLE_COST = 10000  # the cost in gold of an enemy or a curse
LOSS_COST = 25000  # the cost in gold of being imprisoned, trapped or slain, beside all gains
MAXIMIZE = (  # what best play makes as large as it can, on average
    "safe * (gold + ITEM_WORTH * items + WISH_WORTH * (wishes + fates))" +
    " - TROUBLE_COST * (enemies + curses) - LOSS_COST * (1 - safe)"
)

# Assumed, where the text leaves it to the table:
# - The Fates undo a later card as it is drawn, and the Skull before its fight. An undone card
#   counts as drawn, does nothing and stays in the deck.
# - No wish is cast during the drawing, and enemies strike only after it.
# - Nobody helps against the avatar, and a slain character draws no more.
# - Each Euryale is one more curse. The Star raises a score other than Intelligence, with room below 24.
# - The Puzzle lowers Intelligence, and the player declines the Balance.
# - Comet, Knight, Sage and Throne are one boon each, and Ruin takes no boon away.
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
xp = 0  # no card of 2024 changes it
gold = STARTING_GOLD
items = STARTING_ITEMS
wishes = 0
boons = 0
ability_gain = 0
enemies = 0
curses = 0
fates = 0  # held, and not yet spent
intelligence = STARTING_INTELLIGENCE
advantage = False
disadvantage = False

# What Ruin and Talons would take. With these kept apart, gold and items are tallies.
purse = STARTING_GOLD
carried = STARTING_ITEMS

pile = dict(CARDS)
puzzle_cards = 0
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
    elif card in ("Key", "Sun"):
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
    elif card in ("Comet", "Knight", "Sage", "Throne"):
        boons += 1
    elif card in ("Flames", "Rogue"):
        enemies += 1
    elif card == "Euryale":
        curses += 1
    elif card == "Fool":
        pile[card] = 0
        disadvantage = True
        left += 1
    elif card == "Jester":
        pile[card] = 0
        if takes("two cards", "advantage", JESTER_CARDS):
            print("two more")
            left += 2
        else:
            advantage = True
    elif card == "Puzzle":
        rolled = roll("1d4+1")
        print("rolled", rolled)
        intelligence = max(1, intelligence - rolled)
        if puzzle_cards < PUZZLE_LIMIT and takes("one more", "decline", PUZZLE_CARD):
            print("one more")
            puzzle_cards += 1
            left += 1
end("safe")  # alive and free
