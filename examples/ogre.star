# A 5e fight: a paladin, who smites while she can, against an ogre.
HP = 28  # the paladin's hit points
AC = 18  # her armour class
SMITES = 3  # her spell slots

def damage(bonus, ac, dice, plus):
    die = roll("d20")
    if die == 20:
        return roll(dice + "+" + dice) + plus
    return roll(dice) + plus if die > 1 and die + bonus >= ac else 0

hp, ogre, smites = HP, 59, SMITES
rounds = 0
while True:
    rounds += 1
    dealt = damage(5, 11, "3d8" if smites > 0 else "1d8", 5)
    if dealt > 0 and smites > 0:
        smites -= 1
    ogre = max(0, ogre - dealt)
    if ogre == 0:
        end("won")
    hp = max(0, hp - damage(6, AC, "2d8", 4))
    if hp == 0:
        end("fallen")
