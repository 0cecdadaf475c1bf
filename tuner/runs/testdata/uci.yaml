game: uci
program: {command: [sh, engine.sh]}
rules: {depth: 1, random_plies: 0, max_plies: 1}
weights:
  - {name: Skill}
