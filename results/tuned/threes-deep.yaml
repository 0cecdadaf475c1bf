# The run that found tuned:threes-deep
game: threes
seed: 1
rules: {variant: official}
player: {evaluator: full, depth: 2}
budget: {games: 60000}
holdout: {games: 10000}
