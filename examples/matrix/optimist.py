"""Plays the strategy that could pay the most, and never makes an offer."""

import math
import sys

me = int(sys.argv[-1]) - 1  # No message says which player we are; the last argument does.
players = choice = 0

for line in sys.stdin:
    letter, numbers = line[0], [int(word) for word in line[1:].split()]
    if letter == "W":
        print("Noptimist", flush=True)
    elif letter == "M":
        players, *shape = numbers
        payoffs = [int(next(sys.stdin).split()[me]) for _ in range(math.prod(shape))]
        best_row = payoffs.index(max(payoffs))
        # Player 1's strategy changes with every row, player 2's after all of those, and so on.
        choice = best_row // math.prod(shape[:me]) % shape[me]
    elif letter == "G" and numbers == [me + 1]:
        print("C" + " 0 0" * players, flush=True)
    elif letter == "R" and numbers == [2]:
        print("S", choice + 1, flush=True)
    elif letter == "E":
        break
