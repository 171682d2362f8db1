"""Files as their users really have them give the right answer, or a refusal, with no option."""

import json
import math
import xml.dom.minidom

import numpy as np
from PIL import Image
from support import csv_rows
from test_ground import DEGREES, Ground


class Placed(Ground):
    def raster(self, name, values, system, *place, more=""):
        self.grid(name, values, *place)
        self.shell(f"gdal_translate -q -a_srs {system} {more} {name}.asc {name}.tif")

    def closed(self, options):
        self.astar(f"map {options} --output closed.npy")
        return np.isinf(np.load(self.folder / "closed.npy"))

    def shape(self, name, kind, points):
        self.write(name, json.dumps({"type": kind, "coordinates": points}))


class Heights(Placed):
    def test_a_walk_takes_as_long_in_feet(self):
        foot = 1200 / 3937
        ramp = np.arange(6.0)[None, :] * np.ones((2, 1))
        self.raster("metres", ramp, "EPSG:32633", 500000, 5200000, 10, 10)
        self.raster("feet", ramp / foot, "EPSG:2263", 1e6, 2e5, 10 / foot, 10 / foot)
        self.raster("mixed", ramp, "EPSG:2263+5703", 1e6, 2e5, 10 / foot, 10 / foot)
        self.raster("unsaid", ramp, "EPSG:2263", 1e6, 2e5, 10 / foot, 10 / foot)
        seconds = self.result("--elevation metres.tif")["cost"]
        for options in ("feet.tif", "mixed.tif", f"unsaid.tif --z-factor {1 / foot}"):
            result = self.result(f"--elevation {options}")
            self.assertAlmostEqual(result["cost"], seconds, 3, options)
            self.assertAlmostEqual(result["ascent"], 5 / foot, 3, options)

    def test_no_step_passes_through_a_ridge(self):
        self.grid("ridge", np.fliplr(np.eye(4)) * 100)
        for neighbours in (8, 16):
            options = f"--elevation ridge.asc --neighbours {neighbours}"
            self.assertFields(self.result(f"{options} --max-slope 10", status=1), status="no-path")
            self.assertGreaterEqual(self.result(options)["ascent"], 50)


class Systems(Placed):
    def test_netcdf_axes_in_degrees_are_wgs_84(self):
        self.raster("sea", np.full((3, 11), 2), "EPSG:4326", -0.5, 1.5, 1, 1)
        self.shell("gdal_translate -q -of netCDF sea.tif sea.nc; gdal_edit.py -a_srs '' sea.tif")
        result = self.result("--map sea.nc --from 0,0 --to 10,0")
        self.assertAlmostEqual(result["length"], 1113194.9, delta=1)

    def test_any_raster_that_only_looks_like_degrees_is_refused(self):
        self.grid("a", np.full((3, 3), 2), 10, 47, 0.001, 0.001)
        self.shell("gdal_translate -q a.asc a.tif")
        self.assertSays("--map a.tif", "degrees", "EPSG:4326")
        self.assertEqual(self.result("--map a.tif --units map")["units"], "map")

    def test_web_mercator_has_the_slopes_of_the_ground(self):
        self.raster("hill", [[0, 20]], "EPSG:3857", 0, 8399837, 200, 200)
        self.assertFields(self.result("--elevation hill.tif --max-slope 12"), status="found")
        self.astar("--elevation hill.tif --max-slope 11", status=1)

    def test_geojson_is_in_degrees(self):
        self.raster("a", [[2, 2]], "EPSG:32633", 500000, 5200000, 10, 10)
        self.astar("--map a.tif --output a.geojson")
        saved = json.loads((self.folder / "a.geojson").read_text())
        self.assertNotIn("crs", saved)
        self.assertAlmostEqual(saved["features"][0]["geometry"]["coordinates"][0][0], 15, 3)

    def test_turns_have_the_angles_of_the_ground(self):
        self.grid("a", [[2, 2], [2, 2]], width=10, height=30)
        result = self.result("--map a.asc --turn-cost 1 --from-yaw 0")
        self.assertFields(result, cost=2 * math.hypot(10, 30) + math.atan2(30, 10) / (math.pi / 2))


