# The run that found tuned:threes
game: threes
seed: 1
rules: {variant: official}
player: {evaluator: full, depth: 1}
budget: {games: 2000000}
holdout: {games: 100000}
