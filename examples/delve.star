# Delve: go deeper for more gold, or leave with what you have.
DEPTH = 6  # rooms in the dungeon
MAXIMIZE = "escaped * gold"

gold = 0
hp = 3
for room in range(1, DEPTH + 1):
    if choose("enter", "leave") == "leave":
        break
    if roll("d6") <= room:
        hp -= roll("d2")
    if hp <= 0:
        end("dead")
    gold += 10 * roll("d4")
end("escaped")
