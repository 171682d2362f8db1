/* Making a world, which always counts in cells. */
#include "binding.h"

EXPORT(astar_status, web_world_create, const astar_map *map, astar_hex hex, astar_wrap wrap,
       double diagonal, double radius, double margin, int32_t square,
       const astar_cost_change *changes, size_t change_count) {
    astar_moves moves = ASTAR_MOVES_INIT;
    moves.hex = hex;
    moves.wrap = wrap;
    moves.diagonal = diagonal;
    const bool is_plain = hex == ASTAR_HEX_NONE && wrap == ASTAR_WRAP_NONE && diagonal == 0;

    astar_rules rules = ASTAR_RULES_INIT;
    rules.unit = (astar_unit){changes, change_count, radius, margin, square};
    rules.moves = is_plain ? NULL : &moves;
    rules.units = ASTAR_UNITS_CELLS;
    astar_world *world = NULL;
    astar_error error = {0};
    const astar_status status = astar_world_create(map, &rules, &world, &error);
    reply.made = world;
    return explained(status, &error);
}
