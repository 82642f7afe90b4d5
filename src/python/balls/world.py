"""A running simulation, and the ways to start one."""

import json
import threading
import warnings
from collections.abc import Callable, Mapping, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import PathLike
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import Error, in_python_terms
from ._readout import readout
from ._values import Floats, Property, changes, column, columns, output, quantity_keys, whole, whole_or_none
from .contacts import Contacts

File = str | PathLike[str]
Integers = NDArray[np.int64]
Result = TypeVar("Result")


class Picture(bytes):
    """A PNG file's bytes, which a notebook shows."""

    def _repr_png_(self) -> bytes:
        return bytes(self)

    def __repr__(self) -> str:
        return f"<balls.Picture of {len(self):,} bytes>"


class _Column:
    """A property of all the balls, in order of id. Reading gives a copy, and assigning changes the world."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._which = Property[name]

    def __get__(self, world: "World", owner: type | None = None) -> Floats:
        return self if world is None else readout(self._which.name, world._read(self._which))

    def __set__(self, world: "World", values: ArrayLike) -> None:
        world._write(self._which, values)


def _with_arrays(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_arrays(own) for key, own in value.items()}
    return np.array(value, dtype=np.float64) if isinstance(value, list) else value


class World:
    """One simulation on one OpenCL device. `balls.open` and `balls.from_arrays` make one.

    Its arrays are copies: `world.velocities *= 2` changes the world, and `world.velocities[0] = 1` raises.
    Long calls let other threads run, and Ctrl+C leaves the world sound where it has got to.
    """

    __slots__ = ("_core", "_lock")

    positions = _Column()
    velocities = _Column()
    radii = _Column()
    masses = _Column()
    spins = _Column()
    charges = _Column()

    def __init__(self, core: _core.World) -> None:
        self._core = core
        self._lock = threading.RLock()
        self._call(core.time)

    def _call(self, method: Callable[..., Result], *arguments: Any) -> Result:
        with self._lock:
            result = method(*arguments)
            for message in self._core.take_warnings():
                warnings.warn(in_python_terms(message), RuntimeWarning, stacklevel=3)
            return result

    def _read(self, which: Property) -> Floats:
        with self._lock:
            values = np.empty(which.shape(len(self)))
            self._core.read(which, values)
            return values

    def _write(self, which: Property, values: ArrayLike) -> None:
        with self._lock:
            self._call(self._core.write, which, column(which, values, len(self)))

    def __reduce__(self) -> tuple[Callable[[bytes], "World"], tuple[bytes]]:
        """So `copy`, `deepcopy` and `pickle` each give a world of its own."""
        return _from_bytes, (self._call(self._core.to_bytes),)

    def __len__(self) -> int:
        return self._call(self._core.count)

    def __repr__(self) -> str:
        return f"<balls.World of {len(self):,} balls at t = {self.time:g} s>"

    @property
    def time(self) -> float:
        return self._call(self._core.time)

    @property
    def steps(self) -> int:
        return self._call(self._core.steps)

    @property
    def size(self) -> Floats:
        """The width and the height. The origin is lower left, and y is up."""
        return readout("size", np.array(self._call(self._core.size)))

    @property
    def ids(self) -> Integers:
        return readout("ids", self._read(Property.ids).astype(np.int64))

    @property
    def images(self) -> Integers:
        """How often each ball has gone round a periodic world, along x and y."""
        return readout("images", self._read(Property.images).astype(np.int64))

    @property
    def unwrapped_positions(self) -> Floats:
        with self._lock:
            return readout("unwrapped_positions", self.positions + self.images * self.size)

    @property
    def groups(self) -> Integers:
        """Indices into `group_names`. Assigning one beyond the last makes a new group."""
        return readout("groups", self._read(Property.groups).astype(np.int64))

    @groups.setter
    def groups(self, values: ArrayLike) -> None:
        self._write(Property.groups, values)

    @property
    def group_names(self) -> list[str]:
        return self._call(self._core.group_names)

    @property
    def contacts(self) -> Contacts:
        """The lasting contacts of the last step, with their forces. Each reading makes them anew."""
        return Contacts(*self._call(self._core.contacts))

    @property
    def gauges(self) -> dict[str, Any]:
        """The `gauges` of `measure()` by their names, with NumPy's arrays in place of lists."""
        return {gauge["name"]: _with_arrays(gauge) for gauge in self.measure()["gauges"]}

    def add(
        self,
        positions: ArrayLike,
        velocities: ArrayLike | None = None,
        radii: ArrayLike | None = None,
        masses: ArrayLike | None = None,
        spins: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        charges: ArrayLike | None = None,
    ) -> Integers:
        """Adds balls, by default of the world's mean radius and mass, and returns their ids."""
        given = columns(positions, velocities, radii, masses, spins, groups, charges)
        return np.array(self._call(self._core.add, given), dtype=np.int64)

    def remove(self, ids: ArrayLike | Set[int]) -> None:
        """Removes the balls with these ids, or those that a mask picks."""
        with self._lock:
            given = np.ravel(list(ids) if isinstance(ids, Set) else ids)
            if given.dtype == bool and len(given) != len(self):
                raise Error(
                    f"ids: a mask needs a value for each of the {len(self)} balls, and has {len(given)}"
                )
            chosen = self.ids[given] if given.dtype == bool else given
            self._call(self._core.remove, [whole("id", own, 2**32 - 1) for own in chosen.tolist()])

    def set(self, key: str | Mapping[str, Any] | None = None, value: Any = None, /, **world: Any) -> None:
        """Changes a key as --set does, or several from a dict. Keywords are keys of [world].

        Until the world has run or been edited, this starts the scene again. Later it acts in place.
        """
        self._call(self._core.set, changes({key: value} if isinstance(key, str) else key, "world.", world))

    def step(self, count: int = 1) -> None:
        self._call(self._core.step, whole("count", count))

    def advance_to(self, time: float) -> None:
        """Meets the time exactly, by a shorter last step."""
        self._call(self._core.advance_to, time)

    def advance(self, seconds: float) -> None:
        with self._lock:
            self.advance_to(self.time + seconds)

    def reset_averages(self) -> None:
        """Starts the counts and the averages anew, as the end of a warm-up does."""
        self._call(self._core.reset_averages)

    def measure(self) -> dict[str, Any]:
        """What `balls run --json` would print now."""
        return dict(json.loads(self._call(self._core.report)))

    def quantities(self, *keys: str | Sequence[str]) -> dict[str, float]:
        """These of the instruments' quantities, such as "left.pressure", or else all."""
        return dict(self._call(self._core.quantities, quantity_keys(*keys) or ["all"]))

    def run(
        self,
        time: float,
        *,
        warmup: float = 0,
        every: float | None = None,
        log: File | None = None,
        quantities: Sequence[str] = (),
        trajectory: File | None = None,
        event: File | None = None,
        records: bool = False,
    ) -> dict[str, Any]:
        """Goes on for so many seconds as `balls run` does, with its files, and reports on that stretch."""
        files = (
            output("log", log),
            quantity_keys(quantities),
            output("trajectory", trajectory),
            output("event", event),
        )
        return dict(json.loads(self._call(self._core.run, time, warmup, every, *files, records)))

    def trace(
        self,
        count: int | None = None,
        *,
        time: float | None = None,
        event: File | None = None,
        records: bool = False,
        hit_mask: str = "SD",
    ) -> dict[str, Any]:
        """Traces rays as `balls trace` does, and returns its report. Balls that make light are advanced."""
        rays = whole_or_none("count", count)
        return dict(
            json.loads(self._call(self._core.trace, rays, time, output("event", event), records, hit_mask))
        )

    def save(self, path: File) -> None:
        """An .npz snapshot, a .toml scene, or else CSV."""
        self._call(self._core.save, path)

    def picture(
        self, path: File | None = None, *, size: tuple[int, int] = (960, 540), **view: Any
    ) -> Picture:
        """Draws the world with no display, and writes any PNG file named. Keywords are keys of [view]."""
        return Picture(self._call(self._core.picture, *size, changes(None, "", view), output("path", path)))


