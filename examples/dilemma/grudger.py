"""Cooperates until the opponent defects, and never again."""

import sys

move = "C"
for line in sys.stdin:
    if line == "SAW D\n":
        move = "D"
    elif line == "GO\n":
        print(move, flush=True)
