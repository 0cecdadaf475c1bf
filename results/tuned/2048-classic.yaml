# The run that found tuned:2048-classic
game: 2048
seed: 1
rules: {four_probability: 0.1}
player: {evaluator: classic, depth: 1}
budget: {games: 400000}
holdout: {games: 100000}
