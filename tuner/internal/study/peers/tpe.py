"""Optuna's multivariate TPE from the start weights, on one list of seeds.

The last tenth of the budget plays the ten best trials again on new seeds, so
that the answer is not merely the luckiest.
"""

import warnings

import optuna

from host import BUDGET, SEED, START, answer, play

TRIALS, FINALISTS = 200, 10

warnings.simplefilter("ignore")  # multivariate is marked experimental
optuna.logging.set_verbosity(optuna.logging.ERROR)
names = [f"x{i}" for i in range(len(START))]
games = BUDGET * 9 // 10 // TRIALS


def objective(trial):
    return play([[trial.suggest_float(name, 0, 1) for name in names]], 0, games)[0]


study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=SEED, multivariate=True))
study.enqueue_trial(dict(zip(names, START)))
study.optimize(objective, n_trials=TRIALS)
best = sorted(study.trials, key=lambda trial: -trial.value)[:FINALISTS]
points = [[trial.params[name] for name in names] for trial in best]
scores = play(points, games, (BUDGET - games * TRIALS) // FINALISTS)
answer(points[scores.index(max(scores))])
