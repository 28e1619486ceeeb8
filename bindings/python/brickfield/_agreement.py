"""Errors that name their call, and that reach every rank."""

from collections.abc import Callable
from types import TracebackType
from typing import Any

from ._core import Error, Team


class Naming:
    """A context that puts the name of a call before the message of an `Error`."""

    def __init__(self, call: str) -> None:
        self._call = call

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if isinstance(error, Error) and not str(error).startswith(f"{self._call}: "):
            raise Error(f"{self._call}: {error}") from error.__cause__


def gather_results(team: Team, call: str, work: Callable[[], object]) -> list[Any]:
    """What `work` returns on each rank. If it raises on any, all raise the lowest one's message. Collective."""
    result, failure = None, None
    try:
        result = work()
    except Exception as error:
        failure = str(error)
    outcomes = team.all_gather((result, failure))
    for rank, (_, failure) in enumerate(outcomes):
        if failure is not None:
            raise Error(f"{call} on rank {rank}: {failure}" if team.size > 1 else f"{call}: {failure}")
    return [result for result, _ in outcomes]


def check_same(call: str, values: list[Any]) -> None:
    """Takes a value from each rank."""
    for rank, value in enumerate(values):
        if value != values[0]:
            raise Error(f"{call}: the ranks disagree. Rank 0 has {values[0]}, and rank {rank} has {value}.")
