"""Talks to the administrator of the Specker Derivative Game. Money is `Decimal`, never float."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring


@dataclass
class Config:
    seat: int
    domain: str  # "csp" or "cnf"
    mindec: Decimal
    max_offers: int
    max_vars: int
    max_constraints: int
    max_weight: int
    max_clause_length: int


@dataclass
class Constraint:
    """A relation on three variables or, without a relation, a clause: -2 is "not variable 2"."""

    weight: int
    literals: list[int]
    relation: int | None = None

    def holds(self, values: dict[int, bool]) -> bool:
        if self.relation is None:
            return any(values[abs(literal)] == (literal > 0) for literal in self.literals)
        row = sum(values[var] << place for place, var in enumerate(self.literals))
        return bool(self.relation >> row & 1)


@dataclass
class Derivative:
    id: int
    seller: int
    type: str
    price: Decimal
    buyer: int  # 0 while it is for sale
    delivered: bool
    material: list[Constraint]  # only its buyer sees it


@dataclass
class State:
    round: int
    wind_down: bool
    balance: Decimal  # yours
    store: list[Derivative]  # for sale
    contracts: list[Derivative]  # bought, and not yet finished


class Turn:
    """Your actions. The order in which you add them does not matter."""

    def __init__(self) -> None:
        self.xml = Element("turn")

    def buy(self, id: int) -> None:
        SubElement(self.xml, "buy", id=str(id))

    def reoffer(self, id: int, price: Decimal) -> None:
        SubElement(self.xml, "reoffer", id=str(id), price=str(price))

    def create(self, type: str, price: Decimal) -> None:
        SubElement(self.xml, "create", type=type, price=str(price))

    def deliver_material(self, id: int, material: list[Constraint]) -> None:
        parent = SubElement(SubElement(self.xml, "deliverR", id=str(id)), "rawMaterial")
        for c in material:
            weight, numbers = str(c.weight), " ".join(map(str, c.literals))
            if c.relation is None:
                SubElement(parent, "clause", weight=weight, literals=numbers)
            else:
                relation = str(c.relation)
                SubElement(parent, "constraint", weight=weight, relation=relation, vars=numbers)

    def deliver_product(self, id: int, values: dict[int, bool]) -> None:
        assignment = " ".join(str(var if value else -var) for var, value in values.items())
        SubElement(self.xml, "deliverF", id=str(id), assignment=assignment)


def play(name: str, take_turn: Callable[[Config, State, Turn], None]) -> None:
    """Play one match on standard input and output, asking `take_turn` for each turn."""
    config = _config(fromstring(sys.stdin.readline()))
    _send(Element("join", name=name))
    for line in sys.stdin:  # The administrator writes each document on one line.
        document = fromstring(line)
        if document.tag != "state":
            print(line, end="", file=sys.stderr)  # The result, or why you were removed.
            return
        turn = Turn()
        take_turn(config, _state(document, config.seat), turn)
        _send(turn.xml)


def _send(document: Element) -> None:
    print(tostring(document, encoding="unicode"), flush=True)


def _config(welcome: Element) -> Config:
    config = welcome[0].attrib
    limits = ("maxOffers", "maxVars", "maxConstraints", "maxWeight", "maxClauseLength")
    seat, domain = int(welcome.attrib["seat"]), welcome.attrib["domain"]
    return Config(seat, domain, Decimal(config["mindec"]), *(int(config[key]) for key in limits))


def _state(state: Element, seat: int) -> State:
    return State(
        round=int(state.attrib["round"]),
        wind_down=state.attrib["windDown"] == "true",
        balance=Decimal(state.findall("account")[seat - 1].attrib["balance"]),
        store=[_derivative(element) for element in state.findall("forSale")],
        contracts=[_derivative(element) for element in state.findall("bought")],
    )


def _derivative(element: Element) -> Derivative:
    return Derivative(
        id=int(element.attrib["id"]),
        seller=int(element.attrib["seller"]),
        type=element.attrib["type"],
        price=Decimal(element.attrib["price"]),
        buyer=int(element.get("buyer", "0")),
        delivered=element.get("delivered") == "true",
        material=[_constraint(child.attrib) for child in element.findall("rawMaterial/*")],
    )


def _constraint(fields: dict[str, str]) -> Constraint:
    numbers = [int(word) for word in (fields.get("vars") or fields["literals"]).split()]
    relation = int(fields["relation"]) if "relation" in fields else None
    return Constraint(int(fields["weight"]), numbers, relation)
