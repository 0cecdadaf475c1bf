# The run that found tuned:threes-tables-deep
game: threes
seed: 1
rules: {variant: official, bonus: random}
player: {evaluator: tables, depth: 2}
search: {start_from: "tuned:threes-tables"}
budget: {games: 400000}
holdout: {games: 10000}
