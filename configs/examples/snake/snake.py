"""A Snake bot. `python3 snake.py SEED` plays one game and prints its score.

docs/guide.md tunes it, and a test holds that page to this file.
"""

import random
import sys

# What the bot likes about a move. These are first guesses.
APPLE_WEIGHT = 100  # for each step nearer to the apple
ROOM_WEIGHT = 200  # for the share of the free cells that it can still reach
EXIT_WEIGHT = 100  # for each free cell beside its head
WALL_WEIGHT = -100  # for moving along a wall

SIZE = 6
MAX_MOVES = 150

Cell = tuple[int, int]
BOARD = [(x, y) for x in range(SIZE) for y in range(SIZE)]


def distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


BESIDE = {a: [b for b in BOARD if distance(a, b) == 1] for a in BOARD}


def room(head: Cell, free: set[Cell]) -> float:
    """The share of the free cells that can be reached from the head."""
    reached, unseen = [head], free - {head}
    for cell in reached:
        for other in BESIDE[cell]:
            if other in unseen:
                unseen.remove(other)
                reached.append(other)
    return len(reached) / len(free)


def evaluate(head: Cell, free: set[Cell], apple: Cell) -> float:
    """How good it looks to move the head to this cell."""
    score = -APPLE_WEIGHT * distance(head, apple)
    score += ROOM_WEIGHT * room(head, free)
    score += EXIT_WEIGHT * sum(cell in free for cell in BESIDE[head])
    score += WALL_WEIGHT * (len(BESIDE[head]) < 4)
    return score


def play(seed: int) -> int:
    """Plays until the snake is stuck or out of moves, and counts its apples."""
    dice = random.Random(seed)
    snake = [(2, 0), (1, 0), (0, 0)]  # the head comes first
    apple = dice.choice([cell for cell in BOARD if cell not in snake])
    apples = 0
    for _ in range(MAX_MOVES):
        free = set(BOARD) - set(snake[:-1])  # the tail moves out of the way
        moves = [cell for cell in BESIDE[snake[0]] if cell in free]
        if not moves:
            break
        head = max(moves, key=lambda move: evaluate(move, free, apple))
        snake.insert(0, head)
        if head != apple:
            snake.pop()
            continue
        apples += 1
        if len(snake) == len(BOARD):
            break
        apple = dice.choice([cell for cell in BOARD if cell not in snake])
    return apples


if __name__ == "__main__":
    print(play(int(sys.argv[1])))
