"""Drivers that are missing, wrong or limited. The faults are put into the first of two PoCL devices."""

import os
import re
from pathlib import Path

import pytest

GAS = ("run", "gas", 200, "--steps", 1)


@pytest.fixture
def newcomer(balls):
    """It has not checked a device yet, though PoCL keeps the kernels that it has built."""
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    balls.env.setdefault("POCL_CACHE_DIR", str(cache / "pocl/kcache"))
    balls.env |= {"XDG_CACHE_HOME": str(balls.folder / "cache"), "POCL_DEVICES": "pthread pthread"}
    balls.env["OCL_ICD_VENDORS"] = "pocl.icd"
    if not Path("/etc/OpenCL/vendors/pocl.icd").exists():
        pytest.skip("needs PoCL")
    return balls


def default_of(result):
    return re.search(r"^(\d) .*\(default\)", result.stdout, re.MULTILINE)[1]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("miscompile", "PA/NkT came out as 1.0"), ("no-build", "compile"), ("crash", "its driver crashed")],
)
def test_a_device_that_fails_its_self_check_is_passed_over(newcomer, fault, cause):
    newcomer.fail_driver(fault)
    assert cause in newcomer.error(*GAS, "--device", 0)
    result = newcomer("devices")
    assert re.search(rf"device 0, .* failed its self-check: .*{cause}.* skipped", result.stderr)
    assert default_of(result) == "1"


def test_a_pass_is_remembered_and_a_failure_is_not(newcomer):
    newcomer.env["POCL_DEVICES"] = "pthread"
    newcomer.fail_driver("no-build")
    assert "no OpenCL driver here works. Install one" in newcomer.error(*GAS)
    for fault in ("", "no-build"):
        newcomer.fail_driver(fault)
        assert default_of(newcomer("devices")) == "0"


def test_a_feature_is_checked_when_it_is_first_used(newcomer):
    newcomer.env["POCL_DEVICES"] = "pthread"
    newcomer(*GAS)
    newcomer.write(
        "cools.toml",
        'balls = [{ count = 20, speed = 1 }]\ntimeline = [{ at = 0.1, set = { "world.restitution" = 0.5 } }]',
    )
    newcomer.fail_driver("miscompile")
    newcomer("run", "cools.toml", "--time", 0.05)
    assert "failed its self-check: a pile's" in newcomer.error("run", "cools.toml", "--time", 0.2)


def test_a_check_that_hangs_ends_with_the_program(newcomer):
    newcomer.fail_driver("hang")
    newcomer.write("hang", "")
    process = newcomer.start(*GAS)
    newcomer.wait_for("hanging", process)
    process.kill()
    assert process.communicate(timeout=60)[0] == ""  # the check shares this pipe


def test_clover_is_not_chosen_though_it_is_a_gpu(newcomer):
    newcomer.fail_driver("clover")
    newcomer.env["BALLS_SELF_CHECK"] = "off"
    result = newcomer("devices")
    assert "GPU" in result.stdout
    assert default_of(result) == "1"
    assert "lacks OpenCL C 1.2" in newcomer.error(*GAS, "--device", 0)


def test_an_integrated_gpu_has_no_more_room_than_the_cpu(newcomer):
    newcomer.fail_driver("integrated")
    newcomer.env["BALLS_SELF_CHECK"] = "off"
    limit = 4_000_000_000
    error = newcomer.error("run", "gas", "70M", "--steps", 1, prefix=("prlimit", f"--as={limit}"))
    host_bytes, device_bytes = 64, 60  # for each ball, at the least
    assert int(re.search(r"At most (\d+)", error)[1]) < limit / (host_bytes + device_bytes)


def test_rays_go_in_chunks_that_fit_the_largest_buffer(balls):
    usual = balls.json("trace", "rainbow", "100k")
    balls.fail_driver("small-buffers")
    assert balls.json("trace", "rainbow", "100k")["histories"] == usual["histories"]
    assert "do not fit in memory" in balls.error("run", "gas", "200k", "--steps", 1)


def test_the_pairs_of_a_heap_are_never_listed(balls):
    balls.write("heap.csv", "x,y,radius\n" + "10,10,0.5\n" * 3000)
    balls.fail_driver("small-buffers")  # their list would take 36 MB
    report = balls.json("run", "--load", "heap.csv", "--size", "200x200", "--gravity", 0, "--steps", 1)
    assert report["balls"] == 3000
    assert report["max_overlap"] < 0.002


def test_a_reset_is_not_called_a_lack_of_memory(balls):
    balls.env["BALLS_SELF_CHECK"] = "off"
    balls.fail_driver("reset")
    error = balls.error(*GAS)
    assert "probably been reset" in error
    assert "memory" not in error
