# Two duellists strike in turn, until one of them hits.
AC = 14  # what a d20 must reach

rounds = 0
while True:
    rounds += 1
    if roll("d20") + 2 >= AC:
        end("hero")
    if roll("d20") >= AC:
        end("villain")
