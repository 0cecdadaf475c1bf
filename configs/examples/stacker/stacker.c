/*
 * Stacker: a bot that plays falling blocks in a narrow well.
 *
 *     cc -O2 -o stacker stacker.c
 *     ./stacker 42
 *
 * The argument is the seed. For each piece the bot tries every turn in every
 * column, and keeps the well that looks best. It does not see the next piece.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 7
#define HEIGHT 10
#define MAX_PIECES 500

/* What the bot likes and dislikes. */
#define LINE_BONUS 3.0
#define HOLE_PENALTY 5.0
#define BUMP_PENALTY 1.0
static const double PEAK_PENALTY = 1.0;    /* for each row of the tallest column */
static const double BURIED_PENALTY = 0.5;  /* for each block on top of a hole */
static const double LANDING_PENALTY = 0.5; /* for each row under the new piece */

/* The cost of each row of a column's height: better to pile up at the walls. */
static const double COLUMN_COST[WIDTH] = {0.2, 0.4, 0.5, 0.6, 0.5, 0.4, 0.2};

enum Kind { BAR = 0, SQUARE = 1, TEE = 2, ESS = 3, ZED = 4, JAY = 5, ELL = 6, KINDS = 7 };

/* The four blocks of each piece, as {x, y} with y pointing up. */
static const int SHAPES[KINDS][4][2] = {
    {{0, 0}, {1, 0}, {2, 0}, {3, 0}},
    {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
    {{0, 0}, {1, 0}, {2, 0}, {1, 1}},
    {{0, 0}, {1, 0}, {1, 1}, {2, 1}},
    {{1, 0}, {2, 0}, {0, 1}, {1, 1}},
    {{0, 0}, {1, 0}, {2, 0}, {0, 1}},
    {{0, 0}, {1, 0}, {2, 0}, {2, 1}},
};
static const int TURNS[KINDS] = {2, 1, 4, 2, 2, 4, 4};

/* Points for clearing 0 to 4 lines with one piece. */
static const int POINTS[5] = {0, 10, 30, 60, 100};

typedef struct {
    int x[4], y[4];
    int width;
} Piece;

typedef struct {
    char cell[HEIGHT][WIDTH]; /* row 0 is the floor */
    int landing;              /* the row that the last piece came to rest in */
    int cleared;              /* the lines that it cleared */
} Well;

static uint64_t random_state;

static enum Kind random_kind(void) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (enum Kind)((random_state >> 33) % KINDS);
}

static Piece make_piece(enum Kind kind, int turns) {
    Piece p;
    for (int i = 0; i < 4; i++) {
        p.x[i] = SHAPES[kind][i][0];
        p.y[i] = SHAPES[kind][i][1];
    }
    for (int turn = 0;; turn++) {
        p.width = 0;
        for (int i = 0; i < 4; i++)
            if (p.x[i] >= p.width) p.width = p.x[i] + 1;
        if (turn == turns) return p;
        for (int i = 0; i < 4; i++) { /* a quarter turn clockwise */
            int x = p.x[i];
            p.x[i] = p.y[i];
            p.y[i] = p.width - 1 - x;
        }
    }
}

static int column_height(const Well *well, int x) {
    int height = HEIGHT;
    while (height > 0 && !well->cell[height - 1][x]) height--;
    return height;
}

static void clear_lines(Well *well) {
    int kept = 0;
    for (int y = 0; y < HEIGHT; y++)
        if (memchr(well->cell[y], 0, WIDTH)) memmove(well->cell[kept++], well->cell[y], WIDTH);
    well->cleared = HEIGHT - kept;
    while (kept < HEIGHT) memset(well->cell[kept++], 0, WIDTH);
}

/* Drops a piece straight down. Returns 0 if it sticks out at the top. */
static int drop(Well *well, const Piece *p, int left) {
    well->landing = 0;
    for (int i = 0; i < 4; i++) {
        int row = column_height(well, left + p->x[i]) - p->y[i];
        if (row > well->landing) well->landing = row;
    }
    for (int i = 0; i < 4; i++) {
        int y = well->landing + p->y[i];
        if (y >= HEIGHT) return 0;
        well->cell[y][left + p->x[i]] = 1;
    }
    clear_lines(well);
    return 1;
}

static double evaluate(const Well *well) {
    double value = LINE_BONUS * well->cleared - LANDING_PENALTY * well->landing;
    int heights[WIDTH], peak = 0;
    for (int x = 0; x < WIDTH; x++) {
        heights[x] = column_height(well, x);
        if (heights[x] > peak) peak = heights[x];
        value -= COLUMN_COST[x] * heights[x];

        int holes = 0, buried = 0;
        for (int y = 0; y < heights[x]; y++) {
            if (!well->cell[y][x]) holes++;
            else if (holes > 0) buried++;
        }
        value -= HOLE_PENALTY * holes + BURIED_PENALTY * buried;
    }
    for (int x = 0; x < WIDTH; x++) {
        int left = x > 0 ? heights[x - 1] : HEIGHT;
        int right = x + 1 < WIDTH ? heights[x + 1] : HEIGHT;
        if (x > 0) value -= BUMP_PENALTY * abs(heights[x] - left);

        /* Only the bar fits a deep gap. */
        int gap = (left < right ? left : right) - heights[x];
        if (gap > 2) value -= 2.0 /* tune: deep_gap */ * gap;
    }
    return value - PEAK_PENALTY * peak;
}

/* Plays one piece. Returns 0 if it fits nowhere. */
static int play_piece(Well *well, enum Kind kind) {
    const Well before = *well;
    double best = 0;
    int found = 0;
    for (int turns = 0; turns < TURNS[kind]; turns++) {
        Piece p = make_piece(kind, turns);
        for (int left = 0; left + p.width <= WIDTH; left++) {
            Well after = before;
            if (!drop(&after, &p, left)) continue;
            double value = evaluate(&after);
            if (!found || value > best) {
                *well = after;
                best = value;
                found = 1;
            }
        }
    }
    return found;
}

static void print_well(const Well *well) {
    for (int y = HEIGHT - 1; y >= 0; y--) {
        putchar('|');
        for (int x = 0; x < WIDTH; x++) putchar(well->cell[y][x] ? '#' : ' ');
        puts("|");
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s SEED\n", argv[0]);
        return 2;
    }
    random_state = strtoull(argv[1], NULL, 10);
    printf("Stacker, in a well of %d by %d\n", WIDTH, HEIGHT);

    Well well = {.cleared = 0};
    int pieces = 0, lines = 0, score = 0;
    while (pieces < MAX_PIECES && play_piece(&well, random_kind())) {
        lines += well.cleared;
        score += POINTS[well.cleared];
        if (++pieces % 100 == 0) printf("%d pieces, %d points so far\n", pieces, score);
    }

    print_well(&well);
    printf("Your score is %d\n", score);
    printf("%s after %d pieces and %d lines\n", pieces < MAX_PIECES ? "Topped out" : "Time is up", pieces, lines);
    return 0;
}
