"""Rasters that GDAL's own programs make, read as gdallocationinfo reads them."""

import http.server
import json
import math
import struct
import threading

import numpy as np
from PIL import Image
from test_rasters import RasterCase

INF = math.inf
HEADER = "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 5200000\ncellsize 10\n"
VRT = """<VRTDataset rasterXSize="3" rasterYSize="2"><GeoTransform>{}</GeoTransform>
<VRTRasterBand dataType="Float32" band="1"><SimpleSource>
<SourceFilename relativeToVRT="1">{}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"""
FORMATS = {
    "a.tif": "",
    "cog.tif": "-of COG",
    "a.img": "",
    "a.nc": "",
    "v4.nc": "-co FORMAT=NC4",
    "a.gpkg": "-ot Float32",
    "a.dat": "-of ENVI",
    "b.bil": "-of EHdr -ot Int16",
    "a.map": "-of PCRaster -ot Float32",
    "a.pix": "-ot Int16",
}


class GdalCase(RasterCase):
    def translate(self, name, options="", values="2 3 4\n5 6 7"):
        self.write("in.asc", f"{HEADER}NODATA_value 99\n{values}\n")
        self.shell(f"gdal_translate -q -a_srs EPSG:32633 {options} in.asc {name}")


class Values(GdalCase):
    def test_each_format_whole_and_cut_off(self):
        costs = np.random.default_rng(1).integers(1, 200, (99, 99))
        rows = "\n".join(" ".join(map(str, row)) for row in costs)
        self.write("in.asc", HEADER.replace("3\nnrows 2", "99\nnrows 99") + rows)
        for name, options in FORMATS.items():
            with self.subTest(name):
                self.shell(f"gdal_translate -q -a_srs EPSG:32633 {options} in.asc {name}")
                self.assertCosts(name, costs)
                whole = (self.folder / name).read_bytes()
                self.write(name, whole[: len(whole) * 2 // 3])
                (message,) = self.astar(f"--map {name}", status=2).stderr.splitlines()
                self.assertIn("truncated", message)

    def test_small_files_and_text_formats(self):
        for name, options in (
            ("a.nc", ""),
            ("a.vrt", ""),
            ("a.xyz", ""),
            ("a.grd", "-of GSAG"),
            ("a.raw", "-of ENVI -ot Byte"),
        ):
            # As bytes, these costs look like a row of an ASCII map.
            self.translate(name, options, "50 51 52\n53 54 55")
            self.assertCosts(name, [[50, 51, 52], [53, 54, 55]])
        self.shell("gdal_create -q -outsize 1 1 -burn 5 -ot Float32 tiny.nc")
        self.assertCosts("tiny.nc", [[5]])

    def test_srtm_is_read_but_is_in_degrees(self):
        self.write("N46E015.hgt", b"\x01\x20" * 1201**2)
        self.assertFields(
            self.result("--map N46E015.hgt --window 15,46,15.01,46.01"), units="metres"
        )
        self.assertCosts("N46E015.hgt --window 15.5,46.5,15.5,46.5", [[288]])

    def test_sidecars_masks_and_scales(self):
        self.translate("scaled.tif", "-a_scale 0.5 -a_offset 10", "2 99 4\n5 6 7")
        self.assertCosts("scaled.tif", [[11, INF, 12], [12.5, 13, 13.5]])
        self.translate("scaled.asc", "-a_scale 2")
        self.assertCosts("scaled.asc", [[4, 6, 8], [10, 12, 14]])
        for name, inside in (("inner.tif", "YES"), ("outer.tif", "NO")):
            options = f"-mask mask -a_nodata none --config GDAL_TIFF_INTERNAL_MASK {inside}"
            self.translate(name, options, "2 99 4\n5 6 7")
            self.assertCosts(name, [[2, INF, 4], [5, 6, 7]])
        self.shell("gdalwarp -q -dstalpha -ot Byte inner.tif alpha.tif")
        self.assertCosts("alpha.tif", [[2, INF, 4], [5, 6, 7]])
        self.translate(
            "signed.tif", "-ot Byte -a_nodata none -co PIXELTYPE=SIGNEDBYTE", "2 -3 4\n5 6 7"
        )
        self.assertCosts("signed.tif", [[2, INF, 4], [5, 6, 7]])

    def test_every_kind_of_mask_holds_on_a_raster_that_is_laid_over_the_map(self):
        self.translate("map.tif")
        self.translate("whole.tif", "-mask mask -a_nodata none", "2 99 4\n5 6 7")
        self.shell("gdalwarp -q -dstalpha -ot Byte whole.tif alpha.tif")
        mask = """<MaskBand><VRTRasterBand dataType="Byte"><SimpleSource>
            <SourceFilename>whole.tif</SourceFilename><SourceBand>mask,1</SourceBand>
            </SimpleSource></VRTRasterBand></MaskBand></VRTRasterBand>"""
        unmasked = VRT.format("500000,10,0,5200020,0,-10", "map.tif")
        self.write("band.vrt", unmasked.replace("</VRTRasterBand>", mask))
        for name in ("whole.tif", "alpha.tif", "band.vrt"):
            self.assertCosts(f"map.tif --keep-out @{name}", [[INF, 3, INF], [INF, INF, INF]])
            field = self.result(f"field --map map.tif --elevation {name}")["values"]
            self.assertEqual([value is None for value in field[0]], [False, True, False], name)

    def test_a_cut_off_sidecar_is_an_error(self):
        self.translate("a.tif", "-co PROFILE=BASELINE", "2 99 4\n5 6 7")
        self.assertCosts("a.tif", [[2, INF, 4], [5, 6, 7]])
        self.write("a.tif.aux.xml", (self.folder / "a.tif.aux.xml").read_bytes()[:-10])
        self.assertSays("--map a.tif", "a.tif.aux.xml", "truncated")

    def test_netcdf_4_from_a_pipe_is_refused_and_not_turned_over(self):
        self.translate("a.nc", "-co FORMAT=NC4")
        self.assertIn("piped", self.shell("cat a.nc | astar --map -", status=2).stderr)

    def test_bands_and_variables(self):
        self.translate("two.tif", "-b 1 -b 1 -ot Float32 -scale_1 0 1 0 1 -scale_2 0 1 0 10")
        self.shell("gdal_translate -q two.tif two.nc")
        for name, listed in (("two.tif", "2 (Float32)"), ("two.nc", "2 (Band2)")):
            self.assertSays(f"--map {name}", "--band", listed)
            self.assertSays(f"--map {name} --band 3", "2 bands")
            self.assertCosts(f"{name} --band 2", [[20, 30, 40], [50, 60, 70]])
        self.assertSays("--map in.asc --band 2", "1 band")

    def test_an_image_is_a_raster_only_with_a_band(self):
        self.translate("a.png", "-ot Byte -a_nodata none -co WORLDFILE=YES", "2 200 4\n5 6 7")
        self.assertCosts("a.png", [[INF, 1, INF], [INF, INF, INF]])
        self.assertFields(self.result("--map a.png --band 1"), units="map", from_x=500005.0)

    def test_rarer_arrays_and_images(self):
        halves = np.array([[0.1, 6e-8, INF], [65504, -1, 3]], np.float16)
        np.save(self.folder / "a.npy", halves)
        self.assertCosts("a.npy", np.where(halves > 0, halves, INF))
        greys = np.kron([[255, 0]], np.ones((8, 8))).astype(np.uint8)
        Image.fromarray(greys).convert("CMYK").save(self.folder / "a.jpg")
        self.assertCosts("a.jpg", np.where(greys, 1, INF))
        header = struct.pack(
            "<2sIIIIiiHHIIiiII", b"BM", 70, 0, 62, 40, 3, 1, 1, 8, 1, 8, 0, 0, 2, 0
        )
        self.write("runs.bmp", header + b"\0\0\0\0\xff\xff\xff\0" + bytes([2, 1, 1, 0, 0, 0, 0, 1]))
        self.assertCosts("runs.bmp", [[1, 1, INF]])


class Place(GdalCase):
    def test_borders_go_where_gdallocationinfo_says(self):
        self.translate("in.tif")
        for place in (
            (500000, 10, 0, 5200020, 0, -10),
            (500000, 10, 0, 5200000, 0, 10),
            (1000.1, 0.3, 0, 70.7, 0, -0.3),
            (500000, 6, 8, 5200000, 8, -6),
        ):
            self.write("a.vrt", VRT.format(",".join(map(str, place)), "in.tif"))
            x, right, down, y, up, south = place
            points = [
                f"{x + column * right + row * down!r} {y + column * up + row * south!r}"
                for column in (0.5, 1, 2)
                for row in (0.5, 1)
            ]
            wanted = self.execute(
                ["gdallocationinfo", "-valonly", "-geoloc", "a.vrt"], "\n".join(points) + "\n"
            ).stdout.split()
            queries = "".join(f"{point} {point}\n" for point in points)
            cells = self.results("batch - --map a.vrt --paths", queries)
            centres = "".join("{} {}\n".format(*each["path"][0]) for each in cells)
            found = self.execute(["gdallocationinfo", "-valonly", "-geoloc", "a.vrt"], centres)
            self.assertEqual(found.stdout.split(), wanted, place)

    def test_degrees_are_known_in_any_prj(self):
        grid = "ncols 2\nnrows 1\nxllcorner 10\nyllcorner 50\ncellsize 1\n2 3\n"
        old_style = "Projection GEOGRAPHIC\nDatum WGS84\nUnits DD\nSpheroid WGS84\nParameters\n"
        esri = self.shell("gdalsrsinfo -o wkt_esri EPSG:4326").stdout
        for name, prj, text in (("a", "prj", old_style), ("b", "PRJ", esri)):
            self.write(f"{name}.asc", grid)
            self.write(f"{name}.{prj}", text)
            self.assertAlmostEqual(self.result(f"--map {name}.asc")["length"], 70949, delta=1)

    def test_a_window_of_any_raster(self):
        self.translate("in.tif")
        np.save(self.folder / "a.npy", np.array([[2, 3, 4], [5, 6, 7]], order="F"))
        self.write("a.txt", "234\n567\n")
        for name in ("in.tif", "in.asc"):
            self.assertCosts(f"{name} --window 500010,5200020,500099,5200011", [[3, 4]])
            self.assertSays(f"--map {name} --window 0,0,9,9", "--window", "500005")
        for name in ("a.npy", "a.txt"):
            self.assertCosts(f"{name} --window 1,1,2,1", [[6, 7]])
        self.shell(
            "gdal_create -q -outsize 40000 40000 -ot Float32 -co TILED=YES -co SPARSE_OK=YES big.tif"
        )
        self.assertSays("--map big.tif", "--window")
        self.assertCosts("big.tif --window 39998,0,39999,0 --min-cost 0.5", [[0.5, 0.5]])

    def test_written_rasters_keep_the_system_and_drop_stale_sidecars(self):
        self.translate("in.tif")
        stale = '<PAMDataset><PAMRasterBand band="1"><Scale>9</Scale></PAMRasterBand></PAMDataset>'
        for name in ("out.tif", "out.asc"):
            self.write(f"{name}.aux.xml", stale)
            self.astar(f"map --map in.tif --output {name}")
            self.assertCosts(name, [[2, 3, 4], [5, 6, 7]])
            self.assertIn("[[15.00006", self.astar(f"--map {name} --format geojson").stdout)
        info = json.loads(self.shell("gdalinfo -json out.tif").stdout)
        self.assertEqual(info["metadata"]["IMAGE_STRUCTURE"]["COMPRESSION"], "DEFLATE")
        self.assertEqual(info["bands"][0]["block"], [256, 256])

    def test_a_value_is_never_written_as_no_data(self):
        self.write("map.txt", ".#.")
        self.write("starts.csv", "-9999,nan,-1e-9")
        for name in ("out.tif", "out.asc"):
            self.astar(f"field --map map.txt --from-costs starts.csv --output {name}")
            band = json.loads(self.shell(f"gdalinfo -json -mm {name}").stdout)["bands"][0]
            self.assertEqual(band["computedMin"], -9999)
        self.assertRegex((self.folder / "out.asc").read_text(), r" -0\.0+(1|999)\d*\n$")

    def test_a_source_is_not_overwritten(self):
        self.translate("in.tif")
        self.shell("gdalbuildvrt -q a.vrt in.tif")
        self.assertSays("field --map a.vrt --output in.tif", "both an input and an output")


class LocalFiles(GdalCase):
    def test_a_server_is_never_asked(self):
        requests = []

        class Handler(http.server.BaseHTTPRequestHandler):
            def log_message(self, *_):
                requests.append(self.path)

        server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        url = f"http://127.0.0.1:{server.server_port}/a.tif"
        self.translate("in.tif")
        self.shell("python3 -m zipfile -c a.zip in.tif")
        self.write("outer.vrt", VRT.format("0,1,0,0,0,-1", "a.vrt"))
        for name in (url, f"/vsicurl/{url}", "/vsizip/a.zip/in.tif", "missing.tif"):
            self.assertSays(f"--map {name}", "no such file")
            self.assertSays(f"--map in.tif --to @{name}", "No such file")
            self.write("a.vrt", VRT.format("0,1,0,0,0,-1", name))
            self.assertSays("--map outer.vrt", "local file")
        self.assertSays(f"--map in.tif --crs {url} --from 0,0", "coordinate system")
        self.write("a.vrt", VRT.format("0,1,0,0,0,-1", "outer.vrt"))
        self.assertSays("--map a.vrt", "loop")
        self.write("in.tif.msk", VRT.format("0,1,0,0,0,-1", url))
        self.assertSays("--map in.tif", "local file")
        self.assertEqual(requests, [])
