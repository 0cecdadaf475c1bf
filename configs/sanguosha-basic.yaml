# Sanguosha with the six kinds of card that tutorials use, two against two
game: sanguosha
seed: 1

rules:
  deck: basic             # slash, dodge, peach, duel, ex_nihilo and snatch
  # players: 4            # 2 to 10; four are lord, rebel, loyalist, rebel
  # roles: open           # open | hidden
  # rounds: 100           # a game that passes this many rounds is a draw

player:
  opponent: start         # start | pool (also the run's earlier champions) | a weights file
  side: both              # both | lord | rebels | renegade
  # policy: greedy        # greedy | montecarlo | random
  # rollouts: 200         # games played out for each action, by montecarlo (200) and by advise (2000)

# Weights that are not listed are tuned within their default bounds.
# `heurtune list sanguosha-basic` shows the weights and the options.
# weights:
#   - {name: slash_target_lord, start: 2, min: 0, max: 10}
#   - {name: keep_duplicate, fixed: 0}

search:
  method: ga              # ga | cmaes | random
  # start_from: tuned:sanguosha-basic

budget:
  games: 300000           # with side: both, a game is one deal played twice

holdout:
  games: 20000            # fresh deals against the fixed opponent give the reported score
