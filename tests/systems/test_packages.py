"""The tarball and the .deb. scripts/try-packages takes them further, into fresh systems."""

import re
import subprocess

import pytest
from conftest import BUILD


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    return folder


def test_the_tarball_has_every_library_but_the_runtimes(packages, tmp_path):
    output("tar", "-xf", *packages.glob("*.tar.gz"), "--strip-components=1", "-C", tmp_path)
    needed = set(re.findall(r"(\S+) =>", output("ldd", tmp_path / "bin/balls")))
    lacking = needed - {path.name for path in (tmp_path / "lib/balls").iterdir()}
    assert len(needed) > 10
    assert {name.split(".")[0] for name in lacking} <= {
        "libc",
        "libm",
        "libdl",
        "libpthread",
        "libgcc_s",
        "libstdc++",
    }
    assert "CPU" in output(tmp_path / "bin/balls", "devices")


def test_the_deb_needs_no_package_that_changes_its_name(packages, tmp_path):
    (deb,) = packages.glob("*.deb")
    depends = output("dpkg-deb", "--field", deb, "Depends")
    assert "libglfw3" in depends
    assert not re.search("libfmt|libzip", depends)
    output("dpkg-deb", "--extract", deb, tmp_path)
    assert re.search(rf"libzip\S+ => {tmp_path}", output("ldd", tmp_path / "usr/bin/balls"))
