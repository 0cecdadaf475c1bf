# The run that found tuned:2048-tables-deep
game: 2048
seed: 1
rules: {four_probability: 0.1}
player: {evaluator: tables, depth: 2}
search: {start_from: "tuned:2048-tables"}
budget: {games: 800000}
holdout: {games: 4000}
