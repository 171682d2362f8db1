"""A small world on which every option changes some cost, and a naive planner for it.

`on` is always a frozenset of the names of rows in mix_table.py. Cells are (x, y) on the whole map.
"""

import heapq
import itertools
import math
import random
from functools import cache

from naive_ground import geodesic_lengths, plane_lengths, table_factor, tobler

WIDTH, HEIGHT = 10, 8
MAP = [
    "1111111111",
    "1333#33331",
    "1333#33341",
    "14#3033331",
    "1333#22#21",
    "133333#221",
    "1433332221",
    "1111111111",
]
CELLS = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
HEIGHTS = dict(zip(CELLS, random.Random(1).choices(range(5), k=len(CELLS))))
NO_HEIGHT = (8, 6)
WINDOW = range(1, 9), range(1, 7)
MIN_COST = 1.5
SLOPE_TABLE = [(-40, 3), (0, 1), (40, 5)]
MAX_SLOPE = 14
Z_FACTOR = 0.75
DIAGONAL = 1.125
WALL = 0
LINKS = {((2, 2), (7, 5)): 9, ((5, 2), (6, 2)): 4, ((2, 4), (3, 4)): WALL, ((5, 4), (5, 3)): WALL}
AVOIDED = [(2, 4), (6, 3), (4, 6)]
KEPT_OUT = [(3, 3), (5, 4)]
VIA = (6, 1)
WITHIN = 14.05
TURN_COST, FROM_YAW, TO_YAW = 7, 2.5, -2.0
FROM_COSTS = {(1, 1): 12, (3, 5): -20}
TO_COSTS = {(8, 2): -5, (5, 5): 30}


def place(on):
    """The top left corner, and a cell's width and height."""
    if "globe" in on:
        return 15, 60, 2**-12, 2**-13
    return 500000, 5200000, 10, 15 if "oblong cells" in on else 10


def columns_and_rows(on):
    return WINDOW if "window" in on else (range(WIDTH), range(HEIGHT))


def cell_costs(on):
    """The free cells."""
    columns, rows = columns_and_rows(on)
    costs = {(x, y): int(MAP[y][x]) for y in rows for x in columns if MAP[y][x] != "#"}
    closed = KEPT_OUT * ("vector keep-out" in on) + [NO_HEIGHT] * ("elevation" in on)
    return {
        cell: max(cost, MIN_COST) if "min-cost" in on else cost
        for cell, cost in costs.items()
        if (cost or "min-cost" in on) and cell not in closed
    }


def bearing(on, y, dx, dy):
    length = length_between(on)
    return math.atan2(-dy * length((0, y), (0, y + 1)), dx * length((0, y), (1, y)))


def offsets(on, x, y):
    """Each step from a cell, with its direction on the ground, where y points up."""
    if "hex" in on:  # Odd columns are shifted down.
        steps = [(0, -1), (0, 1), *((dx, x % 2 - up) for dx in (-1, 1) for up in (0, 1))]
        return {
            (dx, dy): math.atan2(-dy - abs(dx) * (0.5 - x % 2), dx * math.sqrt(0.75))
            for dx, dy in steps
        }
    longest = 5 if "16" in on else 1 if "4" in on else 2
    return {
        (dx, dy): bearing(on, y, dx, dy)
        for dx in range(-2, 3)
        for dy in range(-2, 3)
        if math.gcd(dx, dy) == 1 and dx * dx + dy * dy <= longest
    }


@cache
def length_between(on):
    return geodesic_lengths(*place(on)) if "globe" in on else plane_lengths(*place(on)[2:])


