import json
import re
import resource
import signal

import numpy as np
import pytest

KEYS = """balls steps time kinetic_energy potential_energy temperature pressure collisions wall_collisions
max_overlap state_hash ball_steps_per_second device""".split()


def test_the_gas_is_as_described_and_the_time_is_met_exactly(balls):
    report = balls.json("run", "gas", 1000, "--time", 0.7, "--save", "gas.csv")
    assert set(KEYS) <= set(report)
    assert report["time"] == 0.7
    assert report["temperature"] == pytest.approx(1, rel=1e-5)
    assert 1000 * np.pi / 4 / np.prod(report["size"]) == pytest.approx(0.4)
    table = balls.table("gas.csv")
    assert table.dtype.names[:7] == ("id", "x", "y", "vx", "vy", "radius", "mass")
    assert np.array_equal(table["id"], np.arange(1000))
    assert np.sum(table["vx"] ** 2 + table["vy"] ** 2) / 2 == pytest.approx(
        report["kinetic_energy"], rel=1e-5
    )


def test_the_seed_decides_the_bits(balls):
    first, again, other = (balls.json("run", "--steps", 200, "--seed", s)["state_hash"] for s in (5, 5, 6))
    assert first == again != other


def test_a_fixed_step_divides_the_time_without_a_sliver(balls):
    by_time = balls.json("run", "gas", 100, "--dt", 0.01, "--time", 1)
    assert by_time["steps"] == 100
    assert by_time["state_hash"] == balls.json("run", "gas", 100, "--dt", 0.01, "--steps", 100)["state_hash"]


def test_the_warmup_is_left_out(balls):
    balls.write("one.csv", "x,y,vx\n1.5,1,2\n")
    report = balls.json("run", "--load", "one.csv", "--size", "3x2", "--dt", 0.01, "--warmup", 7, "--time", 3)
    assert (report["time"], report["steps"], report["wall_collisions"]) == (3, 300, 3)


def test_csv_loses_no_bits(balls):
    saved = balls.json("run", "--friction", 0.3, "--steps", 300, "--save", "a.csv")
    loaded = balls.json("run", "bounce", "--load", "a.csv", "--steps", 0, "--save", "b.csv")
    assert saved["rotational_energy"] > 0
    assert loaded["state_hash"] == saved["state_hash"]
    assert (balls.folder / "a.csv").read_text() == (balls.folder / "b.csv").read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_loading_alone_means_walls_no_gravity_and_no_loss(balls, encoding):
    name = balls.write("mes données.csv", "y,x,vx\n0.9,2,1\n", encoding)
    balls.json("run", "--load", name, "--size", "4x4", "--time", 2, "--save", "out.csv")
    (ball,) = balls.table("out.csv")
    assert (ball["x"], ball["y"], ball["vx"]) == (pytest.approx(3, abs=1e-6), 0.9, -1)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("run -5 --steps 1", "the count: expected a whole number"),
        ("run 12x --steps 1", "got '12x'"),
        ("run gas --steps 1 --restitution 1.5", "--restitution: expected a number from 0 to 1"),
        ("run gas --steps 1 --gravity nan", "--gravity"),
        ("run gas --steps 1 --size 10", "WIDTHxHEIGHT"),
        ("run gas --steps 1 --gravty 1", "Did you mean '--gravity'?"),
        ("run gass --steps 1", "Did you mean 'gas'?"),
        ("run gas", "--time T and --steps K"),
        ("run gas --steps 1 --frames 3", "does not apply"),
        ("run gas --steps 1 --device 99", "balls devices"),
        ("run gas 50000 --steps 1 --partition pairs", "--partition grid"),
        ("run gas 100 --steps 1 --packing 0.9", "would fit at"),
        ("run --load missing.csv --steps 1", "cannot read missing.csv"),
        ("run gas --time 1e9 --save no/folder.csv", "cannot write no/folder.csv"),
        pytest.param("--frames 1", "no display", marks=pytest.mark.draws),
    ],
)
def test_bad_input_gets_a_clear_error(balls, args, message):
    assert message in balls.error(*args.split())


def test_too_many_balls_says_how_many_would_fit(balls):
    most = re.search(r"At most (\d+) would", balls.error("run", "gas", "1e12", "--steps", 1))
    assert 1e6 < int(most[1]) < 1e12


def test_no_driver_says_what_to_install(balls):
    balls.env["OCL_ICD_VENDORS"] = str(balls.folder)
    assert "apt install pocl-opencl-icd" in balls.error("devices")


def test_a_failed_write_leaves_the_earlier_file(balls):
    balls.json("run", "gas", 100_000, "--steps", 1)  # the driver fills its cache without the limit
    balls.write("out.csv", "earlier")
    error = balls.error(
        *("run", "gas", 100_000, "--steps", 1, "--save", "out.csv"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3_000_000, 3_000_000)),
    )
    assert "cannot write out.csv" in error
    assert [path.read_text() for path in balls.folder.iterdir()] == ["earlier"]


def test_ctrl_c_stops_cleanly_and_saves(balls):
    process = balls.start("run", "gas", 500, "--time", "1e9", "--save", "out.csv", "--json")
    assert "Running" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    out, _ = process.communicate(timeout=60)
    assert process.returncode == 130
    assert json.loads(out)["balls"] == len(balls.table("out.csv")) == 500


def test_every_command_has_json(balls):
    assert any(device["default"] for device in balls.json("devices")["devices"])
    assert balls.json("--version")["version"] in balls("--version").stdout
    assert "--restitution" in balls.json("--help")["help"]
    bench = balls.json("bench", "gas", 4096, "--steps", 1000)
    assert set(KEYS) <= set(bench)
    assert {"move", "collideBalls"} <= set(bench["kernel_milliseconds_per_step"])
    assert bench["passes_per_step"] > 0
    assert bench["bytes_per_ball"] > 20
    assert abs(bench["pressure_error"]) < 0.02


def test_validate_fails_with_a_far_too_large_step(balls):
    result = balls("validate", "--only", "gas-pressure", "--dt", 0.5, "--json")
    assert result.returncode == 1
    assert not any(row["passed"] for row in json.loads(result.stdout)["checks"][2:])
