"""A Rock, Paper, Scissors bot. Change `choose`."""

from protocol import Item, Round, play


def choose(history: list[Round]) -> Item:
    """Pick the next item. `history` holds the rounds so far, the latest last."""
    if not history:
        return Item.ROCK
    last = history[-1]
    # Stay with an item until it loses; then move on to the one that beats the winner.
    if last.theirs == last.mine.beaten_by():
        return last.theirs.beaten_by()
    return last.mine


if __name__ == "__main__":
    play(choose)