@cache
def moves(on):
    """{cell: {next cell: (cost, direction)}}. A link that keeps the heading has no direction."""
    costs = cell_costs(on)
    columns, rows = columns_and_rows(on)
    links = LINKS if "links" in on else {}
    avoided = AVOIDED if "avoid" in on else []
    factor = table_factor(SLOPE_TABLE) if "slope-cost" in on else tobler

    def moved(cell, dx, dy):
        x, y = cell[0] + dx, cell[1] + dy
        if "wrap" in on:
            return columns[(x - columns[0]) % len(columns)], rows[(y - rows[0]) % len(rows)]
        return x, y

    def is_open(*way):
        return all(b in costs and links.get((a, b)) != WALL for a, b in zip(way, way[1:]))

    def price(cell, dx, dy):
        end, between = moved(cell, dx, dy), []
        if abs(dx) == 2:
            between = [moved(cell, dx // 2, 0), moved(cell, dx // 2, dy)]
        elif abs(dy) == 2:
            between = [moved(cell, 0, dy // 2), moved(cell, dx, dy // 2)]
        is_diagonal = abs(dx) == abs(dy) and "hex" not in on
        sides = [moved(cell, dx, 0), moved(cell, 0, dy)] if is_diagonal else []
        if not is_open(cell, *between, end) or any(each in avoided for each in between):
            return math.inf
        if "cut corners" not in on and not all(is_open(cell, side, end) for side in sides):
            return math.inf
        if "radius" in on and any(side in avoided for side in sides):
            return math.inf
        flat = length_between(on)(cell, (cell[0] + dx, cell[1] + dy))
        if "hex" in on or (is_diagonal and "diagonal" in on):
            flat = place(on)[2] * (DIAGONAL if is_diagonal else 1)
        crossed = [costs[each] for each in (cell, *between, end)]
        cost = flat * (sum(crossed) / len(crossed) if "mean" in on else max(crossed[1:]))
        if "elevation" not in on:
            return cost
        around = [
            moved(cell, near(dx / 2), other(dy / 2))
            for near in (math.floor, math.ceil)
            for other in (math.floor, math.ceil)
        ]
        around = [cell, end] if "hex" in on or NO_HEIGHT in around else around
        middle = sum(HEIGHTS[each] for each in around) / len(around)
        run = flat / 2 / (Z_FACTOR if "z-factor" in on else 1)
        slopes = (middle - HEIGHTS[cell]) / run, (HEIGHTS[end] - middle) / run
        if "max-slope" in on and max(map(abs, slopes)) > math.tan(math.radians(MAX_SLOPE)):
            return math.inf
        return cost * sum(map(factor, slopes)) / 2

    found = {}
    for cell in costs:
        steps = {
            moved(cell, *step): (price(cell, *step), direction)
            for step, direction in offsets(on, cell[0] - columns[0], cell[1]).items()
        }
        for (start, end), cost in links.items():
            if start == cell and end in costs:
                steps[end] = cost or math.inf, steps.get(end, (0, None))[1]
        found[cell] = {end: step for end, step in steps.items() if step[0] < math.inf}
    return found


def angle_between(a, b):
    return abs(math.remainder(a - b, math.tau))


def turn_price(on, before, after):
    if "turn-cost" not in on or before is None or after is None:
        return 0
    return TURN_COST * angle_between(before, after) / (math.pi / 2)


def heading(on, row, yaw):
    if row not in on:
        return None
    return min(
        offsets(on, 0, HEIGHT // 2).values(), key=lambda direction: angle_between(direction, yaw)
    )


def dijkstra(on, ends, toward=False):
    """The cost between each cell and the cheapest of {end: its starting cost}."""
    edges = {cell: [] for cell in moves(on)}
    for cell, steps in moves(on).items():
        for end, step in steps.items():
            if not ("avoid" in on and end in AVOIDED):
                edges[end if toward else cell].append((cell if toward else end, *step))
    first, last = heading(on, "from-yaw", FROM_YAW), heading(on, "to-yaw", TO_YAW)
    frontier = [(cost, 0, cell, first, "via" not in on) for cell, cost in ends.items()]
    heapq.heapify(frontier)
    closed, best, pushes = set(), dict.fromkeys(CELLS, math.inf), 0
    while frontier:
        so_far, _, cell, facing, has_passed = heapq.heappop(frontier)
        has_passed |= cell == VIA
        if (cell, facing, has_passed) in closed:
            continue
        closed.add((cell, facing, has_passed))
        if has_passed:
            best[cell] = min(best[cell], so_far + turn_price(on, facing, last))
        for end, cost, direction in edges[cell]:
            onward = facing if direction is None or "turn-cost" not in on else direction
            if (end, onward, has_passed) not in closed:
                pushes += 1
                total = so_far + cost + turn_price(on, facing, onward)
                heapq.heappush(frontier, (total, pushes, end, onward, has_passed))
    return best


@cache
def costs_from(on, start):
    return dijkstra(on, {start: 0})


def goals_near(on, goal):
    columns, rows = columns_and_rows(on)
    near = [goal]
    for dx, dy in offsets(on - {"4"}, goal[0] - columns[0], goal[1]) if "within" in on else ():
        x, y = goal[0] + dx, goal[1] + dy
        if "hex" in on or length_between(on)(goal, (x, y)) <= WITHIN:
            wrapped = columns[(x - columns[0]) % len(columns)], rows[(y - rows[0]) % len(rows)]
            near.append(wrapped if "wrap" in on else (x, y))
    return near


def cheapest(on, start, goal):
    costs = costs_from(on - {"within"}, start)
    return min(costs.get(cell, math.inf) for cell in goals_near(on, goal))


def path_cost(on, path):
    """Infinite if the path breaks a rule."""
    total, facing = 0, heading(on, "from-yaw", FROM_YAW)
    for cell, end in zip(path, path[1:]):
        if end not in moves(on)[cell] or ("avoid" in on and end in AVOIDED):
            return math.inf
        cost, direction = moves(on)[cell][end]
        total += cost + turn_price(on, facing, direction)
        facing = facing if direction is None else direction
    return total + turn_price(on, facing, heading(on, "to-yaw", TO_YAW))


def centre(cell):
    return cell[0] + 0.5, cell[1] + 0.5


def line_costs(on, line, samples=200):
    """The least and the most that a line can cost, since a point on a border is in either cell."""
    closed = AVOIDED if "avoid" in on else []
    costs = {cell: cost for cell, cost in cell_costs(on).items() if cell not in closed}
    least = most = 0
    for (x0, y0), (x1, y1) in itertools.pairwise(line):
        length = length_between(on)((x0 - 0.5, y0 - 0.5), (x1 - 0.5, y1 - 0.5)) / samples
        for share in ((i + 0.5) / samples for i in range(samples)):
            x, y = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
            cells = {
                (math.floor(x + dx), math.floor(y + dy))
                for dx, dy in itertools.product((-0.01, 0.01), repeat=2)
            }
            under = [costs[cell] for cell in cells if cell in costs]
            least, most = least + length * min(under), most + length * max(under)
    return least, most


def field_sides(on):
    """Whether a field has starts, and whether it has goals. Some rows need an end that is a point."""
    has_costs = bool(on & {"from-costs", "to-costs"})
    if "corridor" in on or (has_costs and on & {"crs", "vector ends"}):
        return True, True
    has_goals = bool(on & {"to-costs", "toward"})
    return "from-costs" in on or not has_goals, has_goals


def field(on, start, goal):
    has_starts, has_goals = field_sides(on)
    halves = []
    if has_starts:
        halves.append(dijkstra(on, FROM_COSTS if "from-costs" in on else {start: 0}))
    if has_goals:
        halves.append(dijkstra(on, TO_COSTS if "to-costs" in on else {goal: 0}, toward=True))
    columns, rows = columns_and_rows(on)
    return [[sum(half[x, y] for half in halves) for x in columns] for y in rows]
