"""The Python side of the protocol in ../peer.go."""

import sys

BUDGET, SEED = int(sys.argv[1]), int(sys.argv[2])
START = [float(x) for x in sys.argv[3].split(",")]


def _text(point):
    return ",".join(repr(float(x)) for x in point)


def play(points, first, games):
    """Returns each point's mean score on the same seeds; higher is better."""
    print("play", first, games, *map(_text, points), flush=True)
    return [float(x) for x in input().split()]


def answer(point):
    print("answer", _text(point), flush=True)
