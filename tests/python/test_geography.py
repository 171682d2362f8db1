"""Places, coordinate systems, and ends from masks and files."""

import ctypes.util
import json
import os
import pickle
import subprocess
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from astar_grid import Grid, save_routes

MAPS = Path(__file__).resolve().parents[2] / "maps"
AFFINE = SimpleNamespace(a=10, b=0, c=500000, d=0, e=-10, f=5200030)
CUSTOM = "+proj=tmerc +lon_0=15 +k=0.9996 +x_0=400000 +datum=WGS84"


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


class Geography(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.grid = Grid(np.full((3, 5), 2), transform=AFFINE, crs=32633)

    def test_a_place_and_a_system_survive(self):
        made = Grid(
            np.full((3, 5), 2), transform=AFFINE, crs=SimpleNamespace(to_wkt=lambda: CUSTOM)
        )
        grid = pickle.loads(pickle.dumps(made))
        grid[0, 0] = 3
        field = pickle.loads(pickle.dumps(grid.field((0, 0))))
        for saved, name in ((grid, "a.tif"), (grid, "b.asc"), (field, "c.tif"), (field, "d.asc")):
            saved.save(self.folder / name)
            self.assertIn("+x_0=400000", run("gdalsrsinfo", "-o", "proj4", self.folder / name))
        loaded = Grid.load(self.folder / "b.asc")
        self.assertEqual(loaded.transform, (10, 0, 500000, 0, -10, 5200030))
        self.assertIn("400000", loaded.crs)

    def test_a_costmap_keeps_its_scale(self):
        grid = Grid(np.zeros((3, 5), np.uint8), cells="costmap-raw")
        grid[:, 3] = 254
        grid[0, 0] = 50
        grid = pickle.loads(pickle.dumps(grid))
        self.assertEqual(grid.find((0, 0), (0, 4)).status, "no-path")
        self.assertEqual((grid[0, 0], grid[0, 3], grid.costs[0, 0]), (50, 254, 3))

    def test_an_xarray_keeps_its_place(self):
        class Raster(np.ndarray):
            dims = coords = ("y", "x")
            rio = SimpleNamespace(
                transform=lambda: AFFINE, crs="EPSG:32633", nodata=7, x_dim="x", y_dim="y"
            )

        grid = Grid(np.array([[2, 7], [2, 2]]).view(Raster))
        self.assertEqual(grid.transform, self.grid.transform)
        self.assertIn("33N", grid.crs)
        self.assertEqual(grid.find((0, 0), (0, 1)).status, "goal-blocked")

    def test_masks_and_shapes_are_ends_and_areas(self):
        line = {"type": "LineString", "coordinates": [(500025, 5200015), (500025, 5200029)]}
        mask = np.zeros((3, 5), bool)
        mask[:2, 2] = True
        for area in (mask, SimpleNamespace(__geo_interface__=line)):
            self.assertEqual(self.grid.find((0, 0), area).cost, 40)
            self.assertIn([2, 2], self.grid.find((0, 0), (0, 4), keep_out=area).path.tolist())
        cells = self.grid.cell(np.array([500005, 500045]), np.array([5200025, 5200005]))
        self.assertEqual(cells.tolist(), [[0, 0], [2, 4]])

    def test_the_hosts_drivers_stay(self):
        gdal = ctypes.CDLL(ctypes.util.find_library("gdal"))
        gdal.GDALAllRegister()
        count = gdal.GDALGetDriverCount()
        self.grid.save(self.folder / "a.tif")
        Grid.load(self.folder / "a.tif")
        self.assertEqual(gdal.GDALGetDriverCount(), count)

    def test_degrees_give_metres_unless_cells_are_counted(self):
        place = {"transform": (1, 0, 10, 0, -1, 50), "crs": "EPSG:4326"}
        self.assertAlmostEqual(Grid([[1, 1]], **place).find((0, 0), (0, 1)).cost, 72437, delta=1)
        self.assertEqual(Grid([[1, 1]], units="cells", **place).find((0, 0), (0, 1)).cost, 1)

    def test_borders_and_other_systems(self):
        self.assertEqual(self.grid.cell(500010, 5200010), (2, 1))
        self.assertEqual(self.grid.cell(15.0005914, 46.9537542, crs="EPSG:4326"), (0, 4))

    def test_options_for_reading(self):
        window = Grid.load(
            MAPS / "valley.tif", band=1, window=(500030, 5202670, 500090, 5202640), min_cost=50
        )
        self.assertEqual(window.costs.tolist(), [[50, 50]])
        flats = Grid(np.ma.array([[0, 1, 0]], mask=[[0, 0, 1]], dtype=np.uint8), min_cost=0.5)
        self.assertEqual(flats.costs.tolist(), [[0.5, 1, 0]])

    def test_ends_from_a_mask_or_from_where(self):
        for cells in ([[0, 2]], [[0, 1], [2, 4]], [[0, 1], [1, 0], [2, 4]]):
            mask = np.zeros((3, 5), bool)
            mask[tuple(np.transpose(cells))] = True
            for ends in (mask, np.where(mask)) if len(cells) != 2 else (mask,):
                self.assertEqual(np.argwhere(self.grid.field(ends).cost == 0).tolist(), cells)
                self.assertEqual(
                    self.grid.find((0, 3), ends, exact_ends=True).path[-1].tolist(), cells[0]
                )
        with self.assertWarnsRegex(UserWarning, "mask"):
            two = self.grid.field((np.array([0, 1]), np.array([2, 4])))
        self.assertEqual(np.argwhere(two.cost == 0).tolist(), [[0, 1], [2, 4]])
        with self.assertRaisesRegex(ValueError, "shape"):
            self.grid.field(np.ones((2, 2), bool))

    def test_files_give_what_the_command_gives(self):
        valley = Grid.load(MAPS / "valley.tif")
        villages, lake = f"@{MAPS}/villages.csv", f"@{MAPS}/lake.geojson"
        shared = {"crs": "EPSG:4326", "keep_out": lake}
        route = valley.find(MAPS / "lake.geojson", villages, id="name", crs="EPSG:4326")
        command = f"--map {MAPS}/valley.tif --crs EPSG:4326 --format json".split()
        wanted = json.loads(
            run(os.environ["ASTAR"], *command, "--from", lake, "--to", villages, "--id", "name")
        )
        copy = pickle.loads(pickle.dumps(route))
        self.assertEqual(
            (round(copy.cost, 6), copy.from_id, copy.to_id),
            (wanted["cost"], wanted["from_id"], wanted["to_id"]),
        )
        wanted = run(
            os.environ["ASTAR"],
            "field",
            *command,
            "--from",
            villages,
            "--keep-out",
            lake,
            "--layer",
            "nearest",
        )
        self.assertEqual(
            valley.field(villages, **shared).nearest.tolist(), json.loads(wanted)["values"]
        )
        self.assertEqual(set(valley.field(lake).nearest.flat), {-1, 0})
        routes = valley.find_many((5, 5), villages, id="name", **shared)
        self.assertEqual([each.to_id for each in routes], ["Northend", "Millbrook", "Southgate"])

    def test_routes_are_saved(self):
        self.grid[1, 1] = 0
        routes = self.grid.find_many((0, 0), [(0, 4), (1, 1)])
        save_routes(routes, self.folder / "a.gpkg")
        routes[0].save(self.folder / "b.geojson")
        for name, count, *place in (
            ("a.gpkg", 2, "zone 33N", "LINESTRING (500005 5200025,"),
            ("b.geojson", 1, "LINESTRING (15.00006"),
        ):
            info = run("ogrinfo", "-al", self.folder / name)
            for wanted in (f"Count: {count}", "cost (Real) = 80", *place):
                self.assertIn(wanted, info)
