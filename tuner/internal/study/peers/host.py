"""The Python side of the protocol in ../peer.go."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass

Point = Iterable[float]


@dataclass
class Task:
    """One run. The lists have a number for each axis."""

    budget: int
    seed: int
    exact: bool
    variant: str
    start: list[float]
    options: list[int]
    parents: list[int]
    needed: list[int]


def _text(point: Point) -> str:
    return ",".join(repr(float(x)) for x in point)


def play(points: Iterable[Point], first: int, games: int) -> list[float]:
    """Returns each point's mean score on the same seeds; higher is better."""
    sys.stdout.write(f"play {first} {games} {' '.join(map(_text, points))}\n")
    sys.stdout.flush()
    return [float(x) for x in sys.stdin.readline().split()]


def serve(tune: Callable[[Task], Point]) -> None:
    """Answers each task until the input ends."""
    for line in sys.stdin:
        budget, seed, exact, variant, start, *lists = line.split()
        options, parents, needed = ([int(x) for x in text.split(",")] for text in lists)
        point = [float(x) for x in start.split(",")]
        task = Task(int(budget), int(seed), exact == "true", variant, point, options, parents, needed)
        print("answer", _text(tune(task)), flush=True)
