"""Degrees, oblong cells, slopes and the knight's moves."""

import json
import math
import unittest

import numpy as np
from naive_ground import geodesic_lengths, naive_field, plane_lengths, table_factor, tobler
from PIL import Image
from support import Case, csv_rows

DEGREES = (
    'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],'
    'PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]'
)
TABLE = [(-25, 4), (-5, 0.5), (0, 1), (20, 6)]


def random_costs(seed, shape):
    chance = np.random.default_rng(seed)
    costs = chance.integers(2, 9, shape) * (chance.random(shape) > 0.12)
    costs[1, 1] = costs[-2, -2] = 2
    return costs


class Ground(Case):
    def grid(self, name, values, left=500, top=900, width=10, height=10, prj=None):
        rows, columns = np.shape(values)
        header = (
            f"ncols {columns}\nnrows {rows}\nxllcorner {left}\nyllcorner {top - rows * height}\n"
            f"dx {width}\ndy {height}\nNODATA_value -9999\n"
        )
        lines = (" ".join(map(repr, row)) for row in np.asarray(values).tolist())
        self.write(f"{name}.asc", header + "\n".join(lines) + "\n")
        if prj:
            self.write(f"{name}.prj", prj)

    def globe(self, left=-180):
        self.grid("sea", np.full((3, 12), 2), left, 45, 30, 30, DEGREES)

    def field(self, options):
        self.astar(f"field {options} --output field.npy")
        return np.load(self.folder / "field.npy")

    def assertLikeNaive(self, options, costs, place, length, **rules):
        """Compares fields both ways, and a search by each optimal algorithm."""
        left, top, width, height = place
        start, goal = (1, 1), (costs.shape[1] - 2, costs.shape[0] - 2)
        first, last = (
            f"{left + (x + 0.5) * width},{top - (y + 0.5) * height}" for x, y in (start, goal)
        )
        wanted = naive_field(costs, start, length, **rules)
        self.assertGreater(np.isfinite(wanted).sum(), costs.size / 2)
        np.testing.assert_allclose(self.field(f"{options} --from={first}"), wanted, 1e-6, 1e-3)
        toward = naive_field(costs, start, length, toward=True, **rules)
        np.testing.assert_allclose(self.field(f"{options} --to={first}"), toward, 1e-6, 1e-3)
        found = self.results(
            f"compare {options} --algo dijkstra,astar,auto --from={first} --to={last}"
        )
        np.testing.assert_allclose([row["cost"] for row in found], [wanted[-2, -2]] * 3, 1e-6)


