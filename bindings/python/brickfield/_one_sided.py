"""Operations on one rank's part of symmetric memory. Each checks its arguments on this rank alone."""

import struct
from typing import Any

import numpy as np

from ._access import Access
from ._agreement import Naming
from ._core import Atomic, Compare, Error, SignalOp
from ._symmetric import Place, as_place
from ._types import as_member

_COMPARISONS = dict(zip(["==", "!=", ">", ">=", "<", "<="], Compare, strict=True))


def put(to: Place, values: Any, rank: int, *, nonblocking: bool = False, stream: object = None) -> None:
    """Writes a place of a rank. The values have arrived after `Team.quiet` or `Team.barrier`.

    They are an array of the place's shape and type, with any strides, or else a number or list, as NumPy assigns it.
    """
    with Naming("put"):
        region = as_place(to, "the target")._on(rank)
        access = Access(to._parts, stream, nonblocking)
        access.take(values, "the source", False, region.shape)
        to._parts.core.put(access.move(region), rank, access.when)
        _finish(access, to)


def get(source: Place, rank: int, out: Any = None, *, nonblocking: bool = False, stream: object = None) -> Any:
    """Reads a place of a rank into `out`, by default a new NumPy array, and returns that."""
    with Naming("get"):
        region = as_place(source, "the source")._on(rank)
        access = Access(source._parts, stream, nonblocking)
        out = np.empty(region.shape, source._parts.dtype) if out is None else out
        access.take(out, "the output", True, region.shape)
        source._parts.core.get(access.move(region), rank, access.when)
        access.finish()
    return out


def put_signal(
    to: Place,
    values: Any,
    signal: Place,
    value: int,
    op: SignalOp | str,
    rank: int,
    *,
    nonblocking: bool = False,
    stream: object = None,
) -> None:
    """A `put`, and then a "set" or "add" on a 64-bit integer of that rank. A rank that sees it sees the values."""
    update = as_member(SignalOp, op, "put_signal")
    with Naming("put_signal"):
        region = as_place(to, "the target")._on(rank)
        flag = _Variable(as_place(signal, "the signal"), rank)
        if flag.dtype.kind not in "iu" or flag.dtype.itemsize != 8:
            raise Error(f"the signal has type {flag.dtype.name}, but has to be int64 or uint64.")
        to._parts.check_together(signal._parts, "the target and the signal")
        word = flag.word(value)
        access = Access(to._parts, stream, nonblocking)
        access.take(values, "the source", False, region.shape)
        to._parts.core.put_signal(access.move(region), flag.core, flag.offset, word, update, rank, access.when)
        _finish(access, to, signal)


def atomic(variable: Place, op: Atomic | str, value: float, rank: int, *, stream: object = None) -> None:
    """Applies "set", "add", "bit_and", "bit_or" or "bit_xor" to one element, indivisibly. It completes like a put."""
    _apply("atomic", variable, _update("atomic", op), value, 0, rank, stream)


def fetch_atomic(variable: Place, op: Atomic | str, value: float, rank: int) -> Any:
    """Applies one of those, "fetch" or "swap", and returns the value from before."""
    return _apply("fetch_atomic", variable, _update("fetch_atomic", op), value, 0, rank, None)


def compare_swap(variable: Place, expected: int, value: int, rank: int) -> Any:
    """Stores `value` if the element is `expected`, and returns the value from before."""
    return _apply("compare_swap", variable, Atomic.compare_swap, value, expected, rank, None)


def poll(variable: Place, compare: Compare | str, value: int) -> bool:
    """Whether an integer of this rank stands to `value` as `compare` says, such as ">=" or "greater_equal"."""
    with Naming("poll"):
        own = _Variable(as_place(variable, "the variable"), variable._parts.team.rank)
        return own.core.poll(own.offset, own.scalar, _comparison("poll", compare), own.word(value))


def wait_until(variable: Place, compare: Compare | str, value: int, *, stream: object = None) -> None:
    """Waits until it does, or makes a stream wait. What was put before a signal is then visible."""
    with Naming("wait_until"):
        own = _Variable(as_place(variable, "the variable"), variable._parts.team.rank)
        when = Access(variable._parts, stream).when
        own.core.wait_until(own.offset, own.scalar, _comparison("wait_until", compare), own.word(value), when)


class _Variable:
    """One element. The extension takes its values as the first bytes of a word."""

    def __init__(self, place: Place, rank: int) -> None:
        region = place._on(rank)
        if region.size != 1:
            raise Error(f"a variable is one element, but the place has shape {region.shape}.")
        self.core, self.dtype, self.scalar = place._parts.core, place._parts.dtype, place._parts.scalar()
        if self.dtype.kind == "c":
            raise Error("a variable cannot be complex.")
        self.offset = region.offset * self.dtype.itemsize

    def word(self, value: float) -> int:
        try:
            return int(struct.unpack("Q", struct.pack(self.dtype.char, value).ljust(8, b"\0"))[0])
        except (struct.error, OverflowError, TypeError):
            raise Error(f"{value!r} is not a value of {self.dtype.name}.") from None

    def value(self, word: int) -> Any:
        return struct.unpack_from(self.dtype.char, struct.pack("Q", word))[0]


def _apply(call: str, place: Place, op: Atomic, value: float, expected: int, rank: int, stream: object) -> Any:
    with Naming(call):
        variable = _Variable(as_place(place, "the variable"), rank)
        access, fetches = Access(place._parts, stream), call != "atomic"
        words = variable.word(value), variable.word(expected)
        old = variable.core.atomic(variable.offset, variable.scalar, op, *words, fetches, rank, access.when)
        if not fetches:
            _finish(access, place)
        return variable.value(old)


def _finish(access: Access, *written: Place) -> None:
    access.finish()
    if access.stream is None:
        for place in written:
            place._parts.hold_until_quiet()


def _update(call: str, op: Atomic | str) -> Atomic:
    member = as_member(Atomic, op, call)
    if member is Atomic.compare_swap:
        raise Error(f"{call}: compare_swap takes two values, so it is a function of its own.")
    return member


def _comparison(call: str, compare: Compare | str) -> Compare:
    return as_member(Compare, _COMPARISONS.get(compare, compare) if isinstance(compare, str) else compare, call)
