"""Python's values as the library takes them."""

import enum
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import Error

Floats = NDArray[np.float64]


class Property(enum.IntEnum):
    """In the order of World::Property."""

    positions, velocities, radii, masses, spins, groups, ids, images, charges = range(9)

    def shape(self, count: int) -> tuple[int, ...]:
        return (count, 2) if self in (Property.positions, Property.velocities, Property.images) else (count,)


def column(which: Property, values: ArrayLike, count: int) -> Floats:
    """One value may stand for all the balls."""
    given = np.asarray(values, dtype=np.float64)
    if given.shape not in (which.shape(count), which.shape(count)[1:], ()):
        raise Error(f"expected {which.name} of shape {which.shape(count)}, or one for all, got {given.shape}")
    return np.ascontiguousarray(np.broadcast_to(given, which.shape(count)))


def columns(positions: ArrayLike, *others: ArrayLike | None) -> list[Floats]:
    """In the order of World::Columns."""
    positions = np.atleast_2d(np.asarray(positions)) if np.size(positions) else np.empty((0, 2))
    count = len(positions)
    written = (which for which in Property if which not in (Property.ids, Property.images))
    return [
        np.empty(0) if values is None else column(which, values, count)
        for which, values in zip(written, [positions, *others], strict=True)
    ]


def whole(name: str, number: float, most: int = 2**63) -> int:
    """1e6 is a fair way to write a count."""
    if isinstance(number, str) or not 0 <= number <= most or number != int(number):
        raise Error(f"{name}: expected a whole number from 0 to {most:,}, got {number!r}")
    return int(number)


def whole_or_none(name: str, number: float | None) -> int | None:
    return None if number is None else whole(name, number)


def output(name: str, path: str | os.PathLike[str] | None) -> str | os.PathLike[str]:
    """To the library an empty name means no file, so only None may become one."""
    if path == "":
        raise Error(f"{name}: expected a file's name, but it is empty")
    return "" if path is None else path


def quantity_keys(*given: str | Sequence[str]) -> list[str]:
    """Each is a list of keys, or text with commas between them."""
    lists = (own.split(",") if isinstance(own, str) else own for own in given)
    return [key.strip() for keys in lists for key in keys]


def toml(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{toml(key)} = {toml(own)}" for key, own in value.items()) + "}"
    return "[" + ", ".join(map(toml, value)) + "]" if isinstance(value, Iterable) else str(value)


def changes(keys: Mapping[str, Any] | None, table: str, short: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Text goes as it would be typed after --set, and None takes a key away. `short` are keys of `table`."""
    both = {**(keys or {}), **{table + key.replace("_", "-"): value for key, value in short.items()}}
    return [
        (key, "" if value is None else value if isinstance(value, str) else toml(value))
        for key, value in both.items()
    ]