class Globe(Ground):
    def test_costs_are_those_of_a_geodesic_for_each_step(self):
        for place, shape, neighbours, rule in (
            ((10, 80, 0.5, 0.25), (9, 11), 8, "enter"),
            ((-180, 90, 30, 20), (9, 12), 16, "mean"),
            ((0, 100, 30, 20), (10, 12), 8, "mean"),  # two rows lie on the poles
        ):
            with self.subTest(place):
                costs = random_costs(neighbours, shape)
                self.grid("a", costs, *place, DEGREES)
                self.assertLikeNaive(
                    f"--map a.asc --neighbours {neighbours} --step-cost {rule}",
                    costs,
                    place,
                    geodesic_lengths(*place),
                    neighbours=neighbours,
                    mean=rule == "mean",
                    wraps=place[2] == 30,
                )

    def test_another_ellipsoid_and_other_angles(self):
        self.grid("a", [[1, 1]], 0, 0.5, 1, 1)
        for crs, metres in (
            ("'+proj=longlat +R=1000'", 1000 * math.pi / 180),
            ("EPSG:4807", 6378249.2 * math.pi / 200),
        ):
            self.shell(f"gdal_translate -q -a_srs {crs} a.asc a.tif")
            self.assertFields(self.result("--map a.tif"), cost=metres, units="metres")

    def test_cells_can_still_be_counted(self):
        self.globe()
        self.assertFields(self.result("--map sea.asc --units cells --to 11,0"), cost=22.0)

    def test_what_only_looks_like_degrees_is_refused(self):
        self.grid("a", [[2, 2]], 10, 50, 0.001, 0.001)
        self.assertSays("--map a.asc", "degrees", "-a_srs", "--units cells")
        self.grid("a", [[2, 2]], 10, 95, 1, 1, DEGREES)
        self.assertSays("--map a.asc", "pole")

    def test_longitudes_may_be_a_turn_off(self):
        self.globe(left=0)
        box = [[[-80, -10], [-70, -10], [-70, 10], [-80, 10], [-80, -10]]]
        self.write("box.geojson", json.dumps({"type": "Polygon", "coordinates": box}))
        self.write("point.geojson", '{"type": "Point", "coordinates": [-75, 0]}')
        self.write("list.csv", "lon,lat\n-75,0\n")
        self.grid("mark", [[1]], -90, 15, 30, 30, DEGREES)
        for end in ("-75,0", "@list.csv", "@point.geojson", "@box.geojson", "@mark.asc"):
            self.assertEqual(self.result(f"--map sea.asc --to={end}")["path"][-1], [285, 0], end)
        for area in ("-80,-10,-70,10", "@mark.asc"):
            field = self.field(f"--map sea.asc --keep-out={area}")
            self.assertEqual(np.argwhere(np.isinf(field)).tolist(), [[1, 9]], area)

    def test_a_latitude_that_comes_first_gets_a_hint(self):
        self.globe(left=0)
        self.assertSays("--map sea.asc --from 15,165", "longitude comes first")
        self.assertNotIn("longitude", self.astar("--map sea.asc --from 165,165", status=2).stderr)

    def test_windows_may_be_a_turn_off(self):
        self.globe(left=0)
        self.shell("gdal_translate -q sea.asc sea.tif")
        for name in ("sea.asc", "sea.tif"):
            found = self.result(f"--map {name} --window=-90,0,-30,0")
            self.assertEqual(found["path"], [[285, 0], [315, 0]])
        found = self.result("--map sea.tif --window=-30,0,30,0 --from=-15,0 --to 15,0")
        self.assertFields(found, steps=1, height=1)
        self.grid("plain", np.full((3, 12), 2), 0, 45, 30, 30)
        self.assertSays("--map plain.asc --window=-90,0,-30,0", "off the map")

    def test_a_window_across_the_seam_holds_only_its_own_cells(self):
        costs = np.arange(2, 38).reshape(3, 12)
        self.grid("sea", costs, -180, 45, 30, 30, DEGREES)
        self.grid("dem", 100 * costs, -180, 45, 30, 30, DEGREES)
        self.shell("gdal_translate -q sea.asc sea.tif; gdal_translate -q dem.asc dem.tif")
        for kind in ("asc", "tif"):
            for window in ("150,-45,240,15", "-210,-45,-120,15"):
                part = f"--map sea.{kind} --window={window}"
                self.astar(f"map {part} --output part.npy")
                self.assertEqual(
                    np.load(self.folder / "part.npy").tolist(), costs[1:, [11, 0, 1]].tolist()
                )
            found = self.result(f"{part} --elevation dem.{kind} --from 165,0 --to=-135,0")
            self.assertFields(found, steps=2, descent=1100.0, ascent=100.0)

    def test_written_paths_are_cut_at_the_date_line(self):
        parts = [[[165, 30], [180, 15]], [[-180, 15], [-165, 0]]]
        query = "--map sea.asc --from 165,30 --to 195,0"
        for left in (0, -180):
            self.globe(left)
            geometry = json.loads(self.astar(f"{query} --format geojson").stdout)["geometry"]
            self.assertEqual(geometry, {"type": "MultiLineString", "coordinates": parts})
        for name, layer in (("a.gpkg", ""), ("a.shp", ""), ("a.kml", ""), ("a.gpx", "tracks")):
            self.astar(f"{query} --output {name}")
            read = json.loads(
                self.shell(f"ogr2ogr -f GeoJSON -dim 2 /vsistdout/ {name} {layer}").stdout
            )
            self.assertEqual(read["features"][0]["geometry"]["coordinates"], parts, name)

    def test_poses_are_spaced_in_metres_and_stay_on_the_path(self):
        self.globe()
        poses = self.result("--map sea.asc --from 105,0 --to 225,0 --spacing 2e6")["poses"]
        self.assertEqual([x for x, _, _ in poses], [105, 120, 135, 150, 165, -165, -150, -135])

    def test_a_path_may_touch_the_date_line(self):
        self.globe(left=-195)
        for ends, kind, points in (
            ("--from 180,0 --to 150,0", "LineString", [[180, 0], [150, 0]]),
            (
                "--from 150,0 --to 210,0",
                "MultiLineString",
                [[[150, 0], [180, 0]], [[-180, 0], [-150, 0]]],
            ),
        ):
            text = self.astar(f"--map sea.asc {ends} --format geojson").stdout
            self.assertEqual(json.loads(text)["geometry"], {"type": kind, "coordinates": points})

    def test_a_distorting_projection_is_corrected_or_refused(self):
        self.grid("a", [[2, 2]], 500000, 8400000, 100, 100)
        self.shell("gdal_translate -q -a_srs EPSG:3857 a.asc web.tif")
        self.shell("gdal_translate -q -a_srs EPSG:32633 a.asc utm.tif")
        self.assertFields(self.result("--map web.tif --units map"), length=100, units="map")
        on_the_ground = self.result("--map web.tif")
        self.assertAlmostEqual(on_the_ground["length"], 50.13, delta=0.05)
        self.assertEqual(on_the_ground["units"], "metres")
        self.assertEqual(self.astar("--map utm.tif").stderr, "")
        # Here the sinusoidal projection is true along x and nearly so along y, but it shears.
        self.grid("a", [[2, 2]], 4200000, 3300000, 100, 100)
        self.shell("gdal_translate -q -a_srs ESRI:54008 a.asc sheared.tif")
        self.assertSays("--map sheared.tif", "gdalwarp", "--units map")


