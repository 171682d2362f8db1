"""The options that are mixed at random, and what each mix should do.

To add an option, give it a row here and its effect in mix_world.py.
"""

import itertools
import json
import math
import random
import subprocess
from functools import cache
from typing import NamedTuple

import mix_world as world
import numpy as np
from numpy.testing import assert_allclose
from support import ASTAR

COMMANDS = ("plan", "compare", "batch", "field", "fleet", "map", "view")
SEARCHES = ("plan", "compare", "batch", "view")


ALGORITHMS = ("bfs", "dfs", "greedy", "dijkstra", "jps", "bidirectional", "sweep", "index", "auto")


class Row(NamedTuple):
    option: str
    value: object = None  # None if it depends on the other rows
    needs: str = ""  # the row without which this one has no effect
    changes_costs: bool = True
    commands: tuple = COMMANDS  # narrows those that take the option


ROWS = {
    "band": Row("band", 2, changes_costs=False),
    "window": Row("window"),
    "min-cost": Row("min-cost", world.MIN_COST),
    "elevation": Row("elevation"),
    "slope-cost": Row("slope-cost", "slopes.csv", needs="elevation"),
    "max-slope": Row("max-slope", world.MAX_SLOPE, needs="elevation"),
    "z-factor": Row("z-factor", world.Z_FACTOR, needs="elevation"),
    "from-costs": Row("from-costs", "from-costs.csv"),
    "to-costs": Row("to-costs", "to-costs.csv"),
    "crs": Row("crs", changes_costs=False),
    "id": Row("id", "name", changes_costs=False),
    "hex": Row("hex", "odd-q"),
    "wrap": Row("wrap", "xy"),
    "diagonal": Row("diagonal", world.DIAGONAL),
    "links": Row("links", "links.csv"),
    "avoid": Row("avoid", "@avoid.csv"),
    "turn-cost": Row("turn-cost", world.TURN_COST),
    "from-yaw": Row("from-yaw", world.FROM_YAW, needs="turn-cost"),
    "to-yaw": Row("to-yaw", world.TO_YAW, needs="turn-cost"),
    "within": Row("within", world.WITHIN),
    "radius": Row("radius", 2),
    "tolerance": Row("tolerance", 25, changes_costs=False),
    "smooth": Row("smooth", changes_costs=False),
    "exact-ends": Row("exact-ends", changes_costs=False),
    "fewest-turns": Row("fewest-turns", changes_costs=False),
    "weight": Row("weight", 1.5, changes_costs=False),
    **{name: Row("algo", name, changes_costs=False) for name in ALGORITHMS},
    "16": Row("neighbours", 16),
    "hexagonal": Row("heuristic", "hexagonal", needs="hex", changes_costs=False),
    "fastest": Row("ties", "fastest", changes_costs=False),
    "oblong cells": Row("map"),
    "globe": Row("map"),
    "vector ends": Row("from", changes_costs=False, commands=("plan", "compare", "field", "view")),
    "vector keep-out": Row("keep-out", "@keep-out.geojson"),
    "corridor": Row("to", commands=("field",)),
    "saved paths": Row("output", "paths.geojson", changes_costs=False, commands=("plan", "batch")),
    "neighbour list": Row("neighbours", "4,8", changes_costs=False, commands=("compare",)),
    "corner list": Row("cut-corners", "never,always", changes_costs=False, commands=("compare",)),
    "means": Row("summary", changes_costs=False, commands=("compare",)),
    "4": Row("neighbours", 4),
    "cut corners": Row("cut-corners", "always"),
    "mean": Row("step-cost", "mean"),
    "via": Row("via"),
    "toward": Row("to", commands=("field",)),
    "all-pairs": Row("all-pairs", changes_costs=False),
    "any": Row("neighbours", "any", changes_costs=False),
    "footprint": Row("footprint", "4x2", changes_costs=False),
    "turning-radius": Row("turning-radius", 1.5, changes_costs=False),
    "reverse": Row("reverse", 2, changes_costs=False),
    "any-order": Row("any-order", needs="via", changes_costs=False),
    "agents": Row("agents", 2, changes_costs=False),
    "improve": Row("improve", 0.001, changes_costs=False),
}

MOVES = ("hex", "wrap", "diagonal", "links", "avoid", "turn-cost")
FIELD_ENDS = {"from-costs", "to-costs", "corridor", "toward"}
GROUND = ("elevation", "16", "oblong cells", "globe")

