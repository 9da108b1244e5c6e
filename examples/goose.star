# A board game after the Game of the Goose, for one player: how long does it take?
DICE = "2d6"  # the throw of each turn
LAST = 63  # the square to land on; a longer throw bounces back
GEESE = [9, 18, 27, 36, 45, 54]  # these move you on by the same throw
JUMPS = {6: 12, 42: 30, 58: 0}  # the bridge, the maze and death
WAITS = {19: 1, 31: 2, 52: 2}  # turns lost at the inn, the well and the prison

square = 0
turns = 0
deaths = 0
while square != LAST:
    throw = roll(DICE)
    square += throw
    while square in GEESE:
        square += throw
    if square > LAST:
        square = 2 * LAST - square
    if square == 58:
        deaths += 1
    square = JUMPS.get(square, square)
    turns += 1 + WAITS.get(square, 0)
end("home")
