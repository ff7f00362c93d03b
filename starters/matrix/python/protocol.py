"""Talks to the server of the Matrix. The wire counts from 1; everything here counts from 0."""

from __future__ import annotations

import math
import sys
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Offer(NamedTuple):
    """A promise to pay `amount` to a player who plays `strategy`."""

    strategy: int
    amount: int


@dataclass
class Plan:
    strategy: int
    offers: dict[int, Offer] = field(default_factory=dict)  # by the player who would be paid


@dataclass
class Game:
    me: int
    balance: int = 0
    strategies: list[int] = field(default_factory=list)  # how many each player has
    averages: list[list[float]] = field(default_factory=list)  # payoffs, by player and strategy
    offers: list[dict[int, Offer]] = field(default_factory=list)  # by payer, then by payee
    results: list[list[int]] = field(default_factory=list)  # each earlier game's payoffs
    table: Sequence[int] = ()

    def payoffs(self, choices: Sequence[int]) -> Sequence[int]:
        """What the matrix pays each player when they play `choices`."""
        row = sum(choice * math.prod(self.strategies[:p]) for p, choice in enumerate(choices))
        return self.table[row * len(choices) : (row + 1) * len(choices)]

    def promised(self, player: int, strategy: int) -> int:
        """What the standing offers pay `player` for playing `strategy`."""
        offers = (offers[player] for offers in self.offers if player in offers)
        return sum(offer.amount for offer in offers if offer.strategy == strategy)


def play(decide: Callable[[Game], Plan]) -> None:
    """Play one match on standard input and output, in the seat that the last argument names."""
    game, speaker = Game(me=int(sys.argv[-1]) - 1), 0
    for line in sys.stdin:
        kind, numbers = line[0], [int(word) for word in line[1:].split()]
        if kind == "W":
            print("Nstarter", flush=True)
        elif kind == "B":
            game.balance = numbers[0]
        elif kind == "M":
            _read_matrix(game, strategies=numbers[1:])
        elif kind == "G":
            speaker = numbers[0] - 1
            if speaker == game.me:
                _send_offers(game, decide(game).offers)
        elif kind == "C":
            offers = (Offer(numbers[i] - 1, numbers[i + 1]) for i in range(0, len(numbers), 2))
            game.offers[speaker] = {p: offer for p, offer in enumerate(offers) if offer.amount}
        elif kind == "R" and numbers == [2]:
            print("S", decide(game).strategy + 1, flush=True)
        elif kind == "P":
            game.balance += numbers[game.me]
            game.results.append(numbers)
        elif kind == "E":
            return


def _read_matrix(game: Game, strategies: list[int]) -> None:
    rows, table = math.prod(strategies), array("q")
    totals = [[0] * count for count in strategies]
    for row in range(rows):
        payoffs = [int(word) for word in sys.stdin.readline().split()]
        table.extend(payoffs)
        rest = row
        for player, count in enumerate(strategies):  # the first player's strategy changes fastest
            rest, strategy = divmod(rest, count)
            totals[player][strategy] += payoffs[player]
    game.strategies, game.table = strategies, table
    game.averages = [[total * len(own) / rows for total in own] for own in totals]
    game.offers = [{} for _ in strategies]


def _send_offers(game: Game, offers: dict[int, Offer]) -> None:
    game.offers[game.me] = offers
    pairs = (offers.get(player, Offer(-1, 0)) for player in range(len(game.strategies)))
    print("C", *(f"{offer.strategy + 1} {offer.amount}" for offer in pairs), flush=True)
