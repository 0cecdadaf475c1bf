# The run that found tuned:threes-classic
game: threes
seed: 1
rules: {variant: simple}
player: {evaluator: classic, depth: 1}
budget: {games: 100000}
holdout: {games: 100000}
