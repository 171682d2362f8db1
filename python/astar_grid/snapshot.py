"""A map's cells at one time, with all that has been made from them.

A search keeps the snapshot that it began on. An edit changes the snapshot itself if nothing is
reading it, and otherwise makes a new one. So searches and edits do not wait for each other.
"""

from __future__ import annotations

import math
import threading
import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from .cache import remember
from .links import Changes, as_bytes
from .moves import USUAL_MOVES
from .options import Request, Unit
from .place import Place, all_costs


class Prepared(NamedTuple):
    """A request in the library's terms, good until the next edit."""

    map: _core.Handle  # `options` points into it
    options: bytes
    cells: _core.Handle  # the map that was prepared
    avoid: bytes  # `options` points into it too


class Snapshot:
    def __init__(self, cells: _core.Handle, place: Place) -> None:
        self.cells = cells
        self.links: Changes = {}
        self.readers: list[None] = []  # a counter, as a list because `pop` needs no lock
        self.searches: dict[Request, Prepared] = {}
        self.last_field: dict[object, _core.Handle] = {}  # to be repaired after an edit
        self.sliced_fields: dict[object, _core.Handle] = {}  # to be continued by a later call
        self._place = place
        self._maps: dict[Unit, tuple[_core.Handle, _core.Handle]] = {}  # cells, and those prepared
        self._planners: list[tuple[_core.Handle, _core.Handle]] = []  # each with the map it is on
        self._has_seen_no_path = False

    def prepare(
        self, request: Request, is_search: bool = True, wants_regions: bool = False
    ) -> Prepared:
        """Only one thread may call this at a time."""
        unit = request.unit
        if unit not in self._maps:
            cells = self._cells_for(unit)
            made = _core.prepared_map(
                cells, self._place.frame, unit.keep_out, unit.body, unit.cost_changes
            )
            remember(self._maps, unit, (cells, made))
        cells, made = self._maps[unit]
        wants_regions = wants_regions or self._has_seen_no_path
        prepared = Prepared(
            made,
            _core.prepare(made, request.options, is_search, wants_regions, request.avoid),
            cells,
            request.avoid,
        )
        return remember(self.searches, request, prepared) if is_search else prepared

    def search(
        self,
        prepared: Prepared,
        starts: bytes,
        goals: bytes,
        via: bytes,
        exact: NDArray[Any] | None,
        stop: threading.Event | None,
    ) -> list[tuple[Any, ...]]:
        try:
            planner, last_map = self._planners.pop()
        except IndexError:
            planner, last_map = _core.planner(prepared.map), prepared.map
        if last_map is not prepared.map:  # moving a planner drops what it has learnt
            _core.move_planner(planner, prepared.map)
        positions = b"" if exact is None else exact.tobytes()
        found = _core.search(planner, prepared.options, starts, goals, via, positions, stop)
        self._planners.append((planner, prepared.map))
        return found

    def note_no_path(self) -> None:
        """From now on, searches get regions, which answer an unreachable goal at once."""
        if not self._has_seen_no_path:
            self._has_seen_no_path = True
            self.searches.clear()

    def note_edit(self) -> None:
        self.searches.clear()
        # A map with areas kept out is a copy, so it cannot follow the edit.
        self._maps = {unit: made for unit, made in self._maps.items() if not unit.keep_out}

    def paste(self, top: int, left: int, costs: NDArray[np.float64]) -> None:
        """Edits the map, and its copies that have other moves. Call `note_edit` first."""
        copies = {cells: unit.moves.heights for unit, (cells, _) in self._maps.items()}
        area = np.s_[top : top + costs.shape[0], left : left + costs.shape[1]]
        for cells, heights in {self.cells: None, **copies}.items():
            # A cell without a height stays a wall.
            seen = np.where(np.isfinite(heights.values[area]), costs, 0.0) if heights else costs
            _core.paste(cells, top, left, seen)

    def change_links(self, changes: Changes) -> None:
        """The same for links. In a copy, those that a call gave stay on top."""
        copies = {cells: unit.moves.links for unit, (cells, _) in self._maps.items()}
        edits = as_bytes(changes, self._place)
        for cells, on_top in {self.cells: b"", **copies}.items():
            _core.set_links(cells, edits + on_top)
        for pair, cost in changes.items():
            if math.isnan(cost):
                self.links.pop(pair, None)
            else:
                self.links[pair] = cost

    def copy(self) -> Snapshot:
        """The same cells and links, without what was made from them."""
        made = Snapshot(
            self._place.make_searchable(all_costs(self.cells, self._place)), self._place
        )
        made.change_links(self.links)
        return made

    def _cells_for(self, unit: Unit) -> _core.Handle:
        """Moves and areas to keep out of change a map, so they need a copy of it."""
        if not unit.keep_out and unit.moves == USUAL_MOVES:
            return self.cells
        for other, (cells, _) in self._maps.items():
            if other.moves == unit.moves and not (unit.keep_out or other.keep_out):
                return cells
        cells = self._place.make_searchable(all_costs(self.cells, self._place), unit.moves)
        _core.set_links(cells, as_bytes(self.links, self._place))
        if unusable := _core.set_links(cells, unit.moves.links):
            warnings.warn(
                f"{unusable} of the links are unusable, as an end is a wall", stacklevel=5
            )
        return cells