VEHICLE = {"footprint", "turning-radius", "reverse"}
NOT_FOR_VEHICLES = ("hex", "wrap", "diagonal", "links", "elevation", "oblong cells", "globe")
NOT_FOR_VEHICLES += ("tolerance", "within", "any-order", *{*ALGORITHMS} - {"auto"})
IDLE_FOR_VEHICLES = ("4", "16", "any", "cut corners", "mean", "weight", "fastest", "smooth")
IDLE_FOR_VEHICLES += ("fewest-turns", "neighbour list", "corner list")

# The pairs that are refused, with a word of the reason.
REFUSED = {
    ("hex", "16"): "6 neighbours",
    ("hex", "oblong cells"): "hex",
    ("hex", "globe"): "hex",
    ("wrap", "globe"): "do not meet",
    ("diagonal", "oblong cells"): "diagonal",
    ("diagonal", "globe"): "diagonal",
    ("hex", "smooth"): "not straight",
    **{("weight", name): "no use" for name in ALGORITHMS if name != "jps"},
    **{
        ("hexagonal", name): "no use" for name in {*ALGORITHMS} - {"jps", "greedy", "bidirectional"}
    },
    ("hex", "exact-ends"): "not straight",
    ("radius", "16"): "knight",
    ("radius", "cut corners"): "cut corner",
    **{("radius", other): "radius" for other in ("hex", "oblong cells", "globe")},
    **{("index", other): "astar" for other in MOVES + GROUND},
    **{("jps", other): "astar" for other in ("hex", "turn-cost", "elevation", "16", "globe")},
    ("sweep", "turn-cost"): "astar",
    ("hex", "any"): "6 neighbours",
    **{("any", name): "astar" for name in {*ALGORITHMS} - {"auto", "dijkstra"}},
    **{(row, other): "vehicle" for row in VEHICLE for other in NOT_FOR_VEHICLES},
    **{(name, "fewest-turns"): "astar" for name in {*ALGORITHMS, "weight"} - {"dijkstra", "auto"}},
}
# The first of each of these has no effect beside the second, and a note says so.
IDLE = {
    *((row, "hex") for row in ("diagonal", "4", "cut corners", "neighbour list", "corner list")),
    ("diagonal", "4"),
    ("crs", "vector ends"),
    *(("fastest", other) for other in ("dfs", "greedy", "bidirectional", "sweep", "index")),
    *(("fastest", other) for other in ("fewest-turns", "elevation", "globe")),
    *(("fastest", "16", other) for other in ("diagonal", "oblong cells")),
    *(("fastest", "turn-cost", other) for other in ("hex", "16", "via")),
    ("cut corners", "4"),
    ("corner list", "4"),
    *((row, "any") for row in ("mean", "smooth", "fewest-turns")),
    *itertools.product(IDLE_FOR_VEHICLES, VEHICLE),
}


def with_needs(*names):
    return frozenset(names) | {ROWS[name].needs for name in names} - {""}


def cases(count):
    """Each row alone, and then seeded random mixes. Most are served, and most need no GDAL, which is
    slow to start."""
    mixes, chance = [with_needs(name) for name in ROWS], random.Random(1)
    while len(mixes) < len(ROWS) + count:
        on = with_needs(*chance.sample(sorted(ROWS), chance.randint(2, 8)))
        has_one_value_each = len({ROWS[name].option for name in on}) == len(on)
        is_wanted = chance.random() < (0.1 if refusals(on) else 1) * (
            0.1 if Scene.needs_gdal(on) else 1
        )
        if (
            has_one_value_each
            and is_wanted
            and any(all(takes(each, name) for name in on) for each in COMMANDS)
        ):
            mixes.append(on)
    return mixes


@cache
def words(*topic):
    done = subprocess.run([ASTAR, "help", "words", *topic], capture_output=True, check=True)
    return done.stdout.decode().split()


def takes(command, name):
    return command in ROWS[name].commands and f"--{ROWS[name].option}" in words(command)


def arguments(options):
    def text(value):
        return ",".join(map(str, value)) if isinstance(value, tuple) else value

    return [f"--{name}" + ("" if v is None else f"={text(v)}") for name, v in options.items()]


def for_fleet(on):
    return on if "hex" in on else on | {"4"}


def refusals(on, command="plan"):
    if command == "fleet":
        return ["4 or 8"] * bool(on & {"16", "any"}) + refusals(for_fleet(on))
    if command == "field" and on >= {"any", "elevation"}:
        return ["16", *refusals(on)]
    on = on - ({"cut corners"} if "4" in on and "smooth" not in on else set())
    return [word for pair, word in REFUSED.items() if on.issuperset(pair)]


