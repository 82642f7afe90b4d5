"""The equation of state of hard discs, with one process for each packing."""

import math
import multiprocessing

import balls


def compressibility(packing: float) -> tuple[float, float]:
    """P / (n kT), and its standard error."""
    report = balls.open("gas", 1000, packing=packing).run(100, warmup=20)
    ideal = 4 * packing / math.pi * report["temperature"]
    return report["pressure"] / ideal, report["pressure_standard_error"] / ideal


if __name__ == "__main__":
    packings = [0.1, 0.2, 0.3, 0.4, 0.5]
    # OpenCL does not survive a fork, so the workers start afresh.
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        results = pool.map(compressibility, packings)
    print("# packing, Z, its error, Henderson's Z")
    for packing, (z, error) in zip(packings, results, strict=True):
        print(f"{packing} {z:.4f} {error:.4f} {(1 + packing**2 / 8) / (1 - packing) ** 2:.4f}")
