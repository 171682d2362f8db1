#!/usr/bin/env python3
"""Times the fill of a field beside scikit-image's MCP_Geometric, and beside another build of astar.

Each fills the whole map from a corner. astar is timed by its own clock, and scikit-image without its
constructor. The best round counts, and the costs are checked in the same run."""

import argparse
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
        if asked.other:
            print_heading("Under the default rules", ["map", "ms", "× the other build"])
            for kind in (*KINDS, "spiral", "maze", "rooms"):
                beside_other_build(asked, kind, Path(folder))


if __name__ == "__main__":
    main()
