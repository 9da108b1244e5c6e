# A battle in Risk. The higher die wins, and a tie goes to the defender.
ATTACK = 8  # armies that may attack
DEFENCE = 6  # armies that defend

attack, defence = ATTACK, DEFENCE
while attack > 0 and defence > 0:
    red = rolls("d6", min(3, attack))  # highest first
    white = rolls("d6", min(2, defence))
    fought = min(len(red), len(white))
    won = sum([red[i] > white[i] for i in range(fought)])
    defence -= won
    attack -= fought - won
end("conquered" if attack > 0 else "repelled")
