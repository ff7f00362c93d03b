"""A bot for the Specker Derivative Game. Change `take_turn`, and the helpers that it calls."""

from collections.abc import Iterator
from decimal import Decimal

from protocol import Config, Constraint, State, Turn, play


def take_turn(config: Config, state: State, turn: Turn) -> None:
    """Fill in `turn`. This bot keeps every rule, but has no idea what anything is worth."""
    for contract in state.contracts:
        if contract.buyer == config.seat and contract.delivered:
            turn.deliver_product(contract.id, finish(contract.material))
        elif contract.seller == config.seat and not contract.delivered:
            turn.deliver_material(contract.id, raw_material(config, contract.type))
    if state.wind_down:
        return

    # Rule 3: buy something, or else re-offer all that the others offer.
    theirs = [offer for offer in state.store if offer.seller != config.seat]
    cheapest = min(theirs, key=lambda offer: offer.price, default=None)
    if cheapest and cheapest.price < state.balance:
        turn.buy(cheapest.id)
        state.store.remove(cheapest)
    else:
        for offer in theirs:
            if offer.price >= config.mindec:
                offer.price -= config.mindec
                turn.reoffer(offer.id, offer.price)

    # Rule 4: offer something new. No quality is above 1, so a price of 1 cannot lose.
    best_type, best_price = "", Decimal(-1)
    for type_ in types(config):
        rivals = [offer.price - config.mindec for offer in state.store if offer.type == type_]
        price = min(rivals, default=Decimal(1))
        if price > best_price:
            best_type, best_price = type_, price
        if price == 1:
            break
    if best_price >= 0:
        turn.create(best_type, best_price)


def types(config: Config) -> Iterator[str]:
    """Types to offer, spelled as the administrator spells them."""
    if config.domain == "csp":
        return (str(relation) for relation in range(256))
    lengths = range(1, min(config.max_clause_length, config.max_vars, 5) + 1)
    kinds = [f"{length}:{positive}" for length in lengths for positive in range(length + 1)]
    return (f"{first} {second}" for i, first in enumerate(kinds) for second in kinds[i:])


def raw_material(config: Config, type_: str) -> list[Constraint]:
    """A formula of the type. One constraint is legal, and as easy for the buyer as can be."""
    first = type_.split()[0]
    if config.domain == "csp":
        return [Constraint(weight=1, literals=[1, 2, 3], relation=int(first))]
    length, positive = (int(number) for number in first.split(":"))
    return [Constraint(1, [var if var <= positive else -var for var in range(1, length + 1)])]


def finish(material: list[Constraint]) -> dict[int, bool]:
    """A value for each variable: all true or all false, whichever satisfies more weight."""
    variables = {abs(literal) for constraint in material for literal in constraint.literals}
    candidates = [dict.fromkeys(variables, value) for value in (True, False)]
    return max(candidates, key=lambda values: sum(c.weight for c in material if c.holds(values)))


if __name__ == "__main__":
    play("starter", take_turn)
