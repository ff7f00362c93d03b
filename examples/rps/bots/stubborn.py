"""Keeps its item until it loses, then takes the one that would have won."""

import sys

COUNTER = {"ROCK": "PAPER", "PAPER": "SCISSORS", "SCISSORS": "ROCK"}

seat, item = "", "ROCK"
for line in sys.stdin:
    match line.split():
        case ["PLAYER", seat]:
            print("READY", flush=True)
        case ["GO"]:
            print(item, flush=True)
        case ["RESULT", _, first, second, winner]:
            if winner not in (seat, "0"):
                item = COUNTER[second if seat == "1" else first]
            print(item, flush=True)
