"""Expects everyone to play for the best average, and pays them to play its best cell instead."""

import itertools
import sys
from statistics import fmean

Cell = tuple[int, ...]  # A strategy for each player, counted from 0.


class Game:
    """One matrix, and the offers that the others have made on it."""

    def __init__(self, shape: list[int]) -> None:
        # product() changes its last place fastest, and the protocol its first.
        cells = [cell[::-1] for cell in itertools.product(*map(range, reversed(shape)))]
        self.rows = {cell: [int(word) for word in next(sys.stdin).split()] for cell in cells}
        self.averages = [
            [self.average(player, strategy) for strategy in range(count)]
            for player, count in enumerate(shape)
        ]
        self.offers: dict[int, list[int]] = {}  # Each payer's latest C line.

    def average(self, player: int, strategy: int) -> float:
        return fmean(row[player] for cell, row in self.rows.items() if cell[player] == strategy)

    def bonus(self, player: int, strategy: int) -> int:
        pairs = (line[2 * player : 2 * player + 2] for line in self.offers.values())
        return sum(amount for number, amount in pairs if number == strategy + 1)

    def prices(self, player: int) -> list[int]:
        """What it takes to make each strategy the player's favourite."""
        worths = [mean + self.bonus(player, at) for at, mean in enumerate(self.averages[player])]
        favourite = worths.index(max(worths))
        return [
            0 if at == favourite else int(worths[favourite] - worth) + 1
            for at, worth in enumerate(worths)
        ]

    def plan(self, me: int, balance: int) -> tuple[Cell, list[int]]:
        """The cell that is best for us after paying, and what we offer each player for it."""
        prices = [self.prices(player) for player in range(len(self.averages))]

        def amounts(cell: Cell) -> list[int]:
            return [0 if player == me else prices[player][at] for player, at in enumerate(cell)]

        def gain(cell: Cell) -> int:
            return self.rows[cell][me] + self.bonus(me, cell[me]) - sum(amounts(cell))

        best = max((cell for cell in self.rows if sum(amounts(cell)) <= max(balance, 0)), key=gain)
        return best, amounts(best)


def main(me: int) -> None:
    balance = speaker = choice = 0
    for line in sys.stdin:
        letter, numbers = line[0], [int(word) for word in line[1:].split()]
        if letter == "W":
            print("Nhaggler", flush=True)
        elif letter == "B":
            balance = numbers[0]
        elif letter == "M":
            game = Game(numbers[1:])
        elif letter == "G":
            speaker = numbers[0] - 1
            if speaker == me:
                cell, amounts = game.plan(me, balance)
                choice = cell[me]
                pairs = (f"{at + 1} {amount}" for at, amount in zip(cell, amounts, strict=True))
                print("C", *pairs, flush=True)
        elif letter == "C":
            game.offers[speaker] = numbers
        elif letter == "R" and numbers == [2]:
            print("S", choice + 1, flush=True)
        elif letter == "P":
            balance += numbers[me]
        elif letter == "E":
            return


if __name__ == "__main__":
    main(int(sys.argv[-1]) - 1)
