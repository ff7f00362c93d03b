"""The quickest bot that there can be in Python."""

import sys

for line in sys.stdin:
    if line[0] != "S":
        print("READY" if line[0] == "P" else "ROCK", flush=True)
