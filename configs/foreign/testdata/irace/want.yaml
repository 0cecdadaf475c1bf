# Made from parameters.txt. Keep it in that file's folder, where the command runs.
#
# - the scenario's execDir, arena, does not exist yet
# - the scenario's trainInstancesDir, ./maps#1, does not exist yet
# - the * in an instance is sent as it is, while irace lets a shell act on it: *.map --name "a b"
# - only the first of the 2 initial configurations is carried over, as the start
# - cooling gets 4 decimals, since its bounds need more than digits = 2
# - the forbidden combination is not carried over, so the runner should print Inf for it: grepl("slow", mode) & depth == 1 (this use of grepl is not understood)
# - weights without an initial configuration start at their first choice, or in the middle of their ranges: set each start to the value in use, since the result is compared with those
# - the scenario's parallel = 4 is not carried over; use --workers
# - line 16 of the scenario is not carried over: source("more.R")
game: external

program:
  command: ["/opt/my python/python3", ./runner.py]
  protocol: irace
  bound: 60
  exec_dir: arena
  timeout: 60s
  instances_dir: "./maps#1"
  instances: [small.map, "large.map --limit 5", "*.map --name \"a b\""]
  test_instances: [final1.map, final2.map]

weights:
  - {name: mode, choices: [fast, "very slow", deep], start: deep, switch: "--"}
  - {name: level, choices: [1, 2, 3], ordered: true, start: 2, switch: "--level "}
  - {name: eval.Gain, start: 0.25, min: -1, max: 2.5, step: 0.01, switch: "--gain="}
  - {name: cooling, start: 0.01, min: 0.0001, max: 1, scale: log, step: 0.0001, switch: "--anneal --rate ", when: 'mode != "very slow"'}
  - {name: depth, start: 3, min: 1, max: 9, type: int, switch: " "}
  - {name: nodes, start: 50, min: 10, max: 1000, type: int, scale: log, switch: "-n"}
  - {name: width, start: 4, min: 1, max: 18, type: int, switch: "--width "}

constraints:
  - 'width <= depth * 2'
  - '!(depth > 8 && nodes < 20)'
  - '!(mode == "fast" && level == 3)'

seed: 42

budget: {games: 1000}
