// A program for heurtune to tune. Put your own game in play.
//
// With this file as bot.js, save this config beside it as bot.yaml:
//
//     game: external
//     program: {command: [node, bot.js], timeout: 10s}
//     weights:
//       - {name: size, start: -1}
//       - {name: room, start: 0.1}
//       - {name: left, start: -0.1}
//
// Then run:
//
//     heurtune check bot.yaml
//     heurtune tune bot.yaml

// YOUR GAME GOES HERE. Play one game and return its score; higher is better.
// Take all randomness from the seed, and print any log to stderr.
// In this toy, 20 items come one by one, and the bot packs some in a small bag.
function play(weights, seed) {
  const roll = dice(seed);
  let score = 0;
  let room = 30;
  for (let left = 19; left >= 0; left--) {
    const gold = roll(20);
    const size = roll(10);
    const worth = gold + weights.size * size + weights.room * room + weights.left * left;
    if (size <= room && worth > 0) {
      score += gold;
      room -= size;
    }
  }
  return score;
}

// Math.random takes no seed. This returns a function that rolls from 1 to sides.
function dice(seed) {
  let state = BigInt(seed);
  return (sides) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return 1 + (Number(state >> 33n) % sides);
  };
}

// Each line of stdin asks for some games, and gets one line with their scores.
async function main() {
  const { createInterface } = await import("node:readline"); // works in CommonJS and in ES modules
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, weights, seeds } = JSON.parse(line);
    const scores = seeds.map((seed) => play(weights, seed));
    console.log(JSON.stringify({ id, scores }));
  }
}

main();
