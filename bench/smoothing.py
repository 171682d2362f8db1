#!/usr/bin/env python3
"""Measures smoothed paths on a ROS map, over random queries, for a robot of radius 0.3 m."""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from common import DEFAULT_ASTAR, output_of, print_heading, print_row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", type=Path)
    parser.add_argument("--astar", type=Path, default=DEFAULT_ASTAR)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        usable, queries = Path(folder, "usable.npy"), Path(folder, "queries")
        output_of(asked.astar, "map", "--map", asked.map, "--radius", 0.3, "--output", usable)
        cells = np.random.default_rng(9).choice(np.argwhere(np.isfinite(np.load(usable))), 1200)
        np.savetxt(
            queries,
            cells[:, ::-1].reshape(-1, 4),
            "%d,%d,%d,%d,cells",
            header="x1,y1,x2,y2,units",
            comments="",
        )

        def plan(*options: object) -> list[dict[str, Any]]:
            command = (
                "batch",
                queries,
                "--map",
                asked.map,
                "--radius",
                0.3,
                "--paths",
                "--format",
                "json",
            )
            rows = map(json.loads, output_of(asked.astar, *command, *options).splitlines())
            return [row for row in rows if row["cost"]]

        print_heading("Smoothing", ["what", "%"])
        pairs = zip(plan("--algo", "jps", "--smooth"), plan("--algo", "theta"))
        print_row(
            [
                "jps --smooth, longer than Theta*",
                format(
                    100 * fmean(ours["cost"] / theta["cost"] - 1 for ours, theta in pairs), ".3f"
                ),
            ]
        )
        for rule in ("mean", "enter"):
            rows = plan("--margin", 0.4, "--smooth", "--step-cost", rule)
            shortest = (np.hypot(*np.diff(row["path"], axis=0).T).min() for row in rows)
            print_row(
                [
                    f"margin 0.4, {rule}: paths with a segment under 10 cm",
                    100 * fmean(each < 0.0999 for each in shortest),
                ]
            )


if __name__ == "__main__":
    main()
