"""Values a type by the best biased coin: what a buyer can reach, whatever the seller delivers."""

import functools

from market import Type, play


def holds(relation: int, bias: float) -> float:
    """The chance that `relation` holds when each variable is true with chance `bias`."""
    rows = [row for row in range(8) if relation >> row & 1]
    return sum(bias ** row.bit_count() * (1 - bias) ** (3 - row.bit_count()) for row in rows)


@functools.cache
def worth(kind: Type) -> float:
    return max(min(holds(relation, step / 50) for relation in kind) for step in range(51))


# Few rows satisfy these, so they look cheap to a careless buyer.
play("appraiser", worth, wares=[(22,), (104,), (2,), (6,), (24,)])