def idle_rows(on):
    draws_lines = "smooth" in on and "hex" not in on
    return {
        pair[0] for pair in IDLE if on.issuperset(pair) and not (draws_lines and pair[1] == "4")
    }


def costing(on):
    """The rows that the naive planner needs to know of."""
    return frozenset(name for name in on - idle_rows(on) if ROWS[name].changes_costs)


@cache
def telling_ends(on):
    """A start and a goal whose cost depends on as many of the rows as can be."""
    taken = {*world.AVOIDED, *world.KEPT_OUT, world.VIA, world.NO_HEIGHT}
    cells = [cell for cell in world.cell_costs(frozenset(["window"])) if cell not in taken]

    def rows_that_count(ends):
        cost = world.cheapest(on, *ends)
        others = (world.cheapest(on - {name}, *ends) for name in on)
        return sum(abs(other - cost) > 0.01 for other in others) if 0 < cost < math.inf else -1

    starts = random.Random(len(on)).sample(cells, 3)
    return max(itertools.product(starts, cells), key=rows_that_count)


def check_line(scene, rules, cost, positions):
    """A path that does not keep to the grid is bounded by the steps above, and priced by samples."""
    left, top, width, height = world.place(rules)
    line = [((x - left) / width, (top - y) / height) for x, y in positions]
    steps = world.cheapest(rules | {"mean"}, scene.start, scene.goal)
    # A yaw is rounded to the nearest heading, and there are more of those at any angle.
    assert scene.on & {"from-yaw", "to-yaw", *VEHICLE} or cost <= steps * (1 + 1e-5), (cost, steps)
    assert "via" not in rules or any(math.dist(at, world.centre(world.VIA)) < 1e-3 for at in line)
    if not rules & {"links", "wrap", "elevation", "diagonal"}:
        least, most = world.line_costs(rules, line)
        assert 0.98 * least <= cost, (cost, least)
        assert scene.on & {"turn-cost", "reverse"} or cost <= 1.02 * most, (cost, most)


def check_field(scene, costs):
    """At any angle, no cell costs more than by steps, and none costs far less."""
    if "any" not in scene.on:
        assert_allclose(costs, world.field(scene.on, scene.start, scene.goal), 1e-5, 1e-4)
        return
    steps = np.array(world.field(scene.on | {"mean"}, scene.start, scene.goal))
    assert np.all(costs <= steps + 1e-3 * (1 + abs(steps))), (costs, steps)
    assert np.all(np.add(costs, 50) >= 0.6 * (steps + 50)), (costs, steps)


def check_route(scene, rules, algorithm, is_weighted, cost, positions, is_optimal):
    """Holds a route to the naive planner."""
    on, best = scene.on, world.cheapest(rules, scene.start, scene.goal)
    path = [scene.cell_at(*position) for position in positions]
    assert path[0] == scene.start and path[-1] in world.goals_near(rules, scene.goal), path
    if on & {"any", *VEHICLE}:
        check_line(scene, rules, cost, positions)
        return
    is_bounded = algorithm not in ("bfs", "dfs", "greedy")
    assert is_optimal == (is_bounded and not is_weighted and "smooth" not in on), algorithm
    assert not is_bounded or cost <= best * (1.5 if is_weighted else 1) * (1 + 1e-5), (cost, best)
    if "smooth" not in on:
        assert math.isclose(cost, world.path_cost(rules, path), rel_tol=1e-5), (cost, path)
        assert cost >= best * (1 - 1e-5), (cost, best)
    assert "via" not in on or world.VIA in path, path


