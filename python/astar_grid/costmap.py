"""The numbers of a grid that was made from a costmap, in that costmap's own scale."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from .place import costs_of

CELLS = {None: 0, "walls": 1, "costs": 2, "costmap": 3, "costmap-raw": 4, "occupancy": 5}
_RAW, _OCCUPANCY = CELLS["costmap-raw"], CELLS["occupancy"]


class Costmap(NamedTuple):
    """Pickles hold these fields in order: only append."""

    numbers: NDArray[np.float32]
    scale: int
    is_guessed: bool
    unknown_is_free: bool
    min_cost: float

    def allowing(self, numbers: NDArray[Any]) -> Costmap:
        """A scale that was guessed becomes raw for raw numbers, unless a cell would change by that."""
        has_raw = (
            self.scale == _OCCUPANCY
            and self.is_guessed
            and ((numbers > 100) & (numbers < 255)).any()
        )
        if has_raw and not ((self.numbers == 99) | (self.numbers == 100)).any():
            return self._replace(scale=_RAW)
        return self

    def costs(self, numbers: NDArray[Any]) -> NDArray[Any]:
        made = _core.read(numbers, self.scale, None, self.unknown_is_free, -1, self.min_cost)[0]
        return costs_of(made, range(numbers.shape[0]), range(numbers.shape[1]))
