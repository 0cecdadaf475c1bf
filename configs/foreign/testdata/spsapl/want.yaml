# Made from engine.var. Keep it in that file's folder, where the command runs.
#
# - the file names no program: set program.command to one that plays a game with the weights it is sent
# - r_end is not carried over: it is SPSA's learning rate, and this search needs none
# - the seventh column is taken for the Elo that spsa.pl simulates, and is not carried over
game: external

program:
  command: [python3, play.py]
  protocol: jsonl

weights:
  - {name: Margin, start: 40, min: 0, max: 100, type: int, spread: 5}
  - {name: Tempo, start: 12, min: -20, max: 60, type: int, spread: 2.5}
