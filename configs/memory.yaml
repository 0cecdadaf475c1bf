# Memory for two players, against perfect play: shows how near the optimum tuning ends
game: memory
seed: 1

rules:
  pairs: 8            # 1 to 1000
  players: 2          # 2 scores the lead in pairs; 1 the moves needed, where lower is better
  # Under either of these two rules, choose an opponent other than optimal.
  # memory: 6         # remember only the last 6 cards seen; the default is perfect
  # sees: own         # see only the cards that you turn yourself; the default is all

player:
  policy: weighted    # weighted and infogain can be tuned; optimal, greedy and random have no weights
  opponent: optimal   # any of the same five
  # samples: 32       # layouts that infogain samples for each move

# All weights are tuned unless fixed here; `heurtune list memory` names them.
# weights:
#   - {name: one_known, fixed: 0}

budget:
  games: 2000000
holdout:
  games: 100000
