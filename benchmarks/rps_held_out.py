"""Opponents that the RPS champion was never tuned on, for `rps_strength.py`.

Items are 0 (rock), 1 (paper) and 2 (scissors), so `item + 1` beats `item`. Each opponent is a
generator that yields its next item, modulo 3. It is handed the two lists of items so far, which
grow between yields, and draws its own parameters anew for each match.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random

Items = Iterator[int]
Opponent = Callable[[Random, list[int], list[int]], Items]
OPPONENTS: dict[str, Opponent] = {}


def opponent(play: Opponent) -> Opponent:
    OPPONENTS[play.__name__] = play
    return play


def gain(own: int, other: int) -> int:
    return (0, 1, -1)[(own - other) % 3]


def best(rng: Random, values: Sequence[float]) -> int:
    top = max(values)
    return rng.choice([index for index, value in enumerate(values) if value == top])


def draw(rng: Random, weights: Sequence[float]) -> int:
    return rng.choices(range(len(weights)), weights)[0]


def noisy(rng: Random, item: int, noise: float) -> int:
    return rng.randrange(3) if rng.random() < noise else item


# Opponents that ignore the other player.


@opponent
def smudged_tune(rng: Random, own: list[int], other: list[int]) -> Items:
    """Repeats a tune of 7 to 40 items, a quarter of them smudged."""
    for item in itertools.cycle(rng.choices(range(3), k=rng.randint(7, 40))):
        yield noisy(rng, item, 0.25)


@opponent
def phrase_book(rng: Random, own: list[int], other: list[int]) -> Items:
    """Strings together phrases from a book of six."""
    book = [rng.choices(range(3), k=rng.randint(3, 8)) for _ in range(6)]
    while True:
        yield from rng.choice(book)


@opponent
def tide(rng: Random, own: list[int], other: list[int]) -> Items:
    """Its favourite item comes and goes in waves."""
    speed = rng.uniform(0.03, 0.2)
    while True:
        yield draw(rng, [math.exp(1.5 * math.sin(speed * len(own) + 2.1 * i)) for i in range(3)])


@opponent
def card_dealer(rng: Random, own: list[int], other: list[int]) -> Items:
    """Deals from a small deck, and shuffles when it is through."""
    deck = [0, 1, 2] * rng.randint(2, 4)
    while True:
        yield from rng.sample(deck, len(deck))


@opponent
def digit_sums(rng: Random, own: list[int], other: list[int]) -> Items:
    """Counts the ones in successive binary numbers."""
    for number in itertools.count(rng.randrange(1000)):
        yield number.bit_count()


# Opponents that react by a fixed rule.


@opponent
def gambler(rng: Random, own: list[int], other: list[int]) -> Items:
    """Like a person: stays after a win, moves on after a loss, and shuns three in a row."""
    yield from rng.choices(range(3), k=2)
    while True:
        weights = [1.2, 1.0, 0.9]
        weights[(own[-1] + (1, 0, 2)[(own[-1] - other[-1]) % 3]) % 3] *= 2.5
        weights[own[-1]] *= 0.3 if own[-1] == own[-2] else 1
        yield draw(rng, weights)


@opponent
def automaton(rng: Random, own: list[int], other: list[int]) -> Items:
    """A machine of eight hidden states, driven by the other's items."""
    moves, state = [rng.choices(range(8), k=3) for _ in range(8)], 0
    while True:
        yield noisy(rng, state, 0.1)
        state = moves[state][other[-1]]


@opponent
def three_terms(rng: Random, own: list[int], other: list[int]) -> Items:
    """Adds up three earlier items."""
    lags = [rng.randint(1, 2), rng.randint(1, 2), rng.randint(3, 4)]
    yield from rng.choices(range(3), k=4)
    while True:
        yield noisy(rng, own[-lags[0]] + other[-lags[1]] + other[-lags[2]], 0.1)


@opponent
def long_grudge(rng: Random, own: list[int], other: list[int]) -> Items:
    """Beats what the other played 5 to 25 rounds ago."""
    lag = rng.randint(5, 25)
    yield from rng.choices(range(3), k=lag)
    while True:
        yield noisy(rng, other[-lag] + 1, 0.2)


@opponent
def moody(rng: Random, own: list[int], other: list[int]) -> Items:
    """Takes up a new table of replies every 30 to 120 rounds."""
    yield rng.randrange(3)
    while True:
        replies = rng.choices(range(3), k=9)
        for _ in range(rng.randint(30, 120)):
            yield noisy(rng, replies[3 * own[-1] + other[-1]], 0.1)


