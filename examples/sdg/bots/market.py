"""What both example bots share: the documents, the deliveries and the duties of a turn (CSP only).

A bot is a `worth` function, which says what it thinks a type will pay, and the types that it sells.
"""

import itertools
import os
import random
import sys
import xml.etree.ElementTree as ET
from collections.abc import Callable
from decimal import Decimal

Type = tuple[int, ...]
Constraint = tuple[int, int, list[int]]  # weight, relation, variables

MARGIN = Decimal("0.05")
MOST_VARIABLES = 8
chance = random.Random(os.environ.get("GAMEHALL_SEED"))


def numbers(text: str) -> list[int]:
    return [int(word) for word in text.split()]


def spaced(items: list[int] | Type) -> str:
    return " ".join(map(str, items))


def satisfied(formula: list[Constraint], true: set[int]) -> int:
    """The weight that holds when just the variables in `true` are true."""
    return sum(
        weight * (relation >> ((a in true) + 2 * (b in true) + 4 * (c in true)) & 1)
        for weight, relation, (a, b, c) in formula
    )


def finish(material: ET.Element) -> str:
    """The best of some random assignments, from nearly all false to nearly all true."""
    formula = [
        (int(item.attrib["weight"]), int(item.attrib["relation"]), numbers(item.attrib["vars"]))
        for item in material
    ]
    variables = sorted({variable for _, _, triple in formula for variable in triple})
    tries = [{v for v in variables if chance.random() < bias / 20} for bias in range(21)]
    best = max(tries, key=lambda true: satisfied(formula, true))
    return spaced([variable if variable in best else -variable for variable in variables])


def supply(relation: int, config: dict[str, str]) -> ET.Element:
    """One relation on every triple of a few variables, so that no assignment is special."""
    variables = range(1, min(MOST_VARIABLES, int(config["maxVars"])) + 1)
    material = ET.Element("rawMaterial")
    triples = itertools.permutations(variables, 3)
    for triple in itertools.islice(triples, int(config["maxConstraints"])):
        ET.SubElement(
            material, "constraint", weight="1", relation=str(relation), vars=spaced(triple)
        )
    return material


class Trader:
    """Buys what costs less than it is worth, and sells its own types for a little more."""

    def __init__(self, welcome: ET.Element, worth: Callable[[Type], float], wares: list[Type]):
        self.seat = welcome.attrib["seat"]
        self.config = welcome[0].attrib
        self.mindec = Decimal(self.config["mindec"])
        self.estimate = worth
        self.wares = wares

    def worth(self, kind: Type) -> Decimal:
        return round(Decimal(self.estimate(kind)), 3)

    def answer(self, state: ET.Element) -> ET.Element:
        turn = ET.Element("turn")
        self.deliver(state, turn)
        if state.get("windDown") == "false":
            self.offer(self.trade(state, turn), turn)
        return turn

    def deliver(self, state: ET.Element, turn: ET.Element) -> None:
        for contract in state.findall("bought"):
            number, material = contract.attrib["id"], contract.find("rawMaterial")
            if material is not None:
                ET.SubElement(turn, "deliverF", id=number, assignment=finish(material))
            elif contract.get("seller") == self.seat and contract.get("delivered") == "false":
                hardest = min(numbers(contract.attrib["type"]), key=lambda r: self.worth((r,)))
                ET.SubElement(turn, "deliverR", id=number).append(supply(hardest, self.config))

    def trade(self, state: ET.Element, turn: ET.Element) -> list[tuple[Type, Decimal]]:
        """Buys the bargains or, if there is none, re-offers. Returns what is then for sale."""
        cash = Decimal(state.findall("account")[int(self.seat) - 1].attrib["balance"])
        offers = [
            (offer, tuple(numbers(offer.attrib["type"])), Decimal(offer.attrib["price"]))
            for offer in state.findall("forSale")
        ]
        left = []
        for offer, kind, price in offers:
            if offer.get("seller") != self.seat and price < min(self.worth(kind), cash):
                ET.SubElement(turn, "buy", id=offer.attrib["id"])
                cash -= price
            else:
                left.append((offer, kind, price))
        must_reoffer = len(left) == len(offers)
        store = []
        for offer, kind, price in left:
            if must_reoffer and offer.get("seller") != self.seat and price >= self.mindec:
                price -= self.mindec
                ET.SubElement(turn, "reoffer", id=offer.attrib["id"], price=f"{price:f}")
            store.append((kind, price))
        return store

    def offer(self, store: list[tuple[Type, Decimal]], turn: ET.Element) -> None:
        """Creates one derivative, of a type that no one sells: then any price is allowed."""
        for_sale = {kind for kind, _ in store}
        others = itertools.combinations(range(1, 256), 2)
        kind = next(kind for kind in itertools.chain(self.wares, others) if kind not in for_sale)
        price = min(self.worth(kind) + MARGIN, Decimal(1))
        ET.SubElement(turn, "create", type=spaced(kind), price=f"{price:f}")


def play(name: str, worth: Callable[[Type], float], wares: list[Type]) -> None:
    """Plays one match on standard input and output. Each document that comes is one line."""
    trader = Trader(ET.fromstring(sys.stdin.readline()), worth, wares)
    print(ET.tostring(ET.Element("join", name=name), encoding="unicode"), flush=True)
    for line in sys.stdin:
        document = ET.fromstring(line)
        if document.tag != "state":
            print(line, end="", file=sys.stderr)  # `gamehall show` prints this log
            return
        print(ET.tostring(trader.answer(document), encoding="unicode"), flush=True)
