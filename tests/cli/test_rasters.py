"""Cost rasters and images, against NumPy, GDAL and Pillow."""

import json
import math

import numpy as np
from PIL import Image
from support import Case

COSTS = np.array([[0.25, 1001, math.inf], [3, 1e-6, 1e30]], np.float32)
ESRI = (
    "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4649776.22\ncellsize 30\nNODATA_value 99\n{}\n"
)


class RasterCase(Case):
    def costs(self, arguments):
        self.astar(f"map --map {arguments} --output seen.npy")
        return np.load(self.folder / "seen.npy").astype(np.float32)

    def assertCosts(self, arguments, wanted):
        np.testing.assert_array_equal(
            self.costs(arguments), np.array(wanted, np.float32), arguments
        )

    def make_tiff(self, options="", values="2 99 4\n5 6 7"):
        self.write("in.asc", ESRI.format(values))
        self.shell(f"gdal_translate -q -a_srs EPSG:32633 {options} in.asc in.tif")


class NumPy(RasterCase):
    def test_every_type_order_and_version(self):
        whole = np.array([[2, 0, 127], [4, 5, 6]])
        for number, kind in enumerate("i1 u1 <i2 >u2 >i4 u4 i8 >u8 f4 >f4 f8 >f8".split()):
            with open(self.folder / "a.npy", "wb") as file:
                np.lib.format.write_array(
                    file, whole.astype(kind, order="CF"[number % 2]), (1 + number % 3, 0)
                )
            self.assertCosts("a.npy", np.where(whole, whole, math.inf))

    def test_a_mask_and_zeros_get_notes(self):
        np.save(self.folder / "a.npy", np.array([[False, False, True]]))
        self.assertCosts("a.npy", [[1, 1, math.inf]])
        self.assertSays("--map a.npy", "mask", status=0)
        np.save(self.folder / "a.npy", np.array([[0.5, 2, 0]]))
        self.assertSays("--map a.npy", "constant", status=0)

    def test_what_is_refused(self):
        for array, word in (
            (np.ones((2, 2, 2)), "3"),
            (np.ones((2, 2), complex), "c16"),
            (np.array([[{}]]), "O"),
            (np.array([[1e300]]), "3.4e38"),
        ):
            np.save(self.folder / "a.npy", array)
            self.assertSays("--map a.npy", word)
        np.save(self.folder / "a.npy", COSTS)
        whole = (self.folder / "a.npy").read_bytes()
        self.write("cut.npy", whole[:-5])
        self.assertSays("--map cut.npy", "truncated")
        self.write("huge.npy", whole.replace(b"(2, 3), }       ", b"(99999, 9999), }"))
        self.assertSays("--map huge.npy", "32768")

    def test_each_written_format_reads_back_the_same(self):
        np.save(self.folder / "a.npy", COSTS)
        for name in ("b.csv", "b.npy", "b.asc", "b.tif"):
            self.astar(f"map --map a.npy --output {name}")
            self.assertCosts(name, COSTS)
        np.savetxt(self.folder / "c.txt", COSTS.astype(float))
        self.assertCosts("c.txt --cells costs", COSTS)


