#!/usr/bin/env python3
"""Times the fill of a field beside scikit-image's MCP_Geometric, and beside another build of astar.

Each fills the whole map from a corner. astar is timed by its own clock, and scikit-image without its
constructor. The best round counts, and the costs are checked in the same run."""

import argparse
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from common import DEFAULT_ASTAR, best_of, print_heading, print_row, result_of, seconds
from cost_maps import KINDS, USUAL_KINDS, Costs, make_costs
from skimage.graph import MCP_Geometric

RULES = ("--cut-corners", "always", "--step-cost", "mean")  # scikit-image's


def time_astar(program: Path, output: Path, *options: object) -> float:
    result = result_of(program, "field", "--from", "0,0", "--output", output, *options)
    return float(result["time_us"]) / 1e6


def saved(costs: Costs, folder: Path) -> tuple[object, ...]:
    np.save(folder / "costs.npy", costs.astype(np.float32))
    return "--map", folder / "costs.npy", "--cells", "costs"


def beside_scikit_image(asked: argparse.Namespace, kind: str, folder: Path) -> float:
    costs, output = make_costs(kind, asked.side), folder / "field.npy"

    def time_peer() -> float:
        peer, found = MCP_Geometric(costs), []
        taken = seconds(lambda: found.append(peer.find_costs([(0, 0)])[0]))
        np.testing.assert_allclose(np.load(output), found[0], rtol=1e-6)
        return taken

    ours, theirs = best_of(
        asked.rounds,
        partial(time_astar, asked.astar, output, *saved(costs, folder), *RULES),
        time_peer,
    )
    print_row([kind, 1e3 * ours, 1e9 * ours / costs.size, theirs / ours])
    return theirs / ours


def placed(costs: Costs, path: Path, corners: tuple[float, ...], crs: str) -> Path:
    """Writes a GeoTIFF, given the x and y of its top left and bottom right corners."""
    raw, (rows, columns) = path.with_suffix(".bin"), costs.shape
    costs.astype("<f4").tofile(raw)
    header = (
        f"ENVI\nsamples = {columns}\nlines = {rows}\nbands = 1\ndata type = 4\nbyte order = 0\n"
    )
    path.with_suffix(".hdr").write_text(header)
    place = ["-a_srs", crs, "-a_ullr", *map(str, corners)]
    subprocess.run(["gdal_translate", "-q", *place, raw, path], check=True)
    return path


def real_ground(asked: argparse.Namespace, folder: Path) -> None:
    """The peer fills the plain field of the same hills, so there are no costs to compare."""
    costs, side = make_costs("hills", asked.side), asked.side
    left, top, utm = 500_000, 5_200_000, "EPSG:32633"
    square = (left, top, left + 10 * side, top - 10 * side)
    flat = placed(costs, folder / "square.tif", square, utm)
    grounds: dict[str, tuple[object, ...]] = {
        "degrees": (placed(costs, folder / "degrees.tif", (0, 65, 30, 35), "EPSG:4326"),),
        "oblong cells": (
            placed(costs, folder / "oblong.tif", (*square[:3], top - 15 * side), utm),
        ),
        "elevation": (flat, "--elevation", placed(10 * costs, folder / "dem.tif", square, utm)),
        "16 neighbours": (flat, "--neighbours", 16),
    }

    def time_peer() -> float:
        peer = MCP_Geometric(costs)
        return seconds(lambda: peer.find_costs([(0, 0)]))

    def time_ground(options: tuple[object, ...]) -> float:
        output = ("--output", folder / "field.npy")
        return (
            float(result_of(asked.astar, "field", "--map", *options, *output, *RULES)["time_us"])
            / 1e6
        )

    timers = [partial(time_ground, options) for options in grounds.values()]
    theirs, *times = best_of(asked.rounds, time_peer, *timers)
    print_heading("On real ground", ["ground", "ms", "ns a cell", "× scikit-image's plain field"])
    for name, ours in zip(grounds, times):
        print_row([name, 1e3 * ours, 1e9 * ours / costs.size, theirs / ours])


def beside_other_build(asked: argparse.Namespace, kind: str, folder: Path) -> None:
    options = (
        ("--map", kind, "--size", asked.side)
        if kind in ("maze", "rooms")
        else saved(make_costs(kind, asked.side), folder)
    )
    ours, theirs = best_of(
        asked.rounds,
        partial(time_astar, asked.astar, folder / "ours.npy", *options),
        partial(time_astar, asked.other, folder / "theirs.npy", *options),
    )
    np.testing.assert_allclose(np.load(folder / "ours.npy"), np.load(folder / "theirs.npy"), 1e-9)
    print_row([kind, 1e3 * ours, theirs / ours])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, nargs="?", help="another build of astar")
    parser.add_argument("--astar", type=Path, default=DEFAULT_ASTAR)
    parser.add_argument("--side", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print_heading(f"A field of {asked.side}²", ["map", "ms", "ns a cell", "× scikit-image"])
        ratios = {kind: beside_scikit_image(asked, kind, Path(folder)) for kind in KINDS}
        mean = geometric_mean(ratios[kind] for kind in USUAL_KINDS)
        print_row(["geometric mean of the first four", None, None, mean])
        real_ground(asked, Path(folder))
        if asked.other:
            print_heading("Under the default rules", ["map", "ms", "× the other build"])
            for kind in (*KINDS, "38% walls", "spiral", "maze", "rooms"):
                beside_other_build(asked, kind, Path(folder))


if __name__ == "__main__":
    main()
