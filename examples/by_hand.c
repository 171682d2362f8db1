/* A* on a small map, from start to finish. It needs no library: cc by_hand.c && ./a.out */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 12,
    HEIGHT = 6,
    CELL_COUNT = WIDTH * HEIGHT,
    NOWHERE = -1
};

/* A digit is what it costs to enter that cell. */
static char map[HEIGHT][WIDTH + 1] = {
    "S....#......", ".###.#.####.", ".#...#.#....", ".#.###.#.##.", ".#...5.#.#G.", "...#...9.#..",
};

/* Cells are numbered row by row. */
static int cost_so_far[CELL_COUNT];
static int came_from[CELL_COUNT];
static bool is_open[CELL_COUNT]; /* The open cells are the frontier. */
static bool is_reached[CELL_COUNT];

static char *tile(int cell) {
    return &map[cell / WIDTH][cell % WIDTH];
}

static int find_tile(char wanted) {
    int cell = 0;
    while (*tile(cell) != wanted) {
        cell++;
    }
    return cell;
}

/* The heuristic is the number of steps that would be left if there were no walls. It never
 * overestimates, so the first path that is taken to the goal is the cheapest. */
static int heuristic(int cell, int goal) {
    return abs(cell % WIDTH - goal % WIDTH) + abs(cell / WIDTH - goal / WIDTH);
}

/* Takes the open cell with the lowest f = g + h. A binary heap would find it sooner. */
static int take_best(int goal) {
    int best = NOWHERE;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        if (is_open[cell] && (best == NOWHERE || cost_so_far[cell] + heuristic(cell, goal) <
                                                     cost_so_far[best] + heuristic(best, goal))) {
            best = cell;
        }
    }
    if (best != NOWHERE) {
        is_open[best] = false;
    }
    return best;
}

/* Opens a neighbour, if this way to it is the cheapest so far. */
static void relax(int current, int x, int y) {
    if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT || map[y][x] == '#') {
        return;
    }
    const int next = y * WIDTH + x;
    const int step = map[y][x] >= '1' && map[y][x] <= '9' ? map[y][x] - '0' : 1;
    if (!is_reached[next] || cost_so_far[current] + step < cost_so_far[next]) {
        cost_so_far[next] = cost_so_far[current] + step;
        came_from[next] = current;
        is_open[next] = is_reached[next] = true;
    }
}

static bool search(int start, int goal) {
    is_open[start] = is_reached[start] = true;
    for (int current = take_best(goal); current != NOWHERE; current = take_best(goal)) {
        if (current == goal) {
            return true;
        }
        const int x = current % WIDTH;
        const int y = current / WIDTH;
        relax(current, x, y - 1);
        relax(current, x, y + 1);
        relax(current, x + 1, y);
        relax(current, x - 1, y);
    }
    return false;
}

int main(void) {
    const int start = find_tile('S');
    const int goal = find_tile('G');
    if (!search(start, goal)) {
        puts("no path");
        return 1;
    }
    /* Each cell knows the one before it, so the path is found by walking back from the goal. */
    for (int cell = came_from[goal]; cell != start; cell = came_from[cell]) {
        *tile(cell) = '*';
    }
    for (int y = 0; y < HEIGHT; y++) {
        puts(map[y]);
    }
    printf("cost %d\n", cost_so_far[goal]);
    return 0;
}
