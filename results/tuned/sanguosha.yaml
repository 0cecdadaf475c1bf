# The run that found tuned:sanguosha
game: sanguosha
seed: 1
rules: {deck: standard}
player: {evaluator: standard, opponent: start, side: both}
search: {method: ga}
budget: {games: 300000}
holdout: {games: 20000}
