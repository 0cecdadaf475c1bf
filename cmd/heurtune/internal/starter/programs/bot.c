// A program for heurtune to tune. Put your own game in play.
//
// With this file as bot.c, save this config beside it as bot.yaml:
//
//     game: external
//     program: {command: [./bot], timeout: 10s}
//     weights:
//       - {name: size, start: -1}
//       - {name: room, start: 0.1}
//       - {name: left, start: -0.1}
//
// Then run:
//
//     cc -O2 -o bot bot.c
//     heurtune check bot.yaml
//     heurtune tune bot.yaml

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A field for each weight of the config; main fills them in.
typedef struct {
    double size, room, left;
} Weights;

// Rolls from 1 to sides. Unlike rand, it gives the same games on every system.
static int roll(uint64_t *state, int sides) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return 1 + (int)(*state >> 33) % sides;
}

// YOUR GAME GOES HERE. Play one game and return its score; higher is better.
// Take all randomness from the seed, and print any log to stderr.
// In this toy, 20 items come one by one, and the bot packs some in a small bag.
static double play(const Weights *w, uint64_t seed) {
    int score = 0, room = 30;
    for (int left = 19; left >= 0; left--) {
        int gold = roll(&seed, 20);
        int size = roll(&seed, 10);
        double worth = gold + w->size * size + w->room * room + w->left * left;
        if (size <= room && worth > 0) {
            score += gold;
            room -= size;
        }
    }
    return score;
}

static const char *skip_space(const char *json) {
    return json + strspn(json, " \t\r\n");
}

// Returns the first item of a JSON array or object, or NULL if it is empty.
static const char *first(const char *json) {
    json = skip_space(skip_space(json) + 1);
    return strchr("]}", *json) ? NULL : json;
}

// Returns the item after this one, or NULL. An object's keys and values alternate.
static const char *next(const char *item) {
    for (int depth = 0, quoted = 0; item && *item && depth >= 0; item++) {
        if (*item == '\\' && item[1]) item++;
        else if (*item == '"') quoted = !quoted;
        else if (quoted) continue;
        else if (strchr("[{", *item)) depth++;
        else if (strchr("]}", *item)) depth--;
        else if (strchr(",:", *item) && depth == 0) return skip_space(item + 1);
    }
    return NULL;
}

// Returns the value of a key in a JSON object.
static const char *member(const char *object, const char *key) {
    size_t length = strlen(key);
    for (const char *item = first(object); item; item = next(next(item))) {
        if (strncmp(item + 1, key, length) == 0 && item[1 + length] == '"') return next(item);
    }
    fprintf(stderr, "the request has no \"%s\"\n", key);
    exit(1);
}

// Each line of stdin asks for some games, and gets one line with their scores.
int main(void) {
    static char line[1 << 22];
    while (fgets(line, sizeof line, stdin)) {
        const char *weights = member(line, "weights");
        Weights w = {
            .size = atof(member(weights, "size")),
            .room = atof(member(weights, "room")),
            .left = atof(member(weights, "left")),
        };
        printf("{\"id\": %lld, \"scores\": [", atoll(member(line, "id")));
        for (const char *seed = first(member(line, "seeds")); seed; seed = next(seed)) {
            printf("%.17g%s", play(&w, strtoull(seed, NULL, 10)), next(seed) ? ", " : "");
        }
        puts("]}");
        fflush(stdout);
    }
    return 0;
}
