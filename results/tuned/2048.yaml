# The run that found tuned:2048
game: 2048
seed: 1
rules: {four_probability: 0.1}
player: {evaluator: full, depth: 1}
budget: {games: 4000000}
holdout: {games: 100000}
