"""Load one `referee` with many games at once, and see what it holds before, during and after.

Usage: python3 benchmarks/referee_load.py [--referee target/release/referee]

Every line that the referee sends is checked against rules that are written out here, and so are
the verdicts in its log. The exit status is 1 if a result is wrong or a target is missed.
"""

import argparse
import os
import random
import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ITEMS = ("ROCK", "PAPER", "SCISSORS")
VERDICTS = ("Draw", "P1 wins", "P2 wins")
MOST_MEMORY_MIB = 200
# Freed memory that the allocator may keep for reuse.
MOST_KEPT_MIB = 5


@dataclass
class Holdings:
    """What the kernel says of the referee's process."""

    memory_mib: float
    peak_mib: float
    descriptors: int
    threads: int
    cpu_seconds: float

    @staticmethod
    def of(pid: int) -> "Holdings":
        process = Path(f"/proc/{pid}")
        lines = (process / "status").read_text().splitlines()
        status = dict(line.split(":", 1) for line in lines)
        ticks = (process / "stat").read_text().rsplit(")", 1)[1].split()[11:13]
        return Holdings(
            memory_mib=int(status["VmRSS"].split()[0]) / 1024,
            peak_mib=int(status["VmHWM"].split()[0]) / 1024,
            descriptors=len(os.listdir(process / "fd")),
            threads=int(status["Threads"]),
            cpu_seconds=sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"),
        )

    def show(self, moment: str) -> None:
        print(f"{moment:<24}{self.memory_mib:>8.1f}{self.descriptors:>13}{self.threads:>9}")


def expect(player: socket.socket, text: str) -> None:
    heard = b""
    while len(heard) < len(text) and (more := player.recv(len(text) - len(heard))):
        heard += more
    if heard != text.encode():
        sys.exit(f"expected {text!r}, but the referee sent {heard!r}")


class Game:
    """Both players of one game."""

    def __init__(self, port: int) -> None:
        self.players = [socket.create_connection(("127.0.0.1", port), 60) for _ in range(2)]
        self.winners: list[int] = []
        self.result = ""

    def greet(self) -> None:
        for number, player in enumerate(self.players, 1):
            expect(player, f"PLAYER {number}\n")
            player.sendall(b"READY\n")
        self.result = "GO\n"

    def choose(self, chance: random.Random) -> None:
        """Take the answer to the last move, and make the next."""
        first, second = chance.randrange(3), chance.randrange(3)
        for player, item in zip(self.players, (first, second), strict=True):
            expect(player, self.result)
            player.sendall(f"{ITEMS[item]}\n".encode())
        self.winners.append((first - second) % 3)
        items = f"{ITEMS[first]} {ITEMS[second]}"
        self.result = f"RESULT {len(self.winners)} {items} {self.winners[-1]}\n"

    def leave(self, chance: random.Random) -> None:
        """One player says STOP, sends rubbish or vanishes."""
        for player in self.players:
            expect(player, self.result)
        chance.shuffle(self.players)
        if words := chance.choice((b"STOP\n", b"STOP\n", b"LIZARD\n", b"")):
            self.players[0].sendall(words)
        else:
            self.players.pop(0).close()

    def close(self) -> None:
        score = " ".join(str(self.winners.count(winner)) for winner in (1, 2, 0))
        for player in self.players:
            expect(player, f"STOP\nSCORE {score}\n")
            player.close()


def play_wave(port: int, pid: int, size: int, rounds: int, seed: int) -> tuple[Holdings, list[int]]:
    """Play `size` games in step. Return the holdings while all run, and each round's winner."""
    chance = random.Random(seed)
    games = [Game(port) for _ in range(size)]
    for game in games:
        game.greet()
    for _ in range(rounds):
        for game in games:
            game.choose(chance)
    busy = Holdings.of(pid)
    for game in games:
        game.leave(chance)
    for game in games:
        game.close()
    return busy, [winner for game in games for winner in game.winners]


def at_rest(pid: int) -> Holdings:
    """The holdings once the games' threads have ended, or after ten seconds."""
    deadline = time.monotonic() + 10
    while Holdings.of(pid).threads > 1 and time.monotonic() < deadline:
        time.sleep(0.1)
    time.sleep(0.5)
    return Holdings.of(pid)


def measure(pid: int, log: Path, at_once: int, total: int, rounds: int) -> list[str]:
    """Print the figures, and return the targets that were missed."""
    before = at_rest(pid)
    port = int(log.read_text().split()[4])
    print(f"{'':<24}{'MiB':>8}{'descriptors':>13}{'threads':>9}")
    before.show("at the start")
    verdicts: Counter[str] = Counter()
    waves = total // at_once
    for wave in range(waves):
        busy, winners = play_wave(port, pid, at_once, rounds, seed=wave)
        verdicts.update(VERDICTS[winner] for winner in winners)
        if wave == 0:
            busy.show(f"{at_once:,} games at once")
        if wave in (0, waves - 1):
            after = at_rest(pid)
            after.show(f"after {(wave + 1) * at_once:,} games")
    print(f"peak memory {after.peak_mib:.1f} MiB; {after.cpu_seconds:.1f} s of CPU time")
    print(f"{verdicts.total():,} results, all of them right")

    logged = Counter(line.split("] ")[-1] for line in log.read_text().splitlines())
    verdicts["Game has ended"] = waves * at_once
    targets = {
        "the log agrees with the games": all(logged[line] == n for line, n in verdicts.items()),
        f"under {MOST_MEMORY_MIB} MiB": after.peak_mib < MOST_MEMORY_MIB,
        "memory returns": after.memory_mib < before.memory_mib + MOST_KEPT_MIB,
        "descriptors return": after.descriptors == before.descriptors,
        "threads return": after.threads == before.threads,
    }
    return [target for target, met in targets.items() if not met]


def main() -> None:
    parser = argparse.ArgumentParser(description="Load one referee with many games at once.")
    parser.add_argument("--referee", type=Path, default=Path("target/release/referee"))
    parser.add_argument("--at-once", type=int, default=2_000)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=5, help="in each game")
    args = parser.parse_args()
    if not 0 < args.at_once <= args.games:
        parser.error("--at-once must be from 1 to --games")
    if not args.referee.is_file():
        parser.error(f"there is no {args.referee}; run: cargo build --release --bin referee")
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard < 2 * args.at_once + 16:
        parser.error(f"{hard} descriptors are too few; raise `ulimit -Hn` or lower --at-once")

    # The referee starts under the usual soft limit, and has to raise it by itself.
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(1024, hard), hard))
    with tempfile.NamedTemporaryFile() as log:
        referee = subprocess.Popen([args.referee.resolve(), "--bind", "127.0.0.1"], stdout=log)
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
            missed = measure(referee.pid, Path(log.name), args.at_once, args.games, args.rounds)
        finally:
            referee.kill()
            referee.wait()
    if missed:
        sys.exit(f"missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
