"""Icepool's side of the benchmark. Arguments: Icepool's folder, and the work."""
import sys

sys.path.insert(0, sys.argv[1])
import icepool


def roll(die):
    outcomes = die.outcomes()
    print(die.mean(), die.probability(outcomes[len(outcomes) // 2]))


def duel():
    """The fight of duel.yaml: a d20 of 10 or more hits, and A strikes first."""
    blow = (icepool.d20 >= 10).if_else(icepool.d8 + 2, 0)

    def fight_round(a, b, by_a, by_b):
        if a == 0 or b == 0:
            return a, b
        if by_a >= b:
            return a, 0
        return max(a - by_b, 0), b - by_a

    end = icepool.Die([(20, 20)]).map(fight_round, blow, blow, star=True, repeat="inf")
    a_wins = end.map(lambda a, b: b == 0, star=True)
    print(a_wins.probability(True), a_wins.probability(False))


def risk():
    """A battle of 30 armies a side. The losses of each kind of throw are worked out once."""
    def throw(attack, defence):
        def count(a, d):
            wins = [x > y for x, y in zip(a[::-1], d[::-1])]
            return len(wins) - sum(wins), sum(wins)
        return icepool.map(count, icepool.d6.pool(attack).expand(), icepool.d6.pool(defence).expand())

    throws = {(a, d): throw(a, d) for a in (1, 2, 3) for d in (1, 2)}

    def fight(a, d):
        if a == 0 or d == 0:
            return a, d
        return throws[min(a, 3), min(d, 2)].map(lambda lost, slain: (a - lost, d - slain), star=True)

    end = icepool.Die([(30, 30)]).map(fight, star=True, repeat="inf")
    taken = end.map(lambda a, d: d == 0, star=True)
    print(taken.probability(True), taken.probability(False))


{
    "100d6": lambda: roll(100 @ icepool.d6),
    "300d6": lambda: roll(300 @ icepool.d6),
    "100d10kh50": lambda: roll(icepool.d10.highest(100, 50)),
    "duel": duel,
    "risk": risk,
}[sys.argv[2]]()
