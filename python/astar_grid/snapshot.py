"""A map's cells at one time, with all that has been made from them.

A search keeps the snapshot that it began on. An edit changes the snapshot itself if nothing is
reading it, and otherwise makes a new one. So searches and edits do not wait for each other.
"""

from __future__ import annotations

import threading
from typing import Any, NamedTuple

from numpy.typing import NDArray

from . import _core
from .cache import remember
from .links import Changes, as_bytes
from .notes import warn
from .options import Request
from .place import Place, all_costs
from .versions import are_current
from .world import Rules, World, make_world


class Prepared(NamedTuple):
    """A request in the library's terms, good until the next edit."""

    world: _core.Handle  # `options` points into it
    options: bytes
    avoid: bytes  # `options` points into it too


class Snapshot:
    def __init__(
        self, cells: _core.Handle, place: Place, usual: _core.Handle | None = None
    ) -> None:
        self.cells = cells
        self.usual = usual or make_world(cells, place, Rules()).handle  # the world of a point
        self.links: Changes = {}
        self.readers: list[None] = []  # a counter, as a list because `pop` needs no lock
        self.searches: dict[Request, Prepared] = {}
        self.last_field: dict[object, _core.Handle] = {}  # to be repaired after an edit
        self.sliced_fields: dict[object, _core.Handle] = {}  # to be continued by a later call
        self._place = place
        self._worlds: dict[Rules, World] = {}
        self._planners: list[tuple[_core.Handle, _core.Handle]] = []  # each with its last world
        self._has_seen_no_path = False

    def prepare(
        self, request: Request, is_search: bool = True, wants_regions: bool = False
    ) -> Prepared:
        """Only one thread may call this at a time."""
        rules = request.rules
        world = World(self.usual, {}) if rules == Rules() else self._worlds.get(rules)
        if world is None or not are_current(world.versions):
            world = remember(self._worlds, rules, make_world(self.cells, self._place, rules))
        wants_regions = wants_regions or self._has_seen_no_path
        options, idle = _core.prepare(
            world.handle, request.options, is_search, wants_regions, request.avoid
        )
        for option in request.named:
            if reason := idle.get(option.replace("_", "-")):
                warn(f"{option} has no effect: {reason}")
        prepared = Prepared(world.handle, options, request.avoid)
        may_keep = is_search and world.versions == {}
        return remember(self.searches, request, prepared) if may_keep else prepared

    def search(
        self,
        prepared: Prepared,
        starts: bytes,
        goals: bytes,
        via: bytes,
        exact: NDArray[Any] | None,
        stop: threading.Event | None,
        yaws: bytes = b"",
    ) -> list[tuple[Any, ...]]:
        try:
            planner, _last_world = self._planners.pop()
        except IndexError:
            planner = _core.planner(prepared.world)
        positions = b"" if exact is None else exact.tobytes()
        found = _core.search(planner, prepared.options, starts, goals, via, positions, stop, yaws)
        self._planners.append((planner, prepared.world))
        return found

    def note_no_path(self) -> None:
        """From now on, searches get regions, which answer an unreachable goal at once."""
        if not self._has_seen_no_path:
            self._has_seen_no_path = True
            self.searches.clear()

    def change_links(self, changes: Changes) -> None:
        _core.set_links(self.cells, as_bytes(changes, self._place.unit), changes, self.links)

    def copy(self) -> Snapshot:
        """The same cells and links, without what was made from them."""
        made = Snapshot(self._place.make_map(all_costs(self.cells, self._place)), self._place)
        made.change_links(self.links)
        return made
