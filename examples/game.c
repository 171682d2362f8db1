/* A game loop: 500 units of three kinds walk to two flags, while gates open and close. A unit that
 * arrives starts again somewhere else. Each kind of unit has its own derived grid, and a flow field
 * for each flag. A unit's move is therefore one lookup. */
#include <astar/astar.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    SIDE = 256,
    ROOM = 32,
    UNITS = 500,
    KINDS = 3,
    FLAGS = 2,
    FIELDS = KINDS * FLAGS,
    FRAMES = 600,
    WATER = 9,
    SLICE = 4096 /* cells of a refresh, between two looks at the clock */
};

static const double BUDGET_MS = 0.5;
static const astar_point FLAG_CELLS[FLAGS] = {{8, 8}, {SIDE - 8, SIDE - 8}};

typedef struct game {
    astar_grid *map;
    astar_grid *grids[KINDS];
    astar_field *fields[FIELDS];
    size_t next_field;
    int arrivals;
    astar_point units[UNITS]; /* unit i follows field i % FIELDS */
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
static void set_gate(const game *world, int32_t room, bool is_left, double cost) {
    const int32_t x = room % (SIDE / ROOM) * ROOM;
    const int32_t y = room / (SIDE / ROOM) * ROOM;
    check(astar_grid_fill(
        world->map,
        is_left ? (astar_rectangle){x, y + 14, 1, 3} : (astar_rectangle){x + 14, y, 3, 1}, cost));
}

/* Puts a unit on some cell that its field reaches. */
static void spawn(game *world, size_t unit) {
    do {
        world->units[unit] = (astar_point){random_below(SIDE), random_below(SIDE)};
    } while (astar_field_nearest(world->fields[unit % FIELDS], world->units[unit]) < 0);
}

static void set_up(game *world) {
    static const astar_cost_change cannot_swim = {WATER, ASTAR_WALL};
    static const astar_cost_change hovers = {WATER, 1};
    astar_unit kinds[KINDS] = {ASTAR_UNIT_INIT, ASTAR_UNIT_INIT, ASTAR_UNIT_INIT};
    kinds[0].changes = &cannot_swim;
    kinds[1].changes = &hovers;
    kinds[0].change_count = kinds[1].change_count = 1;
    kinds[2].square = 2;
    check(astar_grid_create(SIDE, SIDE, NULL, &world->map));
    for (int32_t line = 0; line < SIDE; line += ROOM) {
        check(astar_grid_fill(world->map, (astar_rectangle){line, 0, 1, SIDE}, ASTAR_WALL));
        check(astar_grid_fill(world->map, (astar_rectangle){0, line, SIDE, 1}, ASTAR_WALL));
        check(astar_grid_fill(world->map, (astar_rectangle){line + 10, line + 10, 10, 10}, WATER));
    }
    for (int32_t gate = 0; gate < 2 * SIDE / ROOM * SIDE / ROOM; gate++) {
        set_gate(world, gate / 2, gate % 2 == 0, ASTAR_FREE);
    }
    astar_field_options toward = ASTAR_FIELD_OPTIONS_INIT;
    toward.toward = true;
    for (size_t i = 0; i < FIELDS; i++) {
        check(i < KINDS ? astar_grid_derive(world->map, &kinds[i], &world->grids[i]) : ASTAR_OK);
        check(astar_field_create(world->grids[i % KINDS], &world->fields[i]));
        check(
            astar_field_fill(world->fields[i], (astar_points){&FLAG_CELLS[i / KINDS], 1}, &toward));
    }
    for (size_t i = 0; i < UNITS; i++) {
        spawn(world, i);
    }
}

/* Works on a field until it is up to date, or the time is spent. A later frame goes on with it. */
static void refresh_until(astar_field *field, double deadline) {
    if (astar_field_is_stale(field)) {
        check(astar_field_begin_refresh(field));
    }
    while (astar_field_horizon(field) < HUGE_VAL && now_ms() < deadline) {
        check(astar_field_step(field, SLICE));
    }
}

/* The fields take turns, until the frame's time budget is spent. A field that is not up to date may
 * still point through a gate that has closed, so each step is checked. Where it has no step for the
 * moment, the unit waits. */
static void play_frame(game *world) {
    const double deadline = now_ms() + BUDGET_MS;
    for (size_t kind = 0; kind < KINDS; kind++) {
        check(astar_grid_refresh(world->grids[kind]));
    }
    for (size_t turn = 0; turn < FIELDS && now_ms() < deadline; turn++) {
        refresh_until(world->fields[world->next_field++ % FIELDS], deadline);
    }
    for (size_t i = 0; i < UNITS; i++) {
        astar_point step[] = {world->units[i], world->units[i]};
        if (astar_field_next(world->fields[i % FIELDS], step[0], &step[1]) &&
            astar_path_check(world->grids[i % KINDS], (astar_points){step, 2}, NULL) == 2) {
            world->units[i] = step[1];
        }
        if (astar_field_cost(world->fields[i % FIELDS], world->units[i]) <= 0) {
            world->arrivals++;
            spawn(world, i);
        }
    }
}

/* For comparison, times one A* search for each unit. One planner serves every kind of unit. */
static double time_a_search_each(const game *world, astar_planner *planner) {
    const double started_at = now_ms();
    astar_result result = ASTAR_RESULT_INIT;
    for (size_t i = 0; i < UNITS; i++) {
        check(astar_planner_set_grid(planner, world->grids[i % KINDS]));
        check(astar_find(planner, world->units[i], FLAG_CELLS[i % FIELDS / KINDS], NULL, &result));
    }
    return now_ms() - started_at;
}

int main(void) {
    static game world;
    static astar_planner *planner;
    set_up(&world);
    check(astar_planner_create(world.map, &planner));
    double total_ms = 0;
    double worst_ms = 0;
    double searches_ms = 0;
    int32_t gate = 0;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        const double started_at = now_ms();
        gate = frame % 2 == 0 ? random_below(2 * SIDE / ROOM * SIDE / ROOM) : gate;
        set_gate(&world, gate / 2, gate % 2 == 0, frame % 2 == 0 ? ASTAR_WALL : ASTAR_FREE);
        play_frame(&world);
        const double ms = now_ms() - started_at;
        total_ms += ms;
        worst_ms = ms > worst_ms ? ms : worst_ms;
        searches_ms += frame % 30 == 15 ? 30 * time_a_search_each(&world, planner) : 0;
    }
    printf("%d units reached their flags\n", world.arrivals);
    printf("a frame takes %.3f ms on average, and %.3f ms at worst\n", total_ms / FRAMES, worst_ms);
    printf("with A* for each unit, it would take %.3f ms on average\n", searches_ms / FRAMES);
    return world.arrivals < UNITS;
}
