# Made from engine.clop. Keep it in that file's folder, where the command runs.
#
# - DrawElo 100 is not carried over: a draw scores 0.5
# - H 3 is not carried over: it belongs to CLOP's regression
# - Correlations all is not carried over: it belongs to CLOP's regression
# - StopOnError false is not carried over: a failed game costs its candidate, and the run goes on
# - line 15 is not a CLOP setting, and is left out: Procesor cpu2
# - each Processor plays one game at a time: remove program.processors to use every worker
# - the weights start in the middle of their ranges: set each start to the value in use, since the result is compared with those
game: external

program:
  command: [python3, match.py, "--tc=40/1"]
  protocol: clop
  replications: 2
  processors: [cpu0, cpu1]

weights:
  - {name: Eval.Mobility, start: 0, min: -1, max: 1}
  - {name: Margin, start: 151, min: 0, max: 301, type: int}
  - {name: Exploration, start: 1, min: 0.01, max: 100, scale: log}
  - {name: Playouts, start: 100, min: 10, max: 1000, type: int, scale: log}

name: "null"
