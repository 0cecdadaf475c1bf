# The run that found tuned:2048-deep
game: 2048
seed: 1
rules: {four_probability: 0.1}
player: {evaluator: full, depth: 2}
budget: {games: 40000}
holdout: {games: 4000}
