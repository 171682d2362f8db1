"""Indexing a grid: which cells an index names, and the copy of them that it gives."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray


def locate_index(key: Any, shape: tuple[int, int]) -> tuple[range, range, Any]:
    """Rows and columns that hold all the cells of an index, and that index within them."""
    if not (type(key) is tuple and len(key) == 2 and all(map(_is_plain, key))):
        return range(shape[0]), range(shape[1]), key
    try:
        chosen = [range(side)[each] for side, each in zip(shape, key)]
    except IndexError:
        raise IndexError(f"{key} is off a grid of shape {shape}") from None
    rows, columns = (each if isinstance(each, range) else range(each, each + 1) for each in chosen)
    return rows, columns, tuple(slice(None) if isinstance(each, slice) else 0 for each in key)


def _is_plain(key: Any) -> bool:
    if isinstance(key, slice):
        return key.step is None
    return type(key) is int or isinstance(key, np.integer)


class Window(np.ndarray[Any, Any]):
    """A copy of some of a grid's costs. It is an ordinary array, but for one check.

    `grid[1:3, 1:3][0, 0] = 0` would change only the copy, which is then thrown away. So an
    assignment is refused if nothing else refers to the copy. It cannot simply be read-only, because
    `grid[1:3, 1:3] *= 2` changes the copy and then assigns it to the grid.
    """

    _is_from_grid = False

    @classmethod
    def of(cls, costs: NDArray[np.float64]) -> Window:
        window = cls(costs.shape)
        np.copyto(window, costs)
        window._is_from_grid = True
        return window

    def __setitem__(self, key: Any, value: Any) -> None:
        # An array without a name has three references: the statement's, `self`, and the argument of
        # getrefcount. After `*=`, the value may be a view that holds a fourth. The base of a view
        # has two: the view's, and that argument.
        unnamed = 4 if getattr(value, "base", None) is self else 3
        if sys.getrefcount(self) <= unnamed and (
            self._is_from_grid
            or (getattr(self.base, "_is_from_grid", False) and sys.getrefcount(self.base) <= 2)
        ):
            # From Python 3.14, a local variable may lend its reference instead of adding one.
            if not any(each is self for each in sys._getframe(1).f_locals.values()):
                raise ValueError("this would change only a copy; write grid[row, column] = cost")
        super().__setitem__(key, value)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array if array is self else np.asarray(array)[()]

    def __reduce_ex__(self, protocol: Any) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(np.asarray(self))
