# Sanguosha with all 108 cards, five players and hidden roles
game: sanguosha
seed: 1

rules:
  deck: standard          # standard | basic
  # players: 5            # 2 to 10
  # roles: hidden         # hidden | open
  # rounds: 100           # a game that passes this many rounds is a draw

player:
  opponent: start         # start | pool (also the run's earlier champions) | a weights file
  side: both              # both | lord | rebels | renegade
  # policy: greedy        # greedy | montecarlo | random
  # rollouts: 200         # games played out for each action, by montecarlo (200) and by advise (2000)

# Weights that are not listed are tuned within their default bounds.
# `heurtune list sanguosha` shows the weights and the options.
# weights:
#   - {name: keep_peach, start: 7, min: 4, max: 10}
#   - {name: priority_ex_nihilo, fixed: 10}

search:
  method: ga              # ga | cmaes | random
  # start_from: tuned:sanguosha

budget:
  games: 300000           # with side: both, a game is one deal played twice

holdout:
  games: 20000            # fresh deals against the fixed opponent give the reported score
