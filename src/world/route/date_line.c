/* Uncut, a map would draw a step over the date line the long way round the globe (RFC 7946, section
 * 3.1.9). */
#include "astar/search.h"

#include <math.h>

size_t astar_lines_cut(const astar_position *lines, size_t count, double full_turn,
                       astar_position *cut) {
    size_t stored = 0;
    size_t first = 0; /* of the part that is being stored */
    for (size_t i = 0; i < count; i++) {
        if (isnan(lines[i].x)) {
            cut[stored++] = lines[i];
            first = stored;
            continue;
        }
        astar_position to = {remainder(lines[i].x, full_turn), lines[i].y};
        const astar_position from = stored > first ? cut[stored - 1] : to;
        const double edge = copysign(full_turn / 2, from.x);
        if (fabs(to.x) == full_turn / 2) {
            to.x = edge; /* A point on the line belongs to the side that the path comes from. */
        }
        if (fabs(to.x - from.x) > full_turn / 2) {
            const double share = (edge - from.x) / (to.x + 2 * edge - from.x);
            const double y = from.y + share * (to.y - from.y);
            if (share > 0) {
                cut[stored++] = (astar_position){edge, y};
            }
            if (stored > first + 1) {
                cut[stored++] = (astar_position){NAN, NAN};
            } else {
                stored = first; /* The part began on the line. */
            }
            cut[stored++] = (astar_position){-edge, y};
        }
        cut[stored++] = to;
    }
    return stored;
}
