# A program for heurtune to tune. Put your own game in play.
#
# With this file as bot.py, save this config beside it as bot.yaml:
#
#     game: external
#     program: {command: [python3, bot.py], timeout: 10s}
#     weights:
#       - {name: size, start: -1}
#       - {name: room, start: 0.1}
#       - {name: left, start: -0.1}
#
# Then run:
#
#     heurtune check bot.yaml
#     heurtune tune bot.yaml

import json
import random
import sys


# YOUR GAME GOES HERE. Play one game and return its score; higher is better.
# Take all randomness from the seed, and print any log to stderr.
# In this toy, 20 items come one by one, and the bot packs some in a small bag.
def play(weights: dict[str, float], seed: int) -> float:
    chance = random.Random(seed)
    score, room = 0, 30
    for left in reversed(range(20)):
        gold, size = chance.randint(1, 20), chance.randint(1, 10)
        worth = gold + weights["size"] * size + weights["room"] * room + weights["left"] * left
        if size <= room and worth > 0:
            score += gold
            room -= size
    return score


# Each line of stdin asks for some games, and gets one line with their scores.
def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        scores = [play(request["weights"], seed) for seed in request["seeds"]]
        print(json.dumps({"id": request["id"], "scores": scores}), flush=True)


if __name__ == "__main__":
    main()
