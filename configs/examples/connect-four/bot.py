"""A Connect Four bot, and the few lines that let heurtune tune it.

The bot takes a win, blocks a loss, and avoids playing under a cell where the
opponent would win. Among the other moves it picks the one whose position has
the highest weighted sum of features.

A player's stones are an integer with bit 7 * column + row set for each stone.
The seventh bit of each column stays clear, so that no line wraps around.
"""

import json
import random
import sys

COLUMNS = [0b111111 << 7 * column for column in range(7)]
BOARD = sum(COLUMNS)
BOTTOM = sum(1 << 7 * column for column in range(7))
ODD_ROWS = BOTTOM * 0b010101  # the first, third and fifth from the bottom
SIDEWAYS = (7, 6, 8)  # the step along a row and along each diagonal
CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)
OPENING_MOVES = 6  # too few to win or to overfill a column


def count(cells):
    return bin(cells).count("1")


def playable(taken):
    """The lowest empty cell of each column."""
    return (taken + BOTTOM) & BOARD


def threats(stones, empty):
    """The empty cells that would complete four in a row."""
    cells = stones << 1 & stones << 2 & stones << 3
    for step in SIDEWAYS:
        before, after = stones << step, stones >> step
        cells |= before & stones << 2 * step & (stones << 3 * step | after)
        cells |= after & stones >> 2 * step & (stones >> 3 * step | before)
    return cells & empty


def twos(stones, empty):
    """How many rows and diagonals of four hold two stones and two empty cells."""
    room, total = stones | empty, 0
    for step in SIDEWAYS:
        free = room & room >> step
        free &= free >> 2 * step
        one, both = stones ^ stones >> step, stones & stones >> step
        none = ~(one | both)
        total += count(free & (one & one >> 2 * step | both & none >> 2 * step | none & both >> 2 * step))
    return total


def evaluate(mine, theirs, column, weights):
    """The worth of the position after my move in this column."""
    taken = mine | theirs
    empty = BOARD ^ taken
    my_threats = threats(mine, empty)
    forcing = count(my_threats & playable(taken))
    if forcing > 1:
        return float("inf")
    # As the board fills up, the first player gets the odd rows, and the second the even.
    my_rows = ODD_ROWS if count(taken) % 2 else ~ODD_ROWS
    return (
        weights["centre"] * (column == 3)
        + weights["beside_centre"] * (column in (2, 4))
        + weights["height"] * count(taken & COLUMNS[column])
        + weights["twos"] * twos(mine, empty)
        + weights["their_twos"] * twos(theirs, empty)
        + weights["threats"] * count(my_threats)
        + weights["their_threats"] * count(threats(theirs, empty))
        + weights["zugzwang_threats"] * count(my_threats & my_rows)
        + weights["stacked_threats"] * count(my_threats & my_threats >> 1)
        + weights["forcing"] * forcing
    )


def choose(mine, theirs, weights):
    """The cell to play, when I cannot win at once."""
    taken = mine | theirs
    moves, danger = playable(taken), threats(theirs, BOARD ^ taken)
    moves = moves & danger or moves & ~(danger >> 1) or moves
    columns = [column for column in CENTRE_FIRST if moves & COLUMNS[column]]
    best = max(columns, key=lambda column: evaluate(mine | moves & COLUMNS[column], theirs, column, weights))
    return moves & COLUMNS[best]


def play(first: dict[str, float], second: dict[str, float], seed: int) -> float:
    """The first player's result: 1 for a win, 0.5 for a draw and 0 for a loss."""
    chance = random.Random(seed)
    mover = waiter = 0
    for turn in range(42):
        taken = mover | waiter
        if turn < OPENING_MOVES:
            move = playable(taken) & COLUMNS[int(7 * chance.random())]
        elif threats(mover, playable(taken)):
            return 1 - turn % 2
        else:
            move = choose(mover, waiter, second if turn % 2 else first)
        mover, waiter = waiter, mover | move
    return 0.5


if __name__ == "__main__":
    # heurtune's jsonl protocol: a line of results for each line of weights and seeds.
    for line in sys.stdin:
        request = json.loads(line)
        mine, theirs, seeds = request["weights"], request["opponent"], request["seeds"]
        scores = [1 - play(theirs, mine, seed) if request["side"] else play(mine, theirs, seed) for seed in seeds]
        print(json.dumps({"id": request["id"], "scores": scores}), flush=True)
