game: external
program: {protocol: args, command: [sh, external.sh, "{a}", "0"], deterministic: true}
weights:
  - {name: a, start: 5000, min: 0, max: 100000, type: int}
