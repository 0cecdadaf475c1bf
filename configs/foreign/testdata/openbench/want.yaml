# Made from spsa.txt. Keep it in that file's folder, where the command runs.
#
# - the file names no program: set program.command to one that plays a game with the weights it is sent
# - c_end and r_end are not carried over: they are step sizes for SPSA, and this search finds its own
# - Tempo is an integer, so its start of 14.6 is rounded
game: external

program:
  command: [python3, play.py]
  protocol: jsonl

weights:
  - {name: LMRBase, start: 0.75, min: 0.25, max: 2}
  - {name: RazorMargin, start: 250, min: 50, max: 500, type: int}
  - {name: Tempo, start: 15, min: 0, max: 30, type: int}
  - {name: "Off", fixed: 3, type: int}
