# The run that found tuned:memory
game: memory
seed: 1
rules: {pairs: 8, players: 2}
player: {policy: weighted, opponent: optimal}
search: {method: ga}
budget: {games: 2000000}
holdout: {games: 100000}
