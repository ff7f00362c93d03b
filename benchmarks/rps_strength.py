#!/usr/bin/env python3
"""Score a Rock, Paper, Scissors bot against a field of opponents, beside greenberg.

    rps_strength.py roshambo -- target/release/gamehall bot rps champion --seed {seed}

The field `roshambo` is the 43 programs of the International RoShamBo Programming Competition, as
Lanctot et al. (2023) use them; greenberg is the best of them. The field `held-out` is
rps_held_out.py. COMMAND speaks the protocol of docs/rps.md, and a `{seed}` in it is replaced for
each match. A return is rounds won minus rounds lost in 1,000 rounds; beside each mean stands its
standard error.
"""

import argparse
import ctypes
import math
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from random import Random

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]
from rps_held_out import OPPONENTS, gain

ITEMS = ["ROCK", "PAPER", "SCISSORS"]
ROUNDS = 1000
GAME = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={ROUNDS})")

# From a seed, its own items so far and the other's, a player yields its next item.
Play = Generator[int, None, None]
Player = Callable[[int, list[int], list[int]], Play]


def competitor(name: str, seed: int, own: list[int], other: list[int]) -> Play:
    ctypes.CDLL(None).srandom(seed)  # The competition's programs draw from the C library.
    bot, state = pyspiel.make_roshambo_bot(0, name, ROUNDS), GAME.new_initial_state()
    while True:
        yield bot.step(state)
        state.apply_actions([own[-1], other[-1]])


def held_out(name: str, seed: int, own: list[int], other: list[int]) -> Play:
    for item in OPPONENTS[name](Random(seed), own, other):
        yield item % 3


def program(command: list[str], seed: int, own: list[int], other: list[int]) -> Play:
    argv = [word.replace("{seed}", str(seed)) for word in command]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:

        def ask(prompt: str, answers: list[str]) -> int:
            assert bot.stdout
            print(prompt, file=bot.stdin, flush=True)
            if (answer := bot.stdout.readline().strip().upper()) not in answers:
                sys.exit(f"after {prompt}, expected {' or '.join(answers)} but got {answer!r}")
            return answers.index(answer)

        ask("PLAYER 1", ["READY"])
        prompt = "GO"
        try:
            while True:
                yield ask(prompt, ITEMS)
                winner = (own[-1] - other[-1]) % 3
                prompt = f"RESULT {len(own)} {ITEMS[own[-1]]} {ITEMS[other[-1]]} {winner}"
        except GeneratorExit:
            gains = list(map(gain, own, other))
            bot.communicate(f"STOP\nSCORE {gains.count(1)} {gains.count(-1)} {gains.count(0)}\n")


def match(player: Player, rival: Player, seed: int) -> int:
    ours: list[int] = []
    theirs: list[int] = []
    with closing(player(seed, ours, theirs)) as us, closing(rival(seed, theirs, ours)) as them:
        for _ in range(ROUNDS):
            our_item, their_item = next(us), next(them)
            ours.append(our_item)
            theirs.append(their_item)
    return sum(map(gain, ours, theirs))


@dataclass
class Estimate:
    mean: float
    error: float

    def __str__(self) -> str:
        return f"{self.mean:9.1f} ±{self.error:5.1f}"


def measure(player: Player, rival: Player, seeds: range) -> Estimate:
    returns = [match(player, rival, seed) for seed in seeds]
    return Estimate(statistics.fmean(returns), statistics.stdev(returns) / math.sqrt(len(seeds)))


def overall(parts: list[Estimate]) -> Estimate:
    error = math.hypot(*(part.error for part in parts)) / len(parts)
    return Estimate(statistics.fmean(part.mean for part in parts), error)


def report_cpu(matches: int) -> None:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    bot = (usage.ru_utime + usage.ru_stime) / matches
    start = time.process_time()
    measure(partial(competitor, "greenberg"), partial(competitor, "randbot"), range(10))
    peer = (time.process_time() - start) / 10
    print(f"CPU a match: {bot * 1000:.0f} ms, {bot / peer:.1f} times greenberg's")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("field", choices=["roshambo", "held-out"])
    parser.add_argument("--matches", type=int, default=10, help="against each opponent")
    parser.add_argument("--seed", type=int, default=1, help="picks the matches' seeds")
    parser.add_argument("--alone", action="store_true", help="leave out greenberg's column")
    parser.add_argument("command", nargs="+", metavar="COMMAND")
    args = parser.parse_args()
    if args.matches < 2:
        parser.error("a standard error needs at least 2 matches")

    if args.field == "roshambo":
        rivals = {name: partial(competitor, name) for name in pyspiel.roshambo_bot_names()}
    else:
        rivals = {name: partial(held_out, name) for name in OPPONENTS}
    players = {"bot": partial(program, args.command)}
    if not args.alone:
        players["greenberg"] = partial(competitor, "greenberg")

    print(" " * 18, *(f"{name:>16}" for name in players))
    rows = []
    for index, (name, rival) in enumerate(sorted(rivals.items())):
        first = 1 + (args.seed * len(rivals) + index) * args.matches
        seeds = range(first, first + args.matches)
        rows.append([measure(player, rival, seeds) for player in players.values()])
        print(f"{name:18}", *rows[-1], flush=True)
    print(f"{'mean':18}", *(overall(list(column)) for column in zip(*rows, strict=True)))
    report_cpu(len(rivals) * args.matches)


if __name__ == "__main__":
    main()
