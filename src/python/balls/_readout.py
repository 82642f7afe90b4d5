"""The arrays that a world gives out."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import Error

_ADVICE = {
    "size": "call `world.set(size=a)`",
    "unwrapped_positions": "assign it: `world.positions = a`",
    "ids": "use it as you like; ids cannot be assigned",
    "images": "use it as you like; images cannot be assigned",
}


class Readout(np.ndarray[Any, Any]):
    """A copy of a world's values. Changing a part of it would not change the world, and so is refused.

    The whole may be changed in place, since `world.velocities *= 2` then assigns it to the world.
    """

    _name = "values"
    _is_whole = False

    def __array_finalize__(self, source: Any) -> None:
        self._name = getattr(source, "_name", self._name)

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return np.array(self).__reduce_ex__(protocol)

    def _require_writeable(self) -> None:
        if not self.flags.writeable:
            own = f"world.{self._name}"
            advice = _ADVICE.get(self._name, f"assign it: `{own} = a`")
            raise Error(
                f"{own} is a copy, so changing a part of it would not change the world. "
                f"Write `a = {own}.copy()`, change that, and {advice}"
            )

    def __setitem__(self, key: Any, value: Any) -> None:
        self._require_writeable()
        super().__setitem__(key, value)

    def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *inputs: Any, **options: Any) -> Any:
        """Results are plain arrays."""
        outputs = options.get("out", ())
        for target in (*outputs, *inputs[: method == "at"]):
            if isinstance(target, Readout):
                target._require_writeable()
        options = {
            key: tuple(map(_plain, own)) if key == "out" else _plain(own) for key, own in options.items()
        }
        result = getattr(ufunc, method)(*map(_plain, inputs), **options)
        return outputs[0] if len(outputs) == 1 else result


def _plain(value: Any) -> Any:
    return np.asarray(value) if isinstance(value, Readout) else value


def _in_place(operator: str) -> Callable[[Readout, Any], Any]:
    def change(self: Readout, other: Any) -> Any:
        if not self._is_whole:
            return getattr(np.ndarray, operator)(self, other)
        self.flags.writeable = True
        try:
            return getattr(np.ndarray, operator)(self, other)
        finally:
            self.flags.writeable = False

    return change


for _operation in ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor"):
    setattr(Readout, f"__i{_operation}__", _in_place(f"__i{_operation}__"))


def readout(name: str, values: NDArray[Any]) -> NDArray[Any]:
    """`values` must be used for nothing else."""
    array = values.view(Readout)
    array._name, array._is_whole = name, True
    array.flags.writeable = False
    return array
