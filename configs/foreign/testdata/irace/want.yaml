# Made from parameters.txt. Keep it in that file's folder, where the command runs.
#
# - only the first of the 2 initial configurations is carried over, as the start
# - mode is a choice (fast, very slow, deep), which cannot be tuned: it stays at "deep"
# - level is a choice (1, 2, 3), which cannot be tuned: it stays at "2"
# - the condition on cooling is not carried over, so it is always sent: mode %in% c("fast", "deep")
# - width is left out, since its range (1, depth * 2) is an expression: add it with plain bounds
# - the forbidden combination depth > 8 & nodes < 20 is not carried over: the runner can print Inf for it
# - digits = 2 is not carried over: values are sent in full
# - weights without an initial configuration start in the middle of their ranges: set each start to the value in use, since the result is compared with those
# - the scenario's parallel = 4 is not carried over: use --workers
# - line 11 of the scenario is not carried over: source("more.R")
game: external

program:
  command: [python3, ./runner.py]
  protocol: irace
  timeout: 60s
  instances_dir: ./maps
  instances: [small.map, "large.map --limit 5"]
  arguments: ["--deep"]

weights:
  - {name: level, fixed: 2, switch: "--level "}
  - {name: eval.Gain, start: 0.25, min: -1, max: 2.5, switch: "--gain="}
  - {name: cooling, start: 0.01, min: 0.0001, max: 1, scale: log, switch: "--anneal --rate "}
  - {name: depth, start: 3, min: 1, max: 9, type: int, switch: " "}
  - {name: nodes, start: 50, min: 10, max: 1000, type: int, scale: log, switch: "-n"}

seed: 42

budget: {games: 1000}
