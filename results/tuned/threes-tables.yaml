# The run that found tuned:threes-tables
game: threes
seed: 1
rules: {variant: official, bonus: random}
player: {evaluator: tables, depth: 1}
search: {start_from: "tuned:threes"}
budget: {games: 12000000}
holdout: {games: 100000}
