"""Expects the opponent to do what it most often did after a round like the last one."""

import os
import random
import sys
from collections import Counter, defaultdict

COUNTER = {"ROCK": "PAPER", "PAPER": "SCISSORS", "SCISSORS": "ROCK"}


class Markov:
    def __init__(self) -> None:
        self.sequels: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.last_round = ("", "")

    def learn(self, mine: str, theirs: str) -> None:
        self.sequels[self.last_round][theirs] += 1
        self.last_round = (mine, theirs)

    def choose(self) -> str:
        seen = self.sequels[self.last_round]
        if not seen:
            return random.choice(list(COUNTER))
        return COUNTER[seen.most_common(1)[0][0]]


def main() -> None:
    random.seed(os.environ.get("GAMEHALL_SEED"))  # So that a tournament can be repeated.
    bot, seat = Markov(), ""
    for line in sys.stdin:
        match line.split():
            case ["PLAYER", seat]:
                print("READY", flush=True)
            case ["GO"]:
                print(bot.choose(), flush=True)
            case ["RESULT", _, first, second, _]:
                mine, theirs = (first, second) if seat == "1" else (second, first)
                bot.learn(mine, theirs)
                print(bot.choose(), flush=True)


if __name__ == "__main__":
    main()
