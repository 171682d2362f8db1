"""Turns users' arrays and cells into what the library takes."""

from __future__ import annotations

import struct
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_NATIVE_TYPES = tuple(np.dtype(name) for name in ("uint8", "int32", "float32", "float64"))
_pack_point = struct.Struct("ii").pack


class Cell(tuple[int, int]):
    """A (row, column) that also keeps the exact position that it was found from."""

    exact: tuple[float, float]


class Cells(np.ndarray[Any, Any]):
    """Rows of (row, column) that also keep the exact positions that they were found from."""

    exact: NDArray[np.float64]

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        if isinstance(part, Cells) and hasattr(self, "exact"):
            part.exact = self.exact[key]
        return part


def raster_of(values: Any) -> Any:
    """The `rio` of an xarray raster that has coordinates; None for anything else."""
    rio: Any = getattr(values, "rio", None)
    if (
        rio is None
        and {"x", "y"} <= set(getattr(values, "coords", ()))
        and "spatial_ref" in values.coords
    ):
        raise ValueError("this raster has a place; import rioxarray, so that it can be read")
    return (
        rio
        if rio is not None and len(set(values.dims) & set(values.coords) - {"band"}) >= 2
        else None
    )


def as_numbers(values: ArrayLike, masked: float = 0) -> NDArray[Any]:
    """An array of a type that the library reads, without a copy if it is one already."""
    array: NDArray[Any] = np.asarray(values)
    if (rio := raster_of(values)) is not None:
        array = array[0] if array.ndim == 3 and len(array) == 1 else array
        array = array.T if values.dims[-2:] == (rio.x_dim, rio.y_dim) else array  # type: ignore[union-attr]
        values = array if rio.nodata is None else np.ma.masked_equal(array, rio.nodata)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"costs must be real numbers, not {array.dtype}")
    if array.dtype.kind == "b":
        # A true value may be stored as any byte but 0, as Pillow's 255 is.
        array = (array.view(np.uint8) != 0).view(np.uint8)
    elif array.dtype not in _NATIVE_TYPES:
        with np.errstate(over="raise", under="raise"):
            try:
                array = array.astype(np.float32 if array.itemsize <= 2 else np.float64)
            except FloatingPointError:
                raise ValueError("a cost is beyond the range of a 32-bit float") from None
    mask = getattr(values, "mask", False) if isinstance(values, np.ndarray) else False
    if mask is not False and np.any(mask):
        array = np.where(mask, masked, array)
        return array if array.dtype in _NATIVE_TYPES else array.astype(np.float64)
    return array


def as_map(values: ArrayLike, masked: float = 0) -> NDArray[Any]:
    array = as_numbers(values, masked)
    if array.ndim != 2 or array.size == 0:
        raise ValueError(f"a grid is a 2-D array with cells in it, not one of shape {array.shape}")
    return array


def as_points(cells: Any, shape: tuple[int, int], fractions: bool = False) -> bytes:
    """One (row, column), or a list of them, as the library's points."""
    if type(cells) is tuple and len(cells) == 2:
        row, column = cells
        if type(row) is type(column) is int and 0 <= row < shape[0] and 0 <= column < shape[1]:
            return _pack_point(column, row)
    if getattr(cells, "dtype", None) == np.bool_ and np.shape(cells) != shape:
        raise ValueError(f"a mask of ends needs the grid's shape, {shape}, not {np.shape(cells)}")
    if _is_two_arrays(cells) and len(cells[0]) == 2:
        warnings.warn(
            "two arrays of length 2 are read as two (row, column) points; if they come from "
            "np.where(mask), pass the mask itself",
            stacklevel=3,
        )
    array = _as_pairs(cells)
    whole = np.floor(array + 0.5)
    if not np.isfinite(array).all() or not (fractions or (whole == array).all()):
        raise ValueError("a cell is two whole numbers; grid.cell(x, y) finds that of a position")
    outside = ((whole < 0) | (whole >= shape)).any(axis=1)
    if outside.any():
        row, column = array[outside][0]
        raise IndexError(f"({row:g}, {column:g}) is off a grid of shape {shape}")
    return whole[:, ::-1].astype(np.int32).tobytes()


def as_positions(cells: Any) -> NDArray[np.float64]:
    """One (row, column), or a list of them, as fractional (x, y) in cells."""
    cells = getattr(cells, "exact", cells)
    if isinstance(cells, (list, tuple)) and not _is_two_arrays(cells):
        cells = [getattr(cell, "exact", cell) for cell in cells]
    return _as_pairs(cells)[:, ::-1]


def _is_two_arrays(cells: Any) -> bool:
    """Whether it has the form that np.where gives: an array of rows, and one of columns."""
    return (
        isinstance(cells, tuple)
        and len(cells) == 2
        and all(isinstance(each, np.ndarray) and each.ndim == 1 for each in cells)
    )


def _as_pairs(cells: Any) -> NDArray[np.float64]:
    array = np.asarray(cells)
    if array.dtype.kind == "b" and array.ndim == 2 and hasattr(cells, "dtype"):
        array = np.argwhere(np.ma.filled(cells, False))
    elif _is_two_arrays(cells) and array.shape[1] != 2:
        array = array.T
    if array.dtype.kind not in "iuf":
        raise TypeError(f"a cell is (row, column), not {cells!r:.60}")
    if array.shape != (0,) and (array.ndim not in (1, 2) or array.shape[-1] != 2):
        raise ValueError(f"a cell is (row, column), and a list has shape (n, 2), not {array.shape}")
    return array.reshape(-1, 2).astype(np.float64)
