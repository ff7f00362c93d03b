"""Plays bots of known appetite on a machine that is overloaded, and counts their faults.

The load is four busy processes for each core. Each has a session of its own, since a scheduler
that groups by session would otherwise give all of them together the share of one.
"""

import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

BOT = """
import sys, time
how, seconds = sys.argv[1], float(sys.argv[2])
input(); print("READY"); line = input()
while not line.startswith("STOP"):
    if how == "sleep":
        time.sleep(seconds)
    else:
        end = time.process_time() + seconds
        while time.process_time() < end: pass
    print("ROCK"); line = input()
"""

# Ends by itself if this script is killed, and in any case after the given time.
BUSY = """
import os, sys, time
parent, end = os.getppid(), time.monotonic() + float(sys.argv[1])
while os.getppid() == parent and time.monotonic() < end: sum(range(10000))
"""


@contextmanager
def overloaded(processes: int, seconds: float) -> Iterator[None]:
    command = [sys.executable, "-c", BUSY, str(seconds)]
    load = [subprocess.Popen(command, start_new_session=True) for _ in range(processes)]
    try:
        yield
        if any(process.poll() is not None for process in load):
            sys.exit("the load ended before the matches did: raise --seconds")
    finally:
        for process in load:
            process.kill()
            process.wait()


def tournament(
    folder: Path, args: argparse.Namespace, how: str, share: float, matches: int
) -> Path:
    """A subject that spends `share` of its timeslot, against a rival that computes for a third."""
    (folder / "bot.py").write_text(BOT)
    text = f"game = 'rps'\nrepeats = {math.ceil(matches / 2)}\nrps.rounds = {args.rounds}\n"
    text += f"limits.timeslot = '{args.timeslot}ms'\n"
    for name, way, part in [("subject", how, share), ("rival", "compute", 1 / 3)]:
        command = ["python3", "bot.py", way, str(part * args.timeslot / 1000)]
        text += f"[[bot]]\nname = '{name}'\npath = 'bot.py'\ncommand = {json.dumps(command)}\n"
    path = folder / "tournament.toml"
    path.write_text(text)
    return path


def measure(args: argparse.Namespace, how: str, share: float, matches: int) -> bool:
    """Prints one row, and says whether the right bots were blamed."""

    def gamehall(*words: object) -> str:
        command = [args.gamehall, *map(str, words)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    with tempfile.TemporaryDirectory() as folder:
        file = tournament(Path(folder), args, how, share, matches)
        began = time.monotonic()
        with overloaded(args.load, args.seconds):
            gamehall("run", file)
        took = time.monotonic() - began
        db = file.with_suffix(".db")
        played = json.loads(gamehall("matches", db, "--json"))
        shown = [gamehall("show", db, match["id"]) for match in played]

    faulted = [seat["name"] for match in played for seat in match["seats"] if seat["fault"]]
    subject, rival = faulted.count("subject"), faulted.count("rival")
    extended = sum(bool(re.search(r"given .* more", text)) for text in shown)
    replayed = sum("played again" in text for text in shown)
    print(
        f"| {how}s for {share:.2f} of its timeslot | {len(played)} | {subject} | {rival} "
        f"| {extended} | {replayed} | {took:.0f} s |",
        flush=True,
    )
    return rival == 0 and subject == (len(played) if share > 1 else 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gamehall", default="target/release/gamehall")
    parser.add_argument("--matches", type=int, default=200, help="a tenth as many with overruns")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--timeslot", type=int, default=60, help="in milliseconds")
    parser.add_argument("--load", type=int, default=4 * len(os.sched_getaffinity(0)))
    parser.add_argument("--seconds", type=float, default=900, help="the longest that a load lasts")
    args = parser.parse_args()

    print(
        "| the subject | matches | its faults | its rival's | time given back | replayed | took |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    few = max(args.matches // 10, 2)
    cases = [("compute", 1 / 3, args.matches), ("compute", 1.5, few), ("sleep", 1.5, few)]
    verdicts = [measure(args, *case) for case in cases]
    if not all(verdicts):
        sys.exit("a bot was blamed wrongly, or an overrun went unnoticed")


if __name__ == "__main__":
    main()
