"""Measures the time, memory and disk space that whole tournaments take.

cargo build --release --bin gamehall && python3 benchmarks/tournaments.py
"""

import argparse
import contextlib
import json
import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

RELEASE = Path(__file__).resolve().parent.parent / "target/release/gamehall"

PYTHON_BOT = """\
import os, random, sys
random.seed(os.environ["GAMEHALL_SEED"])
print("READY")
for line in sys.stdin:
    if line.startswith(("GO", "RESULT")):
        print(random.choice(("ROCK", "PAPER", "SCISSORS")))
"""


@dataclass
class Cost:
    """What one command took. The CPU time includes the bots', and the memory does not."""

    wall: float
    cpu: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.wall:6.2f} s wall {self.cpu:6.2f} s CPU {self.mebibytes:6.1f} MiB"


def measure(command: list[str | Path], seats: int) -> Cost:
    """Runs a command that prints standings, which must count `seats` in all and no fault."""
    with tempfile.TemporaryFile() as output:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen([*command, "--json"], stdout=output, stderr=subprocess.DEVNULL)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            with contextlib.suppress(OSError):
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak = max([peak, *map(int, re.findall(r"VmHWM:\s*(\d+)", status))])
            time.sleep(0.005)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(ended[1])
        assert process.returncode == 0, f"{command} failed"
        output.seek(0)
        rows = json.load(output)
    assert sum(row["matches"] for row in rows) == seats
    assert not any(row["faults"] for row in rows)
    return Cost(wall, ended[2].ru_utime + ended[2].ru_stime, peak / 1024)


def builtins(name: str, count: int) -> str:
    return "".join(f'[[bot]]\nname = "b{n}"\nbuiltin = "{name}"\n' for n in range(count))


def python_class(gamehall: Path, folder: Path) -> None:
    (folder / "handins").mkdir()
    for number in range(20):
        (folder / f"handins/student{number}.py").write_text(PYTHON_BOT)
    file = folder / "python.toml"
    file.write_text('game = "rps"\nsubmissions = "handins"\n')
    print(f"20 Python bots, 380 matches  {measure([gamehall, 'run', file], 2 * 380)}")


def largest_matrix(gamehall: Path, folder: Path) -> None:
    file = folder / "matrix.toml"
    settings = "[matrix]\ngames = 3\nstrategies = [5, 5]\n"
    file.write_text(f'game = "matrix"\nformat = "single"\n{settings}{builtins("level2", 9)}')
    print(f"nine-player Matrix, 3 games  {measure([gamehall, 'run', file], 9)}")


def many_entrants(gamehall: Path, folder: Path, entrants: int) -> float:
    """Gives the CPU time for each match."""
    file, matches = folder / f"{entrants}.toml", entrants * (entrants - 1)
    db = file.with_suffix(".db")
    file.write_text('game = "rps"\n' + builtins("random", entrants))
    cost = measure([gamehall, "run", file], 2 * matches)
    print(f"{entrants} entrants, {matches} matches")
    print(f"  run                        {cost}")
    print(f"  run with nothing to do     {measure([gamehall, 'run', file], 2 * matches)}")
    print(f"  standings                  {measure([gamehall, 'standings', db], 2 * matches)}")
    each = f"{cost.cpu / matches * 1e6:.0f} µs CPU, {db.stat().st_size / matches:.0f} bytes"
    print(f"  each match                 {each}")
    return cost.cpu / matches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gamehall", type=Path, default=RELEASE)
    gamehall = parser.parse_args().gamehall
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        python_class(gamehall, folder)
        largest_matrix(gamehall, folder)
        small, large = (many_entrants(gamehall, folder, entrants) for entrants in (63, 200))
        print(f"CPU time for a match at 200 entrants is {large / small:.2f} of that at 63")


if __name__ == "__main__":
    main()