class Gdal(RasterCase):
    def test_what_it_writes_is_read_in_its_place(self):
        for options in (
            "",
            "-ot Byte -co COMPRESS=PACKBITS",
            "-ot Int16 -co COMPRESS=LZW -co PREDICTOR=2",
            "-ot UInt32 -co ENDIANNESS=BIG",
            "-ot Float32 -co COMPRESS=DEFLATE -co PREDICTOR=3 -co TILED=YES",
            "-ot Float64 -co BIGTIFF=YES",
            "-mo AREA_OR_POINT=Point",
            "-of COG",
        ):
            self.make_tiff(options)
            self.assertCosts("in.tif", [[2, math.inf, 4], [5, 6, 7]])
            result = json.loads(self.shell("cat in.tif | astar --map - --format json").stdout)
            self.assertFields(result, units="map", from_x=500015.0, from_y=4649821.22, cost=540.0)

    def test_it_reads_what_we_write(self):
        self.make_tiff()
        for command, last in (("map", 7), ("field", 540)):
            for name in ("out.tif", "out.asc"):
                self.astar(f"{command} --map in.tif --output {name}")
                info = json.loads(self.shell(f"gdalinfo -json -mm {name}").stdout)
                np.testing.assert_allclose(
                    info["geoTransform"], [500000, 30, 0, 4649836.22, 0, -30], rtol=1e-13
                )
                self.assertIn("noDataValue", info["bands"][0])
                self.assertGreaterEqual(info["bands"][0]["computedMin"], 0)
                self.assertEqual(
                    float(self.shell(f"gdallocationinfo -valonly {name} 2 1").stdout), last
                )
            self.assertIn("32633", self.shell("gdalsrsinfo -o epsg out.tif").stdout)

    def test_it_reads_our_geojson(self):
        self.make_tiff()
        self.shell("""astar --map in.tif --format geojson > one.geojson
            printf '500015,4649821\\n500075,4649791\\n0,0\\n' | astar batch - --all-pairs --map in.tif --format geojson > many.geojson""")
        for name, count in (("one", 1), ("many", 6)):
            info = self.shell(f"ogrinfo -al {name}.geojson").stdout
            for wanted in (
                f"Feature Count: {count}",
                "LINESTRING (15.00018",
            ):
                self.assertIn(wanted, info)

    def test_notes(self):
        self.make_tiff()
        self.assertSays("--map in.asc --format geojson", "no coordinate system", status=0)
        self.assertSays("--map - --cells costs", "na_rep", stdin="2,3,\n4,5,\n", status=0)

    def test_no_data_in_any_rounding(self):
        for word, value in (
            ("nan", "nan"),
            ("-3.4028235e+38", "-3.40282346638529e+38"),
            ("3.4028235e+38", "3.402823466e+38"),
        ):
            self.write(
                "a.asc",
                ESRI.format(f"2 {value}\n4 5 6 7").replace("value 99", f"value {word}").upper(),
            )
            self.assertCosts("a.asc", [[2, math.inf, 4], [5, 6, 7]])

    def test_what_is_refused(self):
        for options in ("-a_srs EPSG:4326 -a_ullr 10 50 10.3 49.8", "-a_ullr 0 2 6 0"):
            self.make_tiff(options)
            self.assertSays("--map in.tif --radius 1", "gdalwarp")
            self.assertFields(self.result("--map in.tif --units cells"), cost=18.0)
        self.make_tiff("-b 1 -b 1 -b 1 -ot Float32")
        self.assertSays("--map in.tif", "3 bands")
        self.make_tiff()
        self.write("cut.tif", (self.folder / "in.tif").read_bytes()[:-9])
        self.assertSays("--map cut.tif", "cut.tif")
        for values in ("1 2 3 4 5", "1 2 3 4 5 6 7"):
            self.assertSays("--map -", "6", stdin=ESRI.format(values))

    def test_a_failed_write_leaves_the_old_file(self):
        for name in ("a.tif", "a.npy", "a.asc", "a.csv"):
            self.write(name, "old")
            self.shell(
                f"trap '' XFSZ; ulimit -f 1; astar field --map empty --size 99 --output {name}",
                status=2,
            )
            self.assertEqual((self.folder / name).read_text(), "old")


class Images(RasterCase):
    def test_every_kind_that_nav2_loads(self):
        greys = np.kron([[255, 0, 255], [255, 255, 255]], np.ones((8, 8))).astype(np.uint8)
        wanted = np.where(greys, 1, math.inf)
        for mode, name in (
            ("L", "a.bmp"),
            ("RGB", "b.bmp"),
            ("1", "c.bmp"),
            ("L", "a.jpg"),
            ("RGB", "b.jpg"),
            ("L", "a.tif"),
            ("RGB", "b.tif"),
            ("1", "c.tif"),
            ("P", "d.tif"),
            ("1", "a.pbm"),
            ("RGB", "a.ppm"),
        ):
            Image.fromarray(greys).convert(mode).save(self.folder / name)
            self.assertCosts(name, wanted)
            self.write(
                "a.yaml",
                f"image: {name}\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
            )
            self.assertCosts("a.yaml", wanted)
        for text in ("P1 3 1 010", "P3 3 1 9 9 9 9 0 0 0 9 9 9"):
            self.write("a.pnm", text)
            self.assertCosts("a.pnm", [[1, math.inf, 1]])

    def test_greys_as_costs_and_a_threshold(self):
        Image.fromarray(np.array([[1, 0, 60000]], np.uint16)).save(self.folder / "a.png")
        self.assertCosts("a.png --cells costs", [[1, math.inf, 60000]])
        self.write("a.pgm", "P2 3 1 255 19 20 200")
        self.assertCosts("a.pgm --threshold 20", [[math.inf, 1, 1]])
        self.assertCosts("a.pgm --cells costs", [[19, 20, 200]])

    def test_costmaps(self):
        self.write("raw.pgm", "P2 5 1 255 0 125 253 254 255")
        self.assertCosts("raw.pgm --cells costmap --unknown free", [[1, 6, math.inf, math.inf, 1]])
        self.write("grid.csv", "0,50,99,100,-1\n")
        self.assertCosts("grid.csv --cells costmap", [[1, 3, math.inf, math.inf, math.inf]])
        self.assertSays("--map grid.csv --cells costmap", "occupancy", status=0)
