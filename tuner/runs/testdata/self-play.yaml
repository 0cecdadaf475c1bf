game: external
program: {protocol: args, command: [sh, match.sh, "{a}", "{opponent.a}", "{side}", "{seed}"]}
player: {opponent: self}
weights:
  - {name: a, start: 20, min: 0, max: 100, type: int}
