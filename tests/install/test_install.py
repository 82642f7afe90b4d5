import subprocess

import pytest


def shell(script, folder, *args):
    result = subprocess.run(["bash", "-ec", script, "-", *args], cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def prefix(balls):
    shell('cmake --install "$1" --prefix "$PWD/préfixe"', balls.folder, balls.build)
    return balls.folder / "préfixe"


def test_the_manuals_example_builds_against_the_installed_library(balls, prefix):
    balls.write("CMakeLists.txt", balls.manual_block("library.md", "cmake"))
    balls.write("example.cpp", balls.manual_block("library.md", "cpp"))
    shell('cmake -B build -DCMAKE_PREFIX_PATH="$1" && cmake --build build', balls.folder, prefix)
    *pair, pressure = shell("build/example", balls.folder).splitlines()
    assert pair == ["x = 4.000, vx = 0.000", "x = 6.000, vx = 1.000"]
    assert float(pressure.split()[-1]) == pytest.approx(1.441, rel=0.01)
    assert "GL" not in shell("ldd build/example | cut -d= -f1", balls.folder)
    assert '"balls": 10000' in shell('"$1/bin/balls" run gas.npz --steps 1 --json', balls.folder, prefix)


def test_the_man_page_and_the_completion_know_every_flag(balls, prefix):
    def complete(*words):
        script = """PATH=$1/bin:$PATH; . "$1/share/bash-completion/completions/balls"; shift
            COMP_WORDS=(balls "$@"); COMP_CWORD=$#; _balls; echo "${COMPREPLY[@]}" """
        return shell(script, balls.folder, prefix, *words).split()

    assert complete("ga") == ["galaxy", "galton", "gas"]
    assert complete("run", "--gra") == ["--gravity", "--gravitation"]
    page = (prefix / "share/man/man1/balls.1").read_text().replace("\\-", "-").replace("-h,", "")
    flags = complete("--")
    assert len(flags) == balls("--help").stdout.count("\n  -") > 30
    assert [flag for flag in flags if f".TP\n.B {flag}" not in page] == []
    for flag in ("--boundary", "--partition", "--sharing", "--theme", "--colour"):
        for word in complete(flag, ""):
            assert balls(flag, word, "--version").returncode == 0


@pytest.mark.draws
def test_the_desktop_entry_has_its_icon(prefix):
    assert "Icon=balls\n" in (prefix / "share/applications/balls.desktop").read_text()
    assert (prefix / "share/icons/hicolor/scalable/apps/balls.svg").exists()
