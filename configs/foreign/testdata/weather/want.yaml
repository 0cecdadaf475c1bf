# Made from config.json. Keep it in that file's folder, where the command runs.
#
# - the file names no program: set program.command to one that plays a game with the weights it is sent
# - Lmr.Base is an integer, so its bounds of 0.5 and 200 are rounded inwards
# - Lmr.Base is an integer, so its start of 75.4 is rounded
# - Aspiration has no step size above 0, so its range sets the size of its mutations
# - the parameters' elo_per_val is not carried over
game: external

program:
  command: [python3, play.py]
  protocol: jsonl

weights:
  - {name: Razor, start: 250, min: 50, max: 500, type: int, spread: 20}
  - {name: Lmr.Base, start: 75, min: 1, max: 200, type: int, spread: 7.5}
  - {name: Aspiration, start: 12, min: 1, max: 40, type: int}