def _opened(make: Callable[[], _core.World]) -> _core.World:
    """Placing balls and building kernels cannot be broken off, so on Ctrl+C they are left to end unseen."""
    helper = ThreadPoolExecutor(1)
    made = helper.submit(make)
    helper.shutdown(wait=False)
    return made.result()


def _from_bytes(data: bytes) -> World:
    return World(_opened(partial(_core.from_bytes, data)))


def open(
    scene: File | None = None,
    count: float | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    load: File | None = None,
    frame: int | None = None,
    device: int | None = None,
    trust_kernels: bool = False,
    **world: Any,
) -> World:
    """A built-in scene, a scene file, a snapshot or a file of balls, as on the command line.

    `set` takes any keys, and other keywords are keys of [world], such as `packing=0.4` or `seed=2`.
    A kernel that is not built in is a program with your rights, and runs only with `trust_kernels=True`.
    """
    name = scene or ("" if load else "bounce")
    keys = changes(set, "world.", world)
    number = whole_or_none("device", device)
    return World(
        _opened(
            partial(
                _core.open,
                name,
                whole_or_none("count", count),
                keys,
                load or "",
                frame,
                number,
                trust_kernels,
            )
        )
    )


def from_arrays(
    positions: ArrayLike,
    velocities: ArrayLike | None = None,
    radii: ArrayLike | None = None,
    masses: ArrayLike | None = None,
    spins: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    charges: ArrayLike | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    device: int | None = None,
    trust_kernels: bool = False,
    **world: Any,
) -> World:
    """A world of these balls, with ids from 0. One value may stand for all.

    By default they are at rest, with radius 0.5 and mass 1, in a box that fits them. Keys are as for `open`.
    """
    given = columns(positions, velocities, radii, masses, spins, groups, charges)
    keys = changes(set, "world.", world)
    return World(
        _opened(partial(_core.from_columns, given, keys, whole_or_none("device", device), trust_kernels))
    )
