"""Tries twelve plans in its head, and follows the one that has done best lately.

A plan starts from either player's last or commonest item, and then goes zero, one or two steps
round the circle: "they will repeat", "they expect me to repeat", "they expect me to expect that".
"""

import sys
from collections import Counter

ITEMS = ["ROCK", "PAPER", "SCISSORS"]  # Each beats the one before it.
GAIN = [0, 1, -1]  # For an item that is so many steps ahead of the opponent's.
MEMORY = 0.9  # What is left of a plan's score after a round.


class SecondGuess:
    def __init__(self) -> None:
        self.counts: list[Counter[int]] = [Counter(), Counter()]
        self.plans = [0] * 12
        self.scores = [0.0] * 12

    def learn(self, mine: int, theirs: int) -> None:
        for index, plan in enumerate(self.plans):
            self.scores[index] = MEMORY * self.scores[index] + GAIN[(plan - theirs) % 3]
        self.counts[0][mine] += 1
        self.counts[1][theirs] += 1
        starts = [mine, theirs] + [counts.most_common(1)[0][0] for counts in self.counts]
        self.plans = [(start + steps) % 3 for start in starts for steps in range(3)]

    def choose(self) -> str:
        return ITEMS[self.plans[self.scores.index(max(self.scores))]]


def main() -> None:
    bot, seat = SecondGuess(), ""
    for line in sys.stdin:
        match line.split():
            case ["PLAYER", seat]:
                print("READY", flush=True)
            case ["GO"]:
                print(bot.choose(), flush=True)
            case ["RESULT", _, first, second, _]:
                mine, theirs = (first, second) if seat == "1" else (second, first)
                bot.learn(ITEMS.index(mine), ITEMS.index(theirs))
                print(bot.choose(), flush=True)
            case ["SCORE", *_]:
                # Standard error is a bot's own log: `gamehall show` prints it.
                print("the best plan's last score:", round(max(bot.scores), 1), file=sys.stderr)


if __name__ == "__main__":
    main()
