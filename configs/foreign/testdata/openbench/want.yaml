# Made from spsa.txt. Keep it in that file's folder, where the command runs.
#
# - the file names no program: set program.command to one that plays a game with the weights it is sent
# - r_end is not carried over: it is SPSA's learning rate, and this search needs none
# - Tempo is an integer, so its start of 14.6 is rounded
# - Depth.Cut is an integer, so its bounds of 0.5 and 8.5 are rounded inwards
game: external

program:
  command: [python3, play.py]
  protocol: jsonl

weights:
  - {name: LMRBase, start: 0.75, min: 0.25, max: 2, spread: 0.05}
  - {name: RazorMargin, start: 250, min: 50, max: 500, type: int, spread: 22.5}
  - {name: Tempo, start: 15, min: 0, max: 30, type: int, spread: 1.5}
  - {name: "Off", fixed: 3, type: int}
  - {name: Depth.Cut, start: 3, min: 1, max: 8, type: int, spread: 0.5}
