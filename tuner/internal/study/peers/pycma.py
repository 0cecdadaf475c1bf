"""pycma with shared seeds that change each generation, and its mean as the answer.

The last argument multiplies the default population size.
"""

import math
import sys
import warnings

from host import BUDGET, SEED, START, answer, play

warnings.simplefilter("ignore")  # it warns at import that it cannot plot
import cma  # noqa: E402

population = int(sys.argv[4]) * (4 + int(3 * math.log(len(START))))
generations = 40 + len(START)
games = max(1, BUDGET // (population * generations))
options = {"bounds": [0, 1], "popsize": population, "seed": SEED, "verbose": -9}
strategy = cma.CMAEvolutionStrategy(START, 0.2, options)
for generation in range(BUDGET // (population * games)):
    points = strategy.ask()
    strategy.tell(points, [-score for score in play(points, generation * games, games)])
answer(strategy.result.xfavorite)
