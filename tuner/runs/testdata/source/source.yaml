game: external
program: {source: bot.sh, build: [cp, bot.sh, built], command: [sh, built, "{seed}"], score: 'scored (\d+)'}
weights:
  - {name: DEPTH, min: 0, max: 100, type: int}
  - {name: bonus, min: 0, max: 100, type: int}
