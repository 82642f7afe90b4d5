"""The program, as `balls` and as `python -m balls`."""

import os
import sys
from pathlib import Path


def main() -> None:
    os.execv(Path(__file__).with_name("bin") / "balls", ["balls", *sys.argv[1:]])


if __name__ == "__main__":
    main()
