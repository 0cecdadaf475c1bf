# A Connect Four bot in plain Python, tuned against its hand-set start weights.
# To tune your own bot, change the command and the weights.
game: external

program:
  command: [python3, bot.py]   # runs in this file's folder, without a shell
  protocol: jsonl
  timeout: 5s                  # for one game

player: {opponent: start}      # each seed is played from both sides

weights:
  - {name: centre, start: 3, min: -10, max: 20}            # the move is in the middle column
  - {name: beside_centre, start: 2, min: -10, max: 20}     # or in one next to it
  - {name: height, start: 0, min: -5, max: 5}              # its row, from 1 at the bottom
  - {name: twos, start: 2, min: -5, max: 10}               # my lines with two stones and two gaps
  - {name: their_twos, start: -2, min: -10, max: 5}
  - {name: threats, start: 5, min: -10, max: 30}           # empty cells that would win for me
  - {name: their_threats, start: -5, min: -30, max: 10}
  - {name: zugzwang_threats, start: 2, min: -10, max: 30}  # those in the rows that fall to me in the end
  - {name: stacked_threats, start: 10, min: -10, max: 50}  # those right under another
  - {name: forcing, start: 0, min: -30, max: 10}           # the opponent must block at once

budget: {games: 10000}
holdout: {games: 1000}
