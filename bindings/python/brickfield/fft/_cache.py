"""Keeps the recipes that were used last, within a number and a size.

A call takes its recipe out while it runs. So threads with the same arguments run at once, each on a plan of its own,
and a forked child never meets a plan that another thread had locked. Finding a recipe takes no lock.
"""

import itertools
import os
import threading
from collections.abc import Callable, Hashable
from typing import NamedTuple

from ._recipe import Recipe

_clock = itertools.count()


class CacheInfo(NamedTuple):
    """The calls that found a plan and those that made one, the plans that are kept, and their memory."""

    hits: int
    misses: int
    plans: int
    nbytes: int
    max_plans: int
    max_bytes: int


class Entry:
    """The recipes for one key, counting those in use."""

    def __init__(self) -> None:
        self.idle: list[Recipe] = []
        self.plans = 0
        self.nbytes = 0
        self.used = 0

    def borrow(self) -> Recipe | None:
        """The caller appends it to `idle` afterwards."""
        try:
            recipe = self.idle.pop()
        except IndexError:
            return None
        self.used = next(_clock)
        CACHE.hits += 1
        return recipe


class Cache:
    def __init__(self) -> None:
        self.entries: dict[Hashable, Entry] = {}
        self.hits = 0
        self.misses = 0
        self.max_plans = 64
        self.max_bytes = 1 << 30
        # Planning holds it too, so that no fork copies the library half way through a first use.
        self.lock = threading.RLock()

    def add(self, key: Hashable, make: Callable[[], Recipe]) -> tuple[Entry, Recipe]:
        """Makes a recipe that is already borrowed. One that is too large gets an entry that is not kept."""
        with self.lock:
            recipe = make()
            self.misses += 1
            entry = self.entries.setdefault(key, Entry()) if recipe.nbytes <= self.max_bytes else Entry()
            entry.plans += 1
            entry.nbytes += recipe.nbytes
            entry.used = next(_clock)
            self.trim()
        return entry, recipe

    def info(self) -> CacheInfo:
        plans = sum(entry.plans for entry in self.entries.values())
        nbytes = sum(entry.nbytes for entry in self.entries.values())
        return CacheInfo(self.hits, self.misses, plans, nbytes, self.max_plans, self.max_bytes)

    def trim(self) -> None:
        while (info := self.info()).plans > self.max_plans or info.nbytes > self.max_bytes:
            del self.entries[min(self.entries.items(), key=lambda item: item[1].used)[0]]


CACHE = Cache()
os.register_at_fork(before=CACHE.lock.acquire, after_in_parent=CACHE.lock.release, after_in_child=CACHE.lock.release)


def cache_info() -> CacheInfo:
    """The state of the plan cache."""
    with CACHE.lock:
        return CACHE.info()


def cache_clear() -> None:
    """Frees the cached plans, and starts the counts again."""
    with CACHE.lock:
        CACHE.entries.clear()
        CACHE.hits = CACHE.misses = 0


def set_cache_limits(*, plans: int | None = None, nbytes: int | None = None) -> None:
    """Sets the most plans to keep, at first 64, and the most memory for them on all devices, at first 1 GiB."""
    if min(plans or 0, nbytes or 0) < 0:
        raise ValueError(f"set_cache_limits: plans is {plans} and nbytes is {nbytes}; neither can be negative.")
    with CACHE.lock:
        CACHE.max_plans = CACHE.max_plans if plans is None else plans
        CACHE.max_bytes = CACHE.max_bytes if nbytes is None else nbytes
        CACHE.trim()