@opponent
def hustler(rng: Random, own: list[int], other: list[int]) -> Items:
    """Shows one item for a while, then beats the answer to it."""
    while True:
        bait = rng.randrange(3)
        yield from [bait] * rng.randint(3, 9) + [bait + 2] * rng.randint(1, 4)


# Opponents that learn.


@opponent
def regret_matcher(rng: Random, own: list[int], other: list[int]) -> Items:
    """Plays each item in proportion to its regret at not having played it."""
    regrets = [0, 0, 0]
    while True:
        yield draw(rng, [max(regret, 0) + 0.01 for regret in regrets])
        for item in range(3):
            regrets[item] += gain(item, other[-1]) - gain(own[-1], other[-1])


@opponent
def hedger(rng: Random, own: list[int], other: list[int]) -> Items:
    """Exponential weights on the three items, with forgetting."""
    scores, rate = [0.0] * 3, rng.uniform(0.3, 1)
    while True:
        yield draw(rng, [math.exp(rate * score) for score in scores])
        scores = [0.93 * score + gain(item, other[-1]) for item, score in enumerate(scores)]


@opponent
def q_learner(rng: Random, own: list[int], other: list[int]) -> Items:
    """Q-learning, with the last round as its state."""
    values, state = [[0.0] * 3 for _ in range(9)], 0
    while True:
        yield noisy(rng, best(rng, values[state]), 0.1)
        row, state = values[state], 3 * own[-1] + other[-1]
        row[own[-1]] += 0.2 * (gain(own[-1], other[-1]) + 0.5 * max(values[state]) - row[own[-1]])


@opponent
def perceptron(rng: Random, own: list[int], other: list[int]) -> Items:
    """Predicts the other from both players' last five items."""
    weights: dict[tuple[int, int], list[float]] = defaultdict(lambda: [0.0] * 3)
    while True:
        rows = [weights[feature] for feature in enumerate(own[-5:] + other[-5:])]
        expected = best(rng, [sum(row[item] for row in rows) for item in range(3)])
        yield expected + 1
        for row in rows:
            row[other[-1]] += 1
            row[expected] -= 1


@opponent
def n_gram(rng: Random, own: list[int], other: list[int]) -> Items:
    """Beats the likeliest sequel to the other's last few items, by fading counts."""
    order, decay = rng.randint(1, 4), rng.uniform(0.8, 1)
    counts: dict[tuple[int, ...], list[float]] = defaultdict(lambda: [0.0] * 3)
    while True:
        row = counts[tuple(other[-order:])]
        yield best(rng, row) + 1
        row[:] = [decay * count + (item == other[-1]) for item, count in enumerate(row)]


@opponent
def neighbours(rng: Random, own: list[int], other: list[int]) -> Items:
    """Asks the five of the last 60 moments that are most like the present."""

    def likeness(then: int) -> int:
        return sum(side[then - lag] == side[-lag] for side in (own, other) for lag in (1, 2, 3))

    yield from rng.choices(range(3), k=10)
    while True:
        nearest = sorted(range(max(3, len(own) - 60), len(own)), key=likeness)[-5:]
        yield best(rng, [sum(other[then] == item for then in nearest) for item in range(3)]) + 1


@opponent
def committee(rng: Random, own: list[int], other: list[int]) -> Items:
    """Follows whichever of three learners, or of their second guesses, has done best lately."""
    members = [play(rng, own, other) for play in (n_gram, perceptron, hedger)]
    scores = [0.0] * 9
    while True:
        advice = [item + steps for item in map(next, members) for steps in range(3)]
        yield advice[best(rng, scores)]
        scores = [0.9 * s + gain(item, other[-1]) for s, item in zip(scores, advice, strict=True)]


@opponent
def turncoat(rng: Random, own: list[int], other: list[int]) -> Items:
    """Becomes another of these opponents every 200 rounds."""
    while True:
        play = rng.choice([smudged_tune, gambler, automaton, q_learner, n_gram, regret_matcher])
        yield from itertools.islice(play(rng, own, other), 200)


@opponent
def sleeper(rng: Random, own: list[int], other: list[int]) -> Items:
    """Plays at random for half the match, and only then starts to learn."""
    yield from rng.choices(range(3), k=500)
    yield from n_gram(rng, own, other)
