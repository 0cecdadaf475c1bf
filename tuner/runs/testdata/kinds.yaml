game: external
program: {protocol: args, command: [sh, kinds.sh, "{seed}", "{T[0][0]}", "{T[1][1]}", "{size}", "{mode}", "{fast}", "{gain}", "{T}", "{flat}", "{q}"]}
weights:
  - {name: T, start: [[9, 9], [2, 2]], min: -50, max: 50, type: int, symmetry: mirror}
  - {name: flat, shape: [2, 2], start: [1, 2, 3, 4.5], spread: 0.5}
  - {name: gain, start: 0.3, min: 0, max: 1, step: 0.1}
  - {name: size, choices: [3, 5, 8], ordered: true}
  - {name: mode, choices: [a, bb, "007"], start: bb}
  - {name: fast, choices: [true, false]}
  - {name: q, start: 0.5, min: 0.01, max: 1, scale: log, when: 'mode == "a"'}
constraints: ["T[1][1] < T[0][0]"]
budget: {target: 1000, stall: 1000}
