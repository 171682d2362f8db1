"""A map's cells, with all that has been made from them.

A search holds the edition that it began on. An edit changes an edition only while none does, and
otherwise makes a new one, so neither waits for the other.
"""

from __future__ import annotations

import os
from typing import TypeVar

from . import _core
from .options import Request, Unit
from .place import Place, all_costs

Prepared = tuple["_core.Handle", "_core.Handle | None", "_core.Handle | None"]

MOST_KEPT = 8  # of each kind of thing
Key = TypeVar("Key")
Value = TypeVar("Value")


def keep(kept: dict[Key, Value], key: Key, value: Value, most: int = MOST_KEPT) -> Value:
    for oldest in list(kept)[: 1 - most]:
        kept.pop(oldest, None)
    kept[key] = value
    return value


class View:
    """The map as one kind of unit sees it."""

    def __init__(self, source: _core.Handle, unit: Unit) -> None:
        self.source = source  # which must outlive the derived grid's use
        self.cells = source if unit == Unit() else _core.derive(source, *unit)
        self.regions: dict[tuple[int, int], _core.Handle] = {}
        self.indexes: dict[tuple[int, int, int], _core.Handle] = {}
        self.is_stale = False

    def prepare(self, request: Request, wants_regions: bool) -> Prepared:
        if self.is_stale:
            for made in (self.cells, *self.regions.values()):
                _core.refresh(made)
            self.indexes.clear()
            self.is_stale = False
        _core.check_options(self.cells, request.options)
        rule = request.moves[:2]
        if (wants_regions or request.needs_regions) and rule not in self.regions:
            self.regions[rule] = _core.regions(self.cells, request.options)
        if request.needs_index and request.moves not in self.indexes:
            self.indexes[request.moves] = _core.index(self.cells, request.options)
        index = self.indexes[request.moves] if request.needs_index else None
        is_shunned = request.shuns_regions and not request.needs_regions
        return self.cells, None if is_shunned else self.regions.get(rule), index


class Edition:
    def __init__(self, cells: _core.Handle) -> None:
        self.cells = cells
        self.holders: list[object] = []
        self.planners: list[_core.Handle] = []
        self.prepared: dict[Request, tuple[Prepared, View]] = {}
        self.fields: dict[object, _core.Handle] = {}  # the last, to be repaired after an edit
        self.has_cut_off_goal = False
        self._views: dict[Unit, View] = {}
        self._closed: dict[object, View] = {}  # with areas kept out

    def prepare(
        self, request: Request, place: Place, wants_regions: bool = False
    ) -> tuple[Prepared, View]:
        if request.keep_out:
            key = (request.keep_out, request.unit)
            view = self._closed.get(key) or keep(
                self._closed, key, View(self._close(request, place), request.unit)
            )
        else:
            view = self._views.get(request.unit) or keep(
                self._views, request.unit, View(self.cells, request.unit)
            )
        prepared = view.prepare(request, wants_regions or self.has_cut_off_goal)
        return keep(self.prepared, request, (prepared, view))

    def note_edit(self) -> None:
        self.prepared.clear()
        self._closed.clear()
        for view in self._views.values():
            view.is_stale = True

    def _close(self, request: Request, place: Place) -> _core.Handle:
        closed = place.make_map(all_costs(self.cells, place))
        for area in request.keep_out:
            if isinstance(area, str):
                _core.keep_out_mask(closed, _core.read(os.fsencode(area), 0, None, False, -1)[0])
            else:
                _core.keep_out(closed, place.frame, *area)
        return closed
