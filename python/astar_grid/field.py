"""The costs between every cell and some sources or goals."""

from __future__ import annotations

import math
import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, picture
from .arrays import as_points
from .checks import choose
from .place import Place, save

_NEIGHBOURS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_KNIGHTS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
_STEPS = ((0, 0), *_NEIGHBOURS, *_KNIGHTS)
_LINK = len(_STEPS)
_WHY_NOT = dict.fromkeys(("next", "nearest"), "a corridor has only the layer cost") | {
    "yaw": 'only a field with neighbours="any" has the layer yaw, and no corridor does'
}


class Field:
    """The cheapest way from some sources to every cell, or from every cell to some goals.

    `cost` is infinite for a cell that is not reached. `nearest` says which source or goal is the
    cell's. `next` is the step toward it: 0 for none left, 1 right, 2 down-right, and on clockwise
    to 8. The knight's moves are 9 to 16, clockwise from two right and one down, and a
    longer link is 17. Both are -1 for a
    cell that is not reached. Later edits of the grid change none of them. With
    neighbours="any" there is also `yaw`, the direction to walk in, and `next` is only a rough guide.

    `horizon` is infinite, unless a limit on the work left the field unfinished. Then only the cells
    that cost less than it are final. A corridor has only `cost`.
    """

    horizon: float = math.inf
    yaw: NDArray[np.float64]
    _hex: str | None = None

    def __init__(
        self, filled: _core.Handle, place: Place, toward: bool, horizon: float = math.inf
    ) -> None:
        self.horizon = horizon
        self.cost: NDArray[np.float64] = np.empty(place.shape)
        self.next: NDArray[np.int32] = np.empty(place.shape, np.int32)
        self.nearest: NDArray[np.int32] = np.empty(place.shape, np.int32)
        self._place = place
        self._toward = toward
        _core.copy_layer(filled, 0, self.cost)
        _core.copy_layer(filled, 1, self.next)
        _core.copy_layer(filled, 2, self.nearest)

    def _note_links(self, pairs: bytearray) -> None:
        """The layer `next` does not say where a link leads."""
        rows = np.frombuffer(pairs, np.int32).reshape(-1, 4).tolist()
        self._after_link = {(y, x): (next_y, next_x) for x, y, next_x, next_y in rows}

    @classmethod
    def _of_corridor(cls, costs: NDArray[np.float64], place: Place) -> Field:
        made = cls.__new__(cls)
        made.cost, made._place = costs, place
        return made

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(_WHY_NOT.get(name, f"a Field has no {name!r}"))

    def path(self, cell: ArrayLike) -> NDArray[np.intp]:
        """The cells from `cell` to its goal, or from its source to it; none if it is unreached."""
        self._require("next")
        point = np.frombuffer(as_points(cell, self._place.shape), np.int32).tolist()
        if len(point) != 2:
            raise ValueError("a path is for one cell")
        column, row = point
        cells: list[tuple[int, int]] = []
        if self.horizon < math.inf and self.cost[row, column] >= self.horizon:
            return np.empty((0, 2), np.intp)
        while (step := self.next.item(row, column)) >= 0 and len(cells) < self.next.size:
            cells.append((row, column))
            if step == 0:
                break
            if step == _LINK:
                row, column = self._after_link[row, column]
                continue
            # A step leaves the grid only where its edges are joined.
            row = (row + _STEPS[step][0]) % self.next.shape[0]
            column = (column + _STEPS[step][1]) % self.next.shape[1]
        return np.array(cells if self._toward else cells[::-1], np.intp).reshape(-1, 2)

    def save(self, path: str | os.PathLike[str], layer: str = "cost") -> None:
        """Writes a layer to a .csv, .npy, .asc or .tif, placed in the world as the map is."""
        choose("layer", layer, {"cost": 0, "next": 1, "nearest": 2, "yaw": 3})
        self._require(layer)
        save(self._place.make_map(np.ones(self._place.shape, np.uint8)), path, getattr(self, layer))

    def _require(self, layer: str) -> None:
        if not hasattr(self, layer):
            raise ValueError(_WHY_NOT[layer])

    def __repr__(self) -> str:
        return f"<Field {self.cost.shape}: {np.isfinite(self.cost).sum()} cells reached>"

    def _repr_png_(self) -> bytes:
        reached = picture.world_of(np.isfinite(self.cost).view(np.uint8), self._hex)
        return picture.as_png(reached, field_costs=np.ascontiguousarray(self.cost, np.float64))
