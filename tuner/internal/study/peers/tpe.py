"""Optuna's multivariate TPE from the start weights, on one list of seeds.

The variant is the most trials. The last tenth of the budget, or more, plays the
best trials again on new seeds, so that the answer is not merely the luckiest.
"""

import warnings

import optuna

from host import Point, Task, play, serve

FINALISTS, FEWEST_FINAL_GAMES = 10, 5

warnings.simplefilter("ignore")  # multivariate is marked experimental
optuna.logging.set_verbosity(optuna.logging.ERROR)


def suggest(trial: optuna.Trial, task: Task) -> list[float]:
    """Asks only for the active weights. A parent comes before its children."""
    point = list(task.start)
    for axis, (options, parent) in enumerate(zip(task.options, task.parents)):
        if parent >= 0 and trial.params[f"x{parent}"] != task.needed[axis]:
            continue
        if options:
            point[axis] = (trial.suggest_categorical(f"x{axis}", range(options)) + 0.5) / options
        else:
            point[axis] = trial.suggest_float(f"x{axis}", 0, 1)
    trial.set_user_attr("point", point)
    return point


def tune(task: Task) -> Point:
    """Returns the finalist that scores most on the new seeds."""
    trials = min(int(task.variant), task.budget * 8 // 10)
    games = task.budget * 9 // 10 // trials
    # With group, weights that are active together are modelled together.
    sampler = optuna.samplers.TPESampler(seed=task.seed, multivariate=True, group=max(task.parents) >= 0)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.enqueue_trial({f"x{i}": int(x * n) if n else x for i, (x, n) in enumerate(zip(task.start, task.options))})
    study.optimize(lambda trial: play([suggest(trial, task)], 0, games)[0], n_trials=trials)
    left = task.budget - games * trials
    best = sorted(study.trials, key=lambda trial: -trial.value)[: min(FINALISTS, left // FEWEST_FINAL_GAMES)]
    points = [trial.user_attrs["point"] for trial in best]
    scores = play(points, games, left // len(points))
    return points[scores.index(max(scores))]


serve(tune)
