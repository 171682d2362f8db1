"""Fast, exact paths and cost fields on grids.

>>> from astar_grid import Grid
>>> Grid([[1, 1, 1], [0, 0, 1]]).find((0, 0), (1, 2)).path.tolist()
[[0, 0], [0, 1], [0, 2], [1, 2]]
"""

from ._core import VERSION as __version__
from .field import Field
from .fleet import Fleet, Plan
from .grid import Grid
from .options import Options
from .route import Route, save_routes

__all__ = ["Field", "Fleet", "Grid", "Options", "Plan", "Route", "__version__", "save_routes"]
