"""How a unit moves on a map, in the library's terms."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core


@dataclass(frozen=True, eq=False)
class Heights:
    """One for each cell. As a key, it is equal only to itself."""

    values: NDArray[np.float64]


class Moves(NamedTuple):
    rules: bytes  # an astar_moves, without what it points to
    slope_costs: bytes = b""
    heights: Heights | None = None
    links: bytes = b""  # those of one call, which go over the grid's own

    def give_to(
        self, cells: _core.Handle, units: int, wants_notes: bool = False
    ) -> tuple[bytes, int]:
        """Returns the library's notes, and whether steps have their true lengths."""
        heights = self.heights.values if self.heights else None
        return _core.set_moves(cells, units, wants_notes, self.rules, self.slope_costs, heights)


# With these, a map has only the moves that follow from its place.
USUAL_MOVES = Moves(_core.options(0)[2])
