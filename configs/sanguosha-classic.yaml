# Only the ten integers of the Sanguosha tutorial's table of card values
game: sanguosha
seed: 1

rules:
  deck: basic             # slash, dodge, peach, duel, ex_nihilo and snatch
  # players: 4            # 2 to 10; four are lord, rebel, loyalist, rebel
  # roles: open           # open | hidden
  # rounds: 100           # a game that passes this many rounds is a draw

player:
  evaluator: classic      # targets and conditions stay the tutorial's
  opponent: start         # start | pool (also the run's earlier champions) | a weights file
  side: both              # both | lord | rebels | renegade
  # policy: greedy        # greedy | montecarlo | random
  # rollouts: 200         # games played out for each action, by montecarlo (200) and by advise (2000)

# Weights that are not listed are tuned within their default bounds.
# `heurtune list sanguosha-classic` shows the weights and the options.
# weights:
#   - {name: duel, start: 4, min: 1, max: 9}
#   - {name: peach_low_hp, fixed: 2}

search:
  method: ga              # ga | cmaes | random
  # start_from: tuned:sanguosha-classic

budget:
  games: 300000           # with side: both, a game is one deal played twice

holdout:
  games: 20000            # fresh deals against the fixed opponent give the reported score