class Slopes(Ground):
    def test_costs_are_those_of_a_naive_planner(self):
        self.write("table.csv", "".join(f"{angle},{factor}\n" for angle, factor in TABLE))
        limit = math.tan(math.radians(9))
        for place, neighbours, option, factor in (
            ((500, 900, 10, 10), 8, "", tobler),
            ((500, 900, 30, 20), 16, "--slope-cost table.csv", table_factor(TABLE)),
            (
                (500, 900, 20, 20),
                16,
                "--max-slope 9",
                lambda s: tobler(s) if abs(s) <= limit else math.inf,
            ),
            ((10, 60, 2**-12, 2**-13), 4, "--slope-cost Tobler", tobler),
        ):
            with self.subTest(option):
                prj = DEGREES if place[2] < 1 else None
                costs = random_costs(3, (9, 11))
                heights = 4321 + 5 * np.random.default_rng(4).random(costs.shape)
                self.grid("a", costs, *place, prj)
                self.grid("dem", heights, *place, prj)
                self.assertLikeNaive(
                    f"--map a.asc --elevation dem.asc --neighbours {neighbours} {option}",
                    costs,
                    place,
                    geodesic_lengths(*place) if prj else plane_lengths(*place[2:]),
                    neighbours=neighbours,
                    heights=heights,
                    factor=factor,
                )

    def test_an_elevation_needs_no_map(self):
        self.grid("dem", [[0, -1, 2], [0, -9999, 0]])
        self.shell("gdal_translate -q dem.asc dem.tif")
        for name in ("dem.asc", "dem.tif"):
            done = self.astar(f"--elevation {name} --from 505,885 --to 525,885 --format json")
            self.assertEqual(done.stderr, "")
            cost = 10 * sum(map(tobler, (0, -0.1, 0.3, -0.2)))
            self.assertFields(
                json.loads(done.stdout), cost=cost, length=40.0, ascent=3.0, descent=3.0
            )
        self.assertFields(self.result("--map rooms"), ascent=None, descent=None)

    def test_another_grid_is_resampled(self):
        self.grid("a", np.ones((2, 4)), 520, 880)
        self.grid("dem", [[2.0 * x for x in range(6)]] * 4, 500, 900, 20, 20)
        self.shell("gdal_translate -q dem.asc dem.tif")
        for name in ("dem.asc", "dem.tif"):
            done = self.astar(f"--map a.asc --elevation {name} --to 555,875 --format json")
            self.assertIn("resampled", done.stderr)
            self.assertFields(json.loads(done.stdout), cost=30 * tobler(0.1), ascent=3.0)
        done = self.astar("--map dem.tif --min-cost 1 --window 520,880,560,860 --elevation dem.tif")
        self.assertEqual(done.stderr, "")
        self.grid("far", [[1, 2]], 9000)
        self.assertSays("--map a.asc --elevation far.asc", "far.asc", "overlap")

    def test_resampling_keeps_no_data(self):
        self.grid("a", np.ones((2, 6)))
        self.grid("dem", [[5, 5, -9999]], 500, 900, 20, 20)
        self.shell("gdal_translate -q -ot Int16 dem.asc dem.tif")
        for name in ("dem.asc", "dem.tif"):
            field = self.field(f"--map a.asc --elevation {name}")
            np.testing.assert_allclose(field[0], [*(10 * tobler(0) * np.arange(4)), np.inf, np.inf])

    def test_all_pairs_charge_the_way_that_is_walked(self):
        self.grid("dem", [[0, 1, 2, 0]])
        self.write("table.csv", "-15,1\n10,1\n")
        self.write("points.csv", "505,895\n525,895\n535,895\n")
        for algorithm in ("astar", "dijkstra"):
            options = f"--elevation dem.asc --slope-cost table.csv --algo {algorithm}"
            rows = csv_rows(self.astar(f"batch {options} --all-pairs points.csv").stdout)
            self.assertEqual([row["status"] for row in rows], ["found"] * 4 + ["no-path"] * 2)
            self.assertEqual([float(row["ascent"]) for row in rows[:4]], [2, 2, 0, 0])

    def test_what_cannot_be_served_says_so(self):
        self.grid("dem", [[0, 1, 2]])
        self.grid("oblong", [[2, 2, 2]], width=20)
        self.write("table.csv", "0,1\n-5,2\n")
        self.write("a.scen", "version 1\n0\toblong.asc\t3\t1\t0\t0\t2\t0\t4\n")
        self.assertSays("--elevation dem.asc --slope-cost table.csv", "table.csv", "2", "sorted")
        self.assertSays("--elevation dem.asc --algo jps", "astar")
        self.assertSays("--map oblong.asc --radius 5", "--radius", "square")
        self.assertSays("batch --check a.scen", "--check", "square")
        self.assertSays("batch --check a.scen --elevation dem.asc", "--check", "--elevation")
        self.assertSays("field --map rooms --radius 0.6 --neighbours 16", "8 neighbours")
        self.assertSays("--elevation dem.asc --max-slope 1", "too steep", status=1)
        self.assertSays("--map rooms --max-slope 5", "no effect", status=0)

    def test_pictures_shade_the_slope_that_faces_away_from_the_light(self):
        self.grid("dem", [[0, 5, 10, 15, 10, 5, 0]] * 7)
        self.astar("--elevation dem.asc --to 565,895 --algo greedy --image a.png --scale 4")
        with Image.open(self.folder / "a.png") as picture:
            west, ridge, east = (picture.convert("L").getpixel((x, 22)) for x in (6, 14, 22))
        self.assertTrue(west > ridge > east, (west, ridge, east))

    def test_compare_takes_16_in_its_list(self):
        rows = self.results("compare --map empty --size 5x3 --algo astar --neighbours 4,8,16")
        np.testing.assert_allclose([row["cost"] for row in rows], [6, 2 + 8**0.5, 20**0.5], 1e-6)


if __name__ == "__main__":
    unittest.main()