class Scene:
    """The files of one case, written to a folder, and the values of its options."""

    def __init__(self, on, folder):
        self.on, self.folder, self.costing = on, folder, costing(on)
        self.start, self.goal = telling_ends(
            frozenset() if refusals(on) else self.costing - FIELD_ENDS
        )
        self.system = "EPSG:4326" if "globe" in on else "EPSG:32633"
        self.values = {ROWS[name].option: ROWS[name].value for name in sorted(on)}
        self.write_map()
        self.write_lists()

    def write(self, name, rows):
        (self.folder / name).write_text("".join(f"{','.join(map(str, row))}\n" for row in rows))

    def centre(self, cell):
        left, top, width, height = world.place(self.on)
        return left + (cell[0] + 0.5) * width, top - (cell[1] + 0.5) * height

    def cell_at(self, x, y):
        left, top, width, height = world.place(self.on)
        return math.floor((x - left) / width), math.floor((top - y) / height)

    def typed(self, cell):
        """Each other system is the map's own, shifted."""
        x, y = self.centre(cell)
        if "crs" in self.on:
            return (x - 10, y) if "globe" in self.on else (x, y + 10_000_000)
        return x, y

    def write_raster(self, name, bands):
        """GDAL is slow to start, so it is left out where an ESRI grid will do."""
        left, top, width, height = world.place(self.on)
        header = f"ncols {world.WIDTH}\nnrows {world.HEIGHT}\nxllcorner {left}\n"
        header += (
            f"yllcorner {top - height * world.HEIGHT}\ndx {width}\ndy {height}\nNODATA_value -9\n"
        )
        sources = ""
        for band, rows in enumerate(bands, 1):
            numbers = "\n".join(" ".join(map(str, row)) for row in rows).replace("#", "-9")
            (self.folder / f"{name}{band}.asc").write_text(f"{header}{numbers}\n")
            sources += f"""<VRTRasterBand dataType="Float32" band="{band}">
                <NoDataValue>-9</NoDataValue><SimpleSource>
                <SourceFilename relativeToVRT="1">{name}{band}.asc</SourceFilename>
                </SimpleSource></VRTRasterBand>"""
        if not self.needs_gdal(self.on):
            return f"{name}1.asc"
        (self.folder / f"{name}.vrt").write_text(
            f"""<VRTDataset rasterXSize="{world.WIDTH}" rasterYSize="{world.HEIGHT}">
            <SRS>{self.system}</SRS><GeoTransform>{left},{width},0,{top},0,{-height}</GeoTransform>
            {sources}</VRTDataset>"""
        )
        return f"{name}.vrt"

    @staticmethod
    def needs_gdal(on):
        return bool(on & {"band", "crs", "globe", "vector ends", "vector keep-out", "saved paths"})

    def write_map(self):
        def matrix(values, columns=range(world.WIDTH), rows=range(world.HEIGHT)):
            return [[values.get((x, y), "nan") for x in columns] for y in rows]

        heights = matrix(world.HEIGHTS | {world.NO_HEIGHT: "#"})
        bands = [heights, world.MAP] if "band" in self.on else [world.MAP]
        self.values["map"] = self.write_raster("map", bands)
        if "elevation" in self.on:
            self.values["elevation"] = self.write_raster("heights", [heights])
        if "window" in self.on:
            columns, rows = world.WINDOW
            corners = self.centre((columns[0], rows[0])), self.centre((columns[-1], rows[-1]))
            self.values["window"] = corners[0] + corners[1]
        self.write("slopes.csv", world.SLOPE_TABLE)
        self.write("from-costs.csv", matrix(world.FROM_COSTS, *world.columns_and_rows(self.on)))
        self.write("to-costs.csv", matrix(world.TO_COSTS, *world.columns_and_rows(self.on)))

    def write_features(self, name, cells):
        features = [
            {
                "type": "Feature",
                "properties": {"name": id_of(cell)},
                "geometry": {"type": "Point", "coordinates": self.centre(cell)},
            }
            for cell in cells
        ]
        system = {"type": "name", "properties": {"name": self.system}}
        collection = {"type": "FeatureCollection", "crs": system, "features": features}
        (self.folder / name).write_text(json.dumps(collection))
        return name

    def write_points(self, name, cells):
        self.write(name, [("x", "y", "name"), *((*self.typed(c), id_of(c)) for c in cells)])
        return name

    def write_lists(self):
        if "crs" in self.on:
            shifted = "+proj=longlat +datum=WGS84 +pm=10" if "globe" in self.on else "EPSG:32733"
            self.values["crs"] = shifted
        if "via" in self.on:
            self.values["via"] = self.typed(world.VIA)
        links = world.LINKS.items()
        self.write(
            "links.csv", [(*self.typed(a), *self.typed(b), c or "wall") for (a, b), c in links]
        )
        self.write_features("keep-out.geojson", world.KEPT_OUT)

    def options(self, has_start=True, has_goal=True):
        """Every option's value. The ends are among the avoided cells, which must change nothing."""
        values, ends = dict(self.values), []
        for option, cell, is_wanted in ("from", self.start, has_start), ("to", self.goal, has_goal):
            values.pop(option, None)
            if is_wanted and f"{option}-costs" not in self.on:
                ends.append(cell)
                if "vector ends" in self.on:
                    values[option] = "@" + self.write_features(f"{option}.geojson", [cell])
                elif "id" in self.on:
                    values[option] = "@" + self.write_points(f"{option}.csv", [cell])
                else:
                    values[option] = self.typed(cell)
        self.write_points("avoid.csv", world.AVOIDED + ends)
        return values


def id_of(cell):
    return f"at {cell[0]} {cell[1]}"
