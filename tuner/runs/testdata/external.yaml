game: external
program: {protocol: args, command: [sh, external.sh, "{W.a}", "{seed}"]}
weights:
  - {name: W.a, start: 1, min: 0, max: 100, type: int}
