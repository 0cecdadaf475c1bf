"""Evaluates the BBOB functions of pycma.

A request is a line FUNCTION INSTANCE SEED:POINT..., and its reply has each
point's distance from the optimal value. The seed "true" leaves out the noise.
"""

import functools
import sys
import warnings

import numpy

warnings.simplefilter("ignore")  # it warns at import that it cannot plot
from cma import bbobbenchmarks  # noqa: E402


@functools.lru_cache(maxsize=1)
def instantiate(number: str, instance: str) -> bbobbenchmarks.BBOBFunction:
    return bbobbenchmarks.instantiate(int(number), iinstance=int(instance))[0]


def loss(function: bbobbenchmarks.BBOBFunction, request: str) -> float:
    """Takes one point at a time, since the last bit of a value varies with the size of its batch."""
    seed, point = request.split(":")
    if seed != "true" and function.funId in bbobbenchmarks.noisyIDs:
        numpy.random.seed(int(seed))
    noisy, true = function._evalfull(numpy.array([float(x) for x in point.split(",")]))
    return float(true if seed == "true" else noisy) - float(function.fopt)


for line in sys.stdin:
    number, instance, *requests = line.split()
    print(" ".join(repr(loss(instantiate(number, instance), request)) for request in requests), flush=True)
