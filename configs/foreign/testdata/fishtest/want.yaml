# Made from spsa.txt. Keep it in that file's folder, where the command runs.
#
# - the file names no program: set program.command to one that plays a game with the weights it is sent
# - r_end is not carried over: it is SPSA's learning rate, and this search needs none
# - line 1 is not a parameter, and is left out: Engine 1.0 by its authors
# - line 2 is not a parameter, and is left out: name,start,min,max,c_end,r_end
# - Scale has fractions, so it is sent unrounded, unlike in fishtest: add type: int if the engine needs that
game: external

program:
  command: [python3, play.py]
  protocol: jsonl

weights:
  - {name: "Bonus[0][1]", start: -12, min: -100, max: 100, type: int, spread: 10}
  - {name: Scale, start: 0.5, min: 0, max: 1, spread: 0.05}
