"""pycma with shared seeds that change each generation.

The variant is a factor on the default population size, with the games spread
over a fixed number of generations, or "plain" for one game each.
"""

import math
import warnings

from host import Point, Task, play, serve

warnings.simplefilter("ignore")  # it warns at import that it cannot plot
import cma  # noqa: E402


def tune(task: Task) -> Point:
    """Returns the distribution's mean or, without noise, the best point played."""
    plain, weights = task.variant == "plain", len(task.start)
    population = (1 if plain else int(task.variant)) * (4 + int(3 * math.log(weights)))
    games = 1 if plain else max(1, task.budget // (population * (40 + weights)))
    options = {"bounds": [0, 1], "popsize": population, "seed": task.seed, "verbose": -9}
    strategy = cma.CMAEvolutionStrategy(task.start, 0.2, options)
    # Without noise, one game is kept for the final mean, as in cma.fmin.
    for generation in range((task.budget - task.exact) // (population * games)):
        points = strategy.ask()
        strategy.tell(points, [-score for score in play(points, generation * games, games)])
        if task.exact and strategy.stop():
            break
    result = strategy.result
    if task.exact and -play([result.xfavorite], 0, 1)[0] > result.fbest:
        return result.xbest
    return result.xfavorite


serve(tune)
