/* A game loop: 500 units walk to two flags, while gates open and close. They are a fleet, so no two
 * ever stand on one cell. A unit that arrives starts again somewhere else. */
#include <astar/astar.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    SIDE = 256,
    ROOM = 32,
    UNITS = 500,
    FLAGS = 2,
    FRAMES = 600,
    FRAMES_A_GATE = 30,
    WATER = 9
};

static const astar_point FLAG_CELLS[FLAGS] = {{8, 8}, {SIDE - 8, SIDE - 8}};

typedef struct game {
    astar_grid *grid;
    astar_map *map;
    astar_world *world;
    astar_fleet *units; /* Unit i walks to flag i % FLAGS. */
    int arrivals;
} game;

static void check(astar_status status) {
    if (status != ASTAR_OK) {
        fprintf(stderr, "%s\n", astar_status_text(status));
        exit(1);
    }
}

static double now_ms(void) {
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static int32_t random_below(int32_t sides) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (int32_t)(state >> 8) % sides;
}

/* Each room has a gate in its left wall, and one in its top wall. */
static void set_gate(const game *play, int32_t gate, double cost) {
    const int32_t x = gate / 2 % (SIDE / ROOM) * ROOM;
    const int32_t y = gate / 2 / (SIDE / ROOM) * ROOM;
    check(astar_grid_fill(play->grid,
                          gate % 2 == 0 ? (astar_rectangle){x, y + 14, 1, 3}
                                        : (astar_rectangle){x + 14, y, 3, 1},
                          cost));
}

/* Puts a unit on some free cell. The fleet refuses one where another unit stands. */
static void spawn(const game *play, size_t flag) {
    astar_status status = ASTAR_ERROR_ARGUMENT;
    while (status == ASTAR_ERROR_ARGUMENT) {
        const astar_point cell = {random_below(SIDE), random_below(SIDE)};
        size_t unit = 0;
        if (astar_grid_cost(play->world->grid, cell) != ASTAR_WALL) {
            status = astar_fleet_add(play->units, cell, FLAG_CELLS[flag], &unit);
        }
    }
    check(status);
}

static void set_up(game *play) {
    check(astar_grid_create(SIDE, SIDE, NULL, &play->grid));
    for (int32_t line = 0; line < SIDE; line += ROOM) {
        check(astar_grid_fill(play->grid, (astar_rectangle){line, 0, 1, SIDE}, ASTAR_WALL));
        check(astar_grid_fill(play->grid, (astar_rectangle){0, line, SIDE, 1}, ASTAR_WALL));
        check(astar_grid_fill(play->grid, (astar_rectangle){line + 10, line + 10, 10, 10}, WATER));
    }
    for (int32_t gate = 0; gate < 2 * SIDE / ROOM * SIDE / ROOM; gate++) {
        set_gate(play, gate, ASTAR_FREE);
    }
    static const astar_cost_change cannot_swim = {WATER, ASTAR_WALL};
    astar_rules rules = ASTAR_RULES_INIT;
    rules.unit.changes = &cannot_swim;
    rules.unit.change_count = 1;
    astar_fleet_options options = ASTAR_FLEET_OPTIONS_INIT;
    options.neighbours = ASTAR_NEIGHBOURS_8;
    check(astar_map_create(play->grid, &play->map));
    check(astar_world_create(play->map, &rules, &play->world, NULL));
    check(astar_fleet_create(play->world, &options, &play->units, NULL));
    for (size_t i = 0; i < UNITS; i++) {
        spawn(play, i % FLAGS);
    }
}

/* A unit's number is free for a moment, so the new one gets the same. */
static void play_frame(game *play) {
    check(astar_fleet_step(play->units));
    for (size_t i = 0; i < UNITS; i++) {
        const astar_point at = astar_fleet_positions(play->units).points[i];
        if (at.x == FLAG_CELLS[i % FLAGS].x && at.y == FLAG_CELLS[i % FLAGS].y) {
            play->arrivals++;
            check(astar_fleet_remove(play->units, i));
            spawn(play, i % FLAGS);
        }
    }
}

int main(void) {
    game play = {0};
    set_up(&play);
    double total_ms = 0;
    double worst_ms = 0;
    for (int32_t frame = 0, gate = 0; frame < FRAMES; frame++) {
        const double started_at = now_ms();
        if (frame % FRAMES_A_GATE == 0) {
            set_gate(&play, gate, ASTAR_FREE);
            gate = random_below(2 * SIDE / ROOM * SIDE / ROOM);
            set_gate(&play, gate, ASTAR_WALL);
        }
        play_frame(&play);
        const double ms = now_ms() - started_at;
        total_ms += ms;
        worst_ms = ms > worst_ms ? ms : worst_ms;
    }
    printf("%d units reached their flags\n", play.arrivals);
    printf("a frame takes %.3f ms on average, and %.3f ms at worst\n", total_ms / FRAMES, worst_ms);
    astar_fleet_destroy(play.units);
    astar_world_destroy(play.world);
    astar_map_destroy(play.map);
    return play.arrivals < UNITS;
}
