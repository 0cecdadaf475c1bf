# The run that found tuned:threes-simple
game: threes
seed: 1
rules: {variant: simple}
player: {evaluator: full, depth: 1}
budget: {games: 500000}
holdout: {games: 100000}
