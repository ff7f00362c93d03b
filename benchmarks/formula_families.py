"""Write a fresh random formula of one of the families in benchmarks/formulas, as XML.

Usage: python3 benchmarks/formula_families.py FAMILY VARIABLES CONSTRAINTS [--seed N] > FILE
"""

import argparse
import itertools
import random
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

RELATIONS = {
    "mix": (22, 24, 104, 129, 150),
    "one": (22,),
    "xor": (105, 150),
    "sat": (127, 191, 223, 239, 247, 251, 253, 254),
}
# The signs of each kind of clause.
CLAUSES = {
    "mono": ((1, 1, 1), (-1, -1, -1)),
    "golden": ((1,), (-1, -1)),
    "cover": ((1, 1, 1), (-1, -1)),
}
FAMILIES = (*RELATIONS, *CLAUSES, "sym")
MOST_WEIGHT = 100


@dataclass(frozen=True)
class Item:
    """A constraint on variables or, if it has no relation, a clause of literals."""

    weight: int
    relation: int | None
    numbers: tuple[int, ...]

    def holds(self, row: tuple[bool, ...]) -> bool:
        """Whether it holds when its variables, in order, have the values in `row`."""
        if self.relation is None:
            return any(
                value == (number > 0) for value, number in zip(row, self.numbers, strict=True)
            )
        return self.relation >> sum(value << place for place, value in enumerate(row)) & 1 == 1

    def xml(self) -> str:
        numbers = " ".join(map(str, self.numbers))
        if self.relation is None:
            return f'<clause weight="{self.weight}" literals="{numbers}" />'
        return f'<constraint weight="{self.weight}" relation="{self.relation}" vars="{numbers}" />'


def generate(family: str, variables: int, count: int, chance: random.Random) -> list[Item]:
    """`sym` is "exactly one" on every triple, so it takes no count."""
    names = range(1, variables + 1)
    if family == "sym":
        return [Item(1, 22, triple) for triple in itertools.combinations(names, 3)]

    def item() -> Item:
        weight, triple = chance.randint(1, MOST_WEIGHT), chance.sample(names, 3)
        if family in RELATIONS:
            return Item(weight, chance.choice(RELATIONS[family]), tuple(triple))
        signs = chance.choice(CLAUSES[family])
        return Item(weight, None, tuple(sign * triple[at] for at, sign in enumerate(signs)))

    return [item() for _ in range(count)]


def document(items: list[Item]) -> str:
    return "<rawMaterial>\n" + "".join(f" {item.xml()}\n" for item in items) + "</rawMaterial>\n"


def read(path: Path) -> list[Item]:
    def item(fields: dict[str, str]) -> Item:
        relation = int(fields["relation"]) if "relation" in fields else None
        numbers = fields.get("vars") or fields["literals"]
        return Item(int(fields["weight"]), relation, tuple(map(int, numbers.split())))

    return [item(element.attrib) for element in ElementTree.parse(path).getroot()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("variables", type=int)
    parser.add_argument("constraints", type=int)
    parser.add_argument("--seed", type=int)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    print(document(generate(args.family, args.variables, args.constraints, chance)), end="")


if __name__ == "__main__":
    main()
