"""Ends and areas from vector files and rasters, held to gdal_rasterize; and paths as vector files."""

import json

import numpy as np
from support import csv_rows
from test_rasters import RasterCase

UTM = {"type": "name", "properties": {"name": "EPSG:32633"}}
PLACE = "-a_srs EPSG:32633 -a_ullr 500000 5200300 500400 5200000"
VECTORS = ("gpkg", "shp", "geojson", "fgb", "kml", "gpx")


def at(x, y):
    return [500000 + x, 5200000 + y]


class FeatureCase(RasterCase):
    def setUp(self):
        super().setUp()
        self.shell(f"gdal_create -q -outsize 40 30 -burn 1 -ot Float32 {PLACE} map.tif")

    def write_features(self, name, *shapes):
        features = [
            {
                "type": "Feature",
                "properties": {"name": f"né {i}"},
                "geometry": {"type": kind, "coordinates": points},
            }
            for i, (kind, points) in enumerate(shapes)
        ]
        self.write(
            name, json.dumps({"type": "FeatureCollection", "crs": UTM, "features": features})
        )

    def closed_by(self, name, more=""):
        return np.isinf(self.costs(f"map.tif --keep-out @{name} {more}"))


class Cells(FeatureCase):
    def test_shapes_touch_what_gdal_rasterize_burns(self):
        random = np.random.default_rng(3)
        for step in (1, 10):  # At 10, every vertex is on a cell's corner.

            def points(count):
                corner = random.integers(-50, 350, 2)
                return [
                    at(*map(int, (corner + each) // step * step))
                    for each in random.integers(0, 120, (count, 2))
                ]

            rings = [points(3) for _ in range(5)]
            hole = [at(110, 110), at(170, 115), at(130, 170), at(110, 110)]
            self.write_features(
                "shapes.geojson",
                *(("LineString", points(3)) for _ in range(8)),
                *(("Polygon", [ring + ring[:1]]) for ring in rings),
                ("MultiPolygon", [[[at(95, 95), at(222, 95), at(99, 233), at(95, 95)], hole]]),
                ("MultiPoint", points(9)),
            )
            self.shell(
                "cp map.tif burnt.tif; gdal_rasterize -q -at -burn 2 shapes.geojson burnt.tif"
            )
            np.testing.assert_array_equal(
                self.closed_by("shapes.geojson"), self.costs("burnt.tif") == 2
            )

    def test_every_vector_format_in_degrees(self):
        self.write_features(
            "in.json", ("Point", at(15, 295)), ("Point", at(-50, 0)), ("Point", at(385, 15))
        )
        for extension in VECTORS:
            with self.subTest(extension):
                self.shell(
                    f"ogr2ogr -t_srs EPSG:4326 -lco SPATIAL_INDEX=NO sites.{extension} in.json"
                )
                done = self.astar(
                    f"--map map.tif --from 500305,5200015 --to @sites.{extension} --id name --format json"
                )
                self.assertFields(json.loads(done.stdout), cost=80.0, to_id="né 2", from_id=None)
                self.assertIn("skipped 1 of its 3", done.stderr)
                whole = (self.folder / f"sites.{extension}").read_bytes()
                self.write(f"sites.{extension}", whole[: len(whole) * 5 // 6])
                self.assertSays(f"--map map.tif --to @sites.{extension}", f"sites.{extension}")
        piped = self.shell(
            "cat in.json | astar compare --map map.tif --map map.tif --to @- --algo astar --format csv"
        )
        self.assertEqual([row["cost"] for row in csv_rows(piped.stdout)], ["10.000000"] * 2)

    def test_a_file_that_is_cut_off_before_its_first_feature_is_an_error(self):
        self.write_features("in.json", *(("Point", at(i, i)) for i in range(40)))
        self.shell("ogr2ogr a.fgb in.json; ogr2ogr a.shp in.json")
        whole = (self.folder / "a.fgb").read_bytes()
        for tenths in (0, 3, 4, 5):
            self.write("a.fgb", whole[: len(whole) * tenths // 10])
            self.assertSays("--map map.tif --keep-out @a.fgb", "truncated")
        self.write("a.prj", (self.folder / "a.prj").read_bytes()[:200])
        self.assertSays("--map map.tif --keep-out @a.shp", ".prj")

    def test_a_geopackage_may_hold_both_a_raster_and_features(self):
        self.write_features("in.json", ("Point", at(15, 295)))
        self.shell("ogr2ogr only.gpkg in.json; gdal_translate -q map.tif both.gpkg")
        self.shell("ogr2ogr -update both.gpkg in.json")
        self.assertFields(self.result("--map map.tif --elevation both.gpkg"), ascent=0.0)
        self.assertFields(self.result("--map both.gpkg --to @both.gpkg"), cost=10.0)
        for options in ("--map only.gpkg", "--map map.tif --elevation only.gpkg"):
            self.assertSays(options, "vector features")

    def test_projected_shapes_are_cut_at_the_date_line_and_closed_round_a_pole(self):
        globe = "-a_srs EPSG:4326 -a_ullr -180 90 180 -90"
        self.shell(f"gdal_create -q -outsize 36 18 -burn 1 -ot Float32 {globe} map.tif")
        for system, (x, y), size, wanted in (
            (32660, (700_000, 4_500_000), 200_000, [[4, 0], [4, 35]]),
            (3031, (-300_000, -300_000), 600_000, [[17, column] for column in range(36)]),
        ):
            ring = [[x, y], [x + size, y], [x + size, y + size], [x, y + size], [x, y]]
            self.write("in.json", json.dumps({"type": "Polygon", "coordinates": [ring]}))
            self.shell(f"ogr2ogr -a_srs EPSG:{system} {system}.gpkg in.json")
            self.assertEqual(np.argwhere(self.closed_by(f"{system}.gpkg")).tolist(), wanted)

    def test_a_raster_marks_the_cells_that_it_overlaps(self):
        self.write(
            "a.asc",
            "ncols 4\nnrows 1\nxllcorner 500004\nyllcorner 5200276\ncellsize 20\nNODATA_value 9\n-1 0 9 3\n",
        )
        self.shell("gdal_translate -q -a_srs EPSG:32633 a.asc a.tif")
        wanted = np.zeros((30, 40), bool)
        wanted[:3, [0, 1, 2, 6, 7, 8]] = True
        np.save(self.folder / "a.npy", wanted)
        # The same ground in a system whose eastings are 100 km less.
        shifted = "+proj=tmerc +lon_0=15 +k=0.9996 +x_0=400000 +datum=WGS84"
        self.shell(f"gdalwarp -q -t_srs '{shifted}' a.tif other.tif")
        self.write("b.asc", (self.folder / "a.asc").read_text().replace("-1 0", "1 0"))
        self.shell("gdal_translate -q -ot Byte b.asc a.png")
        for name in ("a.asc", "a.tif", "a.npy", "other.tif", "a.png"):
            np.testing.assert_array_equal(self.closed_by(name), wanted, name)
        self.assertSays(
            "--map map.tif --keep-out other.tif", "another coordinate system", "@other.tif"
        )

    def test_a_ros_masks_unknown_cells_close_nothing(self):
        self.write("mask.pgm", "P2 3 1 255 0 205 255")
        self.write(
            "mask.yaml",
            "image: mask.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
        )
        self.assertCosts("empty --size 3x1 --keep-out mask.yaml", [[np.inf, 1, 1]])

    def test_nearest_counts_features(self):
        self.write_features(
            "roads.geojson",
            ("LineString", [at(5, 5), at(5, 295)]),
            ("Point", at(-99, 0)),
            ("LineString", [at(395, 5), at(395, 295)]),
        )
        values = self.result("field --map map.tif --from @roads.geojson --layer nearest")["values"]
        self.assertEqual(values, [[0] * 20 + [2] * 20] * 30)
        self.assertSays("--map map.tif --via @roads.geojson", "only points")
        self.assertSays("batch --map map.tif --all-pairs roads.geojson", "only points")
        self.assertSays("--map map.tif --to @roads.geojson --id kind", "--id kind", "it has name")
        self.assertSays("--map map.tif --keep-out roads.geojson", "@roads.geojson")

    def test_typed_and_listed_degrees(self):
        self.write("p.csv", "Lat,Site,Lon\n46.9537542,well,15.0005914\n")
        degrees = "--map map.tif --crs EPSG:4326"
        found = self.result(f"{degrees} --from 15.0000657,46.9537542 --to @p.csv --id site")
        self.assertFields(found, cost=40.0, to_id="well")
        query = "to_lat,to_lon,from_lat,from_lon\n46.9537542,15.0005914,46.9537542,15.0000657\n"
        self.assertFields(self.result(f"batch - {degrees}", query), cost=40.0)
        self.assertEqual(
            np.argwhere(self.closed_by("p.csv", "--crs EPSG:4326")).tolist(), [[27, 4]]
        )
        self.write("two.csv", "row,col,lon,lat\n1,2,3,4\n")
        self.assertSays("--map empty --to @two.csv", "'col' and 'row' are read", status=0)
        self.assertSays("--map rooms --crs EPSG:4326 --from 1,1", "no coordinate system")


class Paths(FeatureCase):
    def setUp(self):
        super().setUp()
        self.write_features(
            "sites.geojson", ("Point", at(5, 5)), ("Point", at(105, 5)), ("Point", at(395, 295))
        )
        self.batch = "batch --map map.tif --all-pairs sites.geojson --id name --keep-out 500391,5200291,500399,5200299"

    def test_gdal_reads_each_format_back(self):
        for extension in ("gpkg", "shp", "geojson", "kml", "gpx"):
            with self.subTest(extension):
                printed = self.astar(f"{self.batch} --output out.{extension}").stdout
                self.assertEqual(len(csv_rows(printed)), 6)
                layer = "tracks" if extension == "gpx" else ""
                read = f"ogr2ogr -f GeoJSON -t_srs EPSG:32633 -nlt LINESTRING -dim XY /dev/stdout out.{extension} {layer}"
                features = json.loads(self.shell(read).stdout)["features"]
                fields = {
                    name.removeprefix("ogr_"): value
                    for name, value in features[0]["properties"].items()
                }
                self.assertEqual(
                    (len(features), float(fields["cost"]), fields["to_id"]), (6, 100, "né 1")
                )
                points = features[0]["geometry"]["coordinates"]
                np.testing.assert_allclose(
                    [points[0], points[-1]], [at(5, 5), at(105, 5)], atol=0.01, rtol=0
                )

    def test_one_path_or_none(self):
        self.astar("--map map.tif --output one.gpkg")
        self.astar("batch - --map map.tif --summary --output none.gpkg")
        self.assertIn("Feature Count: 1", self.shell("ogrinfo -so one.gpkg one").stdout)
        self.assertIn("Feature Count: 0", self.shell("ogrinfo -so none.gpkg none").stdout)
        self.astar("--map rooms --output rooms.shp")
        self.assertNotIn("rooms.prj", self.files())
        self.assertSays("--map rooms --output a.kml", "coordinate system")
        self.assertSays("--map rooms --output a.csv", ".gpkg")

    def test_a_failed_write_leaves_all_the_old_files(self):
        self.astar("--map map.tif --output out.shp")

        def contents():
            return {name: (self.folder / name).read_bytes() for name in self.files()}

        before = contents()
        self.shell(
            f"trap '' XFSZ; ulimit -f 4; astar {self.batch} --output out.shp >/dev/null", status=2
        )
        self.astar(
            "batch - --map map.tif --output out.shp", "500005 5200005 500005 5200015\nx\n", status=2
        )
        self.assertEqual(contents(), before)
