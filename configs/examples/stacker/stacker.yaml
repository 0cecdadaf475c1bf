# A falling-blocks bot in C, tuned straight from its source.
#
# Each candidate's numbers are written into a private copy of stacker.c, which
# is then built. This folder stays as it is.
game: external

program:
  source: stacker.c
  build: [cc, -std=c99, -O1, -o, stacker, stacker.c]
  command: [./stacker, "{seed}"]
  score: 'Your score is (\d+)'

weights:
  - {name: LINE_BONUS, start: 3}
  - {name: HOLE_PENALTY, start: 5}
  - {name: BUMP_PENALTY, start: 1}
  - {name: PEAK_PENALTY, start: 1}
  - {name: BURIED_PENALTY, start: 0.5}
  - {name: LANDING_PENALTY, start: 0.5}
  - {name: COLUMN_COST, start: [0.2, 0.4, 0.5, 0.6, 0.5, 0.4, 0.2]}
  - {name: deep_gap, start: 2}   # the number marked "tune: deep_gap"

# A build takes as long as dozens of games, so there are few candidates.
search: {population: 16, games: 8}
budget: {games: 3000}
holdout: {games: 500}
