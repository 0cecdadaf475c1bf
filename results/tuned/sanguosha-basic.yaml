# The run that found tuned:sanguosha-basic
game: sanguosha
seed: 1
rules: {deck: basic}
player: {evaluator: basic, opponent: start, side: both}
search: {method: ga}
budget: {games: 300000}
holdout: {games: 20000}
