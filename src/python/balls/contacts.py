"""The forces between the balls."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Contacts:
    """The lasting contacts that bore a force in the last step. Each array has a row of two for each.

    `ids` are a ball, and then a later ball or a surface: -1 to -4 for the left wall, the right, the floor and
    the ceiling, and -5 - k for component k. `point` lies on the first ball's rim, `normal` leads from there
    to its centre, and `force` acts on it. `contacts["force"]` is the same as `contacts.force`.
    """

    ids: NDArray[np.int64]
    point: NDArray[np.float64]
    normal: NDArray[np.float64]
    force: NDArray[np.float64]

    def keys(self) -> list[str]:
        """So that `dict(contacts)` and `np.savez(path, **contacts)` work."""
        return [field.name for field in fields(self)]

    def __getitem__(self, key: str) -> NDArray[Any]:
        if not isinstance(key, str) or key not in self.keys():
            raise KeyError(f"contacts have the arrays {', '.join(self.keys())}, and no {key!r}")
        return np.asarray(getattr(self, key))

    def __contains__(self, key: object) -> bool:
        return key in self.keys()

    def __len__(self) -> int:
        """The number of contacts."""
        return len(self.ids)
