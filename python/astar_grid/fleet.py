"""Many agents at once."""

from __future__ import annotations

import operator
import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, batch
from .arrays import as_points
from .checks import number
from .options import refuse_unknown
from .world import Area

if TYPE_CHECKING:
    from .grid import Grid
    from .snapshot import Prepared

_POINT_BYTES = 8


class FleetOptions(TypedDict, total=False):
    neighbours: int
    cut_corners: str
    hex: str | None
    wrap: str | None
    links: Mapping[Any, Any] | Iterable[Any] | os.PathLike[str] | None
    keep_out: Area | Sequence[Area]
    radius: float
    unit_costs: Mapping[float, float]
    seed: int
    improve: float | None
    timeout: float
    threads: int


class Plan(NamedTuple):
    """Every agent's way to its goal. It is true if one was found.

    Each of `paths` has an agent's (row, column) at each tick, until its last arrival. `culprit` is
    an agent that is blocked, or cut off from its goal.
    """

    status: str
    agents: int
    sum_of_costs: int
    makespan: int
    lower_bound: int
    optimal: bool
    first_plan_us: float
    time_us: float
    culprit: int | None
    paths: list[NDArray[np.intp]]

    def __bool__(self) -> bool:
        return self.status == "found"

    def __repr__(self) -> str:
        return f"<Plan {self.status}: {self.agents} agents, sum of costs {self.sum_of_costs}>"


def _cells_of(points: bytes) -> NDArray[np.intp]:
    return np.frombuffer(points, np.int32).reshape(-1, 2)[:, ::-1].astype(np.intp, "C")


class Fleet:
    """Agents that are never in one cell, and never swap or cross. `Grid.fleet` makes one.

    It follows edits of its grid. Its options are neighbours (4 by default, or 8), cut_corners, hex,
    wrap, links, keep_out, radius and unit_costs, as in a search. For `plan` there are also seed,
    improve (the seconds spent on making it cheaper), timeout (60 seconds) and threads.
    """

    def __init__(self, grid: Grid, starts: Any, goals: Any, options: dict[str, Any]) -> None:
        refuse_unknown(options, FleetOptions)
        improve = options.pop("improve", None)
        self._settings = (
            operator.index(options.pop("seed", 1)),
            -1.0 if improve is None else number("improve", improve),
            number("timeout", options.pop("timeout", 60), 1e-300),
            int(number("threads", options.pop("threads", batch.cores()), 1, 1024)),
        )
        self._grid = grid
        self._request = grid._request({"neighbours": 4, **options})
        self._lock = threading.RLock()
        self._goals: dict[int, bytes] = {}
        self._world: _core.Handle | None = None
        sides = [as_points(side, grid.shape) if len(side) else b"" for side in (starts, goals)]
        firsts, lasts = (np.frombuffer(side, np.int64) for side in sides)
        if len(lasts) not in (1, len(firsts)):
            raise ValueError(f"there are {len(firsts)} starts, but {len(lasts)} goals")
        with self._use():
            for first, last in zip(firsts, np.broadcast_to(lasts, firsts.shape), strict=True):
                self._add(first.tobytes(), last.tobytes())

    def add(self, start: ArrayLike, goal: ArrayLike) -> int:
        """Adds an agent, and gives its number."""
        with self._lock:
            return self._add(as_points(start, self._grid.shape), as_points(goal, self._grid.shape))

    def remove(self, agent: int) -> None:
        """Removes an agent. Its number may be given to a later one."""
        with self._lock:
            _core.set_goal(self._fleet, agent)
            del self._goals[agent]

    def set_goal(self, agent: int, goal: ArrayLike) -> None:
        """Gives an agent a new goal. While stepping, agents may share one."""
        cell = as_points(goal, self._grid.shape)
        with self._lock:
            _core.set_goal(self._fleet, agent, cell)
            self._goals[agent] = cell

    @property
    def positions(self) -> NDArray[np.intp]:
        """Each agent's (row, column), by its number. A free number has (-1, -1)."""
        with self._lock:
            return _cells_of(_core.agent_positions(self._fleet))

    def step(self) -> NDArray[np.intp]:
        """Moves every agent by one tick, and gives the new positions."""
        with self._use():
            _core.step_fleet(self._fleet)
            return self.positions

    def plan(self) -> Plan:
        """Plans every agent's way from where it is now. It moves none."""
        with self._use():
            found = _core.plan_fleet(self._fleet)
        culprit = found[8] if found[8] >= 0 else None
        return Plan(*found[:8], culprit, [_cells_of(path) for path in found[9]])

    def _add(self, start: bytes, goal: bytes) -> int:
        agent = _core.add_agent(self._fleet, start + goal)
        self._goals[agent] = goal
        return agent

    def _move_to(self, prepared: Prepared) -> None:
        """An edit during a search gives the grid a new world. The agents keep their numbers."""
        fleet = _core.fleet(prepared.options, *self._settings)
        cells = _core.agent_positions(self._fleet) if self._world else b""
        starts = [cells[at : at + _POINT_BYTES] for at in range(0, len(cells), _POINT_BYTES)]
        taken = set(starts)
        shape = self._grid.shape
        spare = (at for cell in np.ndindex(shape) if (at := as_points(cell, shape)) not in taken)
        for agent, start in enumerate(starts):
            goal = self._goals.get(agent)
            _core.add_agent(fleet, start + goal if goal else next(spare) * 2)
        for agent in set(range(len(starts))) - self._goals.keys():
            _core.set_goal(fleet, agent)
        self._fleet: _core.Handle = fleet
        self._world = prepared.world

    @contextmanager
    def _use(self) -> Iterator[None]:
        with self._lock, self._grid._use(self._request, is_search=False) as (_, prepared):
            if prepared.world is not self._world:
                self._move_to(prepared)
            yield
