"""The program, as `balls` and as `python -m balls`."""

import os
import sys

from .world import PROGRAM


def main() -> None:
    os.execv(PROGRAM, ["balls", *sys.argv[1:]])


if __name__ == "__main__":
    main()
