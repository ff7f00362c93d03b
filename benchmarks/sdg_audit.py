"""Time `gamehall audit` on SDG archives of 5 and 50 MB, beside xmllint's validation of them.

Usage: python3 benchmarks/sdg_audit.py [--gamehall target/release/gamehall]

The archives are made here, with books of their own, so each is also a check of the auditor against
a second administrator. The exit status is 1 if an audit fails or a target is missed.
"""

import argparse
import itertools
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

SCHEMA = Path(__file__).parent.parent / "schema" / "archive.xsd"
UNIT = 10**9
INIT = 10**6 * UNIT
PRICE = UNIT // 2
MOST_GROWTH = 13  # for ten times the length
MOST_RATIO = 2  # to xmllint


def money(units: int) -> str:
    return f"{units // UNIT}.{units % UNIT:09}"


def fresh_types() -> Iterator[tuple[int, ...]]:
    return itertools.combinations(range(256), 4)


def contract(kind: tuple[int, ...], size: int, chance: random.Random) -> tuple[str, str, int]:
    """Raw material of `size` constraints, an assignment for it, and its quality."""
    value = {variable: chance.getrandbits(1) for variable in range(1, min(3 * size, 100) + 1)}
    items, satisfied, total = [], 0, 0
    for _ in range(size):
        a, b, c = chance.sample(range(1, len(value) + 1), 3)
        weight, relation = chance.randint(1, 1000), chance.choice(kind)
        items.append(f'<constraint weight="{weight}" relation="{relation}" vars="{a} {b} {c}"/>')
        satisfied += weight * (relation >> (value[a] + 2 * value[b] + 4 * value[c]) & 1)
        total += weight
    assignment = " ".join(str(variable if true else -variable) for variable, true in value.items())
    return "".join(items), assignment, satisfied * UNIT // total


def archive(length: int, size: int) -> str:
    """A match in which each turn buys one derivative and creates five, so that the store grows."""
    chance, types, ids = random.Random(1), fresh_types(), itertools.count(1)
    pool = {}  # Making full-size material is slow, so each relation's is used again.
    balance = {1: INIT, 2: INIT}
    newest: tuple[int, tuple[int, ...]] | None = None
    sold: tuple[int, tuple[int, ...]] | None = None
    supplied: tuple[int, str, int] | None = None
    turns, written, max_turns = [], 0, 0
    for number in itertools.count():
        round_, seat, other = number // 2 + 1, number % 2 + 1, 2 - number % 2
        if seat == 1 and written < length:
            max_turns = round_
        deeds = []
        if supplied:
            id_, assignment, quality = supplied
            deeds.append(
                f'<deliverF id="{id_}" assignment="{assignment}" quality="{money(quality)}"/>'
            )
            balance[seat] += quality
            balance[other] -= quality
            supplied = None
        if sold:
            id_, kind = sold
            if kind[3] not in pool:
                pool[kind[3]] = contract(kind[3:], size, chance)
            items, assignment, quality = pool[kind[3]]
            deeds.append(f'<deliverR id="{id_}"><rawMaterial>{items}</rawMaterial></deliverR>')
            sold, supplied = None, (id_, assignment, quality)
        if round_ <= max_turns:
            if newest:
                deeds.append(f'<buy id="{newest[0]}" seller="{other}"/>')
                balance[seat] -= PRICE
                balance[other] += PRICE
                sold = newest
            for newest in zip(itertools.islice(ids, 5), types, strict=False):
                spaced = " ".join(map(str, newest[1]))
                deeds.append(f'<create id="{newest[0]}" type="{spaced}" price="0.5"/>')
        if not deeds:
            break
        turns.append(f'<turn round="{round_}" seat="{seat}">{"".join(deeds)}</turn>\n')
        written += len(turns[-1])
    accounts = "".join(
        f'<account seat="{seat}" balance="{money(units)}" removed="false" '
        f'rank="{1 + (units < INIT)}"/>'
        for seat, units in balance.items()
    )
    return (
        f'<archive version="1" players="2" domain="csp" mode="sync">\n'
        f'<config init="{money(INIT)}" maxTurns="{max_turns}" timeslotMs="1000" mindec="0.01" '
        f'maxOffers="5" maxVars="100" maxConstraints="2000" maxWeight="1000" '
        f'maxClauseLength="3"/>\n{"".join(turns)}<result>{accounts}</result>\n</archive>\n'
    )


def cpu_seconds(command: list[str | Path], runs: int) -> float:
    """The least processor time that `command`, which must succeed, takes in some runs."""
    totals = [sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])]
    for _ in range(runs):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        totals.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))
    return float(min(after - before for before, after in itertools.pairwise(totals)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gamehall", default="target/release/gamehall")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    print("| constraints in a raw material | audit, 5 MB | 50 MB | growth | xmllint | ratio |")
    print("|--:|--:|--:|--:|--:|--:|")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "archive.xml")
        for size in (2000, 1):
            times = []
            for length in (5 * 10**6, 50 * 10**6):
                file.write_text(archive(length, size))
                times.append(cpu_seconds([args.gamehall, "audit", file], args.runs))
            small, large = times
            peer = cpu_seconds(
                ["xmllint", "--noout", "--quiet", "--schema", SCHEMA, file], args.runs
            )
            growth, ratio = large / small, large / peer
            missed |= growth > MOST_GROWTH or ratio >= MOST_RATIO
            cells = f"{small:.3f} s | {large:.2f} s | {growth:.1f} | {peer:.2f} s | {ratio:.2f}"
            print(f"| {size} | {cells} |")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
