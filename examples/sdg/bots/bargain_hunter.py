"""Values a type by a fair coin, so it misses bargains and sells some types too cheaply."""

from market import Type, play


def worth(kind: Type) -> float:
    """The share of rows that satisfy the type's strictest relation."""
    return min(relation.bit_count() for relation in kind) / 8


play("bargain-hunter", worth, wares=[(126,), (60,), (23,), (102,)])