class Areas(Placed):
    def test_a_far_polygon_closes_nothing_and_a_vast_one_everything(self):
        self.raster("sea", np.full((20, 20), 2), "EPSG:32650", 400000, 1700000, 1000, 1000)
        for name, (west, south, east, north), share in (
            ("brazil", (-74, -33, -35, 5), 0),
            ("asia", (20, -10, 179, 70), 1),
        ):
            ring = [[west, south], [east, south], [east, north], [west, north], [west, south]]
            self.shape(f"{name}.geojson", "Polygon", [ring])
            self.assertEqual(self.closed(f"--map sea.tif --keep-out @{name}.geojson").mean(), share)

    def test_a_long_edge_is_straight_in_its_own_system(self):
        self.raster("land", np.full((60, 3), 2), "EPSG:32633", 498500, 6680000, 1000, 1000)
        self.shape("parallel.geojson", "LineString", [[5, 60], [25, 60]])
        rows = np.flatnonzero(self.closed("--map land.tif --keep-out @parallel.geojson").any(1))
        self.assertEqual(rows.tolist(), [(6680000 - 6651411) // 1000])

    def test_a_thin_river_does_not_leak(self):
        self.grid("land", np.full((3, 3), 2), 0, 90, 30, 30)
        river = np.zeros((9, 9))
        river[:, 3] = 1
        self.grid("river", river, 0, 90, 10, 10)
        closed = self.closed("--map land.asc --keep-out @river.asc")
        self.assertEqual(closed.tolist(), [[False, True, False]] * 3)

    def test_a_layer_and_wkt(self):
        self.raster("land", np.full((1, 3), 2), "EPSG:32633", 500000, 5200010, 10, 10)
        for name, x in ("a", 500005), ("b", 500025):
            self.write(f"{name}.csv", f'WKT,id\n"LINESTRING ({x} 5200002,{x} 5200008)",1\n')
            self.shell(f"ogr2ogr -append -a_srs EPSG:32633 both.gpkg {name}.csv")
        for area, wanted in ("both.gpkg", [0, 2]), ("both.gpkg:b", [2]), ("a.csv", [0]):
            closed = self.closed(f"--map land.tif --keep-out @{area}")
            self.assertEqual(np.flatnonzero(closed).tolist(), wanted, area)
        self.assertSays("--map land.tif --keep-out @both.gpkg:c", "layer", "a, b")
        self.write("c.csv", 'WKT\n"LINESTRING (500005 5200002,500005 5200008)"\n')
        self.assertSays("--map land.tif --keep-out @c.csv", "two columns")

    def test_a_whole_coordinate_is_saved_as_a_real(self):
        self.raster("land", np.full((1, 3), 2), "EPSG:32633", 500000, 5200010, 10, 10)
        self.astar("--map land.tif --output path.gpkg")
        self.assertIn("from_x: Real", self.shell("ogrinfo -al -so path.gpkg").stdout)

    def test_masks(self):
        self.grid("land", [[2, 2, 2]])
        self.grid("mask", [[0, 255, 0]])
        self.grid("either", [[-9999, 1, -9999]])
        closed = self.closed("--map land.asc --keep-out mask.asc")
        self.assertEqual(closed.tolist(), [[False, True, False]])
        self.assertSays("--map land.asc --keep-out either.asc", "@either.asc")


class Numbers(Placed):
    def test_a_window_does_not_change_what_numbers_mean(self):
        self.grid("either", [[1, 1, 0]])
        self.grid("costs", [[1, 0, 5]])
        for window in ("", "--window 501,891,519,899"):
            self.assertSays(f"map --map either.asc {window}", "--cells walls", "--cells costs")
            closed = self.closed(f"--map costs.asc {window}")
            self.assertEqual(closed[0, :2].tolist(), [False, True])

    def test_the_largest_float_is_no_data(self):
        values = np.array([[2, np.finfo("f4").max, -np.finfo("f4").max]], "f4")
        Image.fromarray(values).save(self.folder / "a.tif")
        self.assertEqual(self.closed("--map a.tif").tolist(), [[False, True, True]])

    def test_pages_are_bands(self):
        pages = [Image.fromarray(np.full((1, 2), cost, "f4")) for cost in (2, 3)]
        pages[0].save(self.folder / "a.tif", save_all=True, append_images=pages[1:])
        self.assertSays("--map a.tif", "--band")
        self.assertFields(self.result("--map a.tif --band 2"), cost=3)

    def test_land_cover(self):
        self.grid("cover", [[21, 41, 11]], prj=DEGREES, left=10, top=40, width=1, height=1)
        self.write("table.csv", "class,cost\n11,wall\n41,2.5\n21,1\n")
        for terrain in ("11=wall,41=2.5,*=1", "@table.csv"):
            done = self.astar(f"map --map cover.asc --terrain '{terrain}' --format csv")
            self.assertEqual(done.stdout, "costs\n1,2.5,inf\n")
        self.assertSays("--map cover.asc --terrain 11=wall,21=1", "41")
        self.assertFields(self.result("--map - --terrain ' =3'", "S G\n#  \n"), cost=4)

    def test_a_costmap_has_the_scale_that_is_named(self):
        for cells, row in ("costmap-raw", "1,5"), ("occupancy", "1,0"):
            done = self.astar(f"map --map - --cells {cells} --format csv", "0,100\n")
            self.assertEqual(done.stdout, f"costs\n{row}\n")

    def test_what_is_ambiguous_is_refused(self):
        for text, options, word in (
            ("1,5;2.5\n1;1\n", "--cells costs", "decimal"),
            ("-1,3\n-1,-1\n", "", "-1=1"),
            ("1,,1\n,,1\n", "", "0 is free"),
            ('<?xml version="1.0"?>\n<map version="1.10" tiledversion="1.10">\n', "", "CSV"),
            ('{ "compressionlevel":-1,\n "height":2, "tiledversion":"1.10"}', "", "CSV"),
            ("PK\3\4\24\0\6\0[Content_Types].xml xl/workbook.xml", "", "CSV"),
        ):
            self.assertSays(f"--map - {options}", word, stdin=text)

    def test_digits_need_no_separators(self):
        done = self.astar("map --map - --format csv", "000\n010\n")
        self.assertEqual(done.stdout, "costs\n1,1,1\n1,0,1\n")

    def test_one_soft_label_makes_no_costmap(self):
        plan = np.full((40, 40), 255, "u1")
        plan[0], plan[20, 10:20] = 0, np.linspace(130, 254, 10)
        Image.fromarray(plan).save(self.folder / "plan.png")
        self.assertEqual(self.astar("map --map plan.png").stderr, "")


class Rows(Placed):
    def test_no_row_is_dropped(self):
        points = "name,x,y\n#1,0,0\nb,2,2\n"
        done = self.astar("batch --map empty --all-pairs --id name -", points)
        self.assertEqual([row["from_id"] for row in csv_rows(done.stdout)], ["#1", "b"])
        self.assertSays("--map empty --to @-", "line 2", stdin="x,y\n1,l\n2,2\n")
        self.write("latin.csv", b"name,x,y\nK\xf6ln,0,0\n")
        self.assertSays("--map empty --to @latin.csv --id name", "line 2", "UTF-8")

    def test_a_column_is_not_taken_against_its_name(self):
        self.grid("dem", [[0, 1]])
        self.assertSays("--map empty --links -", "cost", stdin="x1,y1,x2,y2,id\n0,0,5,5,7\n")
        table = "angle,speed\n-20,2\n20,3\n"
        self.assertSays("--elevation dem.asc --slope-cost -", "factor", stdin=table)

    def test_a_limit_of_0_allows_for_rounding(self):
        self.write("starts.csv", "-0.3,nan,nan,nan,nan\n")
        self.write("map.csv", "costs\n0.1,0.1,0.1,0.1,0.1\n")
        field = self.field("--map map.csv --from-costs starts.csv --max-cost 0")
        self.assertEqual(np.isfinite(field).tolist(), [[True] * 4 + [False]])


class Outputs(Placed):
    def test_a_failed_picture_leaves_the_other_output(self):
        self.write("r.csv", "old")
        self.astar("field --map rooms --output r.csv --image missing/x.svg", status=2)
        self.assertEqual((self.folder / "r.csv").read_text(), "old")

    def test_names_stay_text_or_get_a_note(self):
        self.raster("a", [[2, 2]], "EPSG:32633", 500000, 5200010, 10, 10)
        self.write("to.csv", f"x,y,name\n500015,5200005,a\ufffe{'b' * 300}\n")
        plan = "--map a.tif --to @to.csv --id name --output"
        for name in ("a.kml", "a.gpx"):
            self.astar(f"{plan} {name}")
            self.assertIn("bbb", xml.dom.minidom.parse(str(self.folder / name)).toxml())
        self.assertSays(f"{plan} a.shp", "254", status=0)
