"""The rules of docs/architecture.md."""

import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
SRC = ROOT / "src"
ORDER = re.findall(r"^\| `(\w+)/` \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)


def includes(folder):
    for path in (SRC / folder).rglob("*.?pp"):
        for name in re.findall(r'^#include [<"](.*)[>"]', path.read_text(), re.MULTILINE):
            yield path.relative_to(SRC), name


def test_a_folder_includes_only_those_above_it():
    assert sorted(ORDER) == sorted(path.name for path in SRC.iterdir() if path.is_dir())
    for rank, folder in enumerate(ORDER):
        assert [each for each in includes(folder) if each[1].split("/")[0] in ORDER[rank + 1 :]] == []


def test_nothing_up_to_the_library_knows_opengl():
    drawing = re.compile(r"GL/|GLFW/|EGL/|imgui|platform/gl_context")
    for folder in ORDER[: ORDER.index("library") + 1]:
        assert [
            own for own, name in includes(folder) if drawing.match(name) and own.stem != "gl_context"
        ] == []


@cache
def headers_of(path):
    names = re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE)
    own = {found for name in names for top in (SRC, ROOT / "kernels") if (found := top / name).exists()}
    return own.union(*map(headers_of, own))


def test_no_kernels_layout_and_nothing_inside_the_engine_is_a_hub():
    sources = list(SRC.rglob("*.cpp"))
    basic = {"types.h", "balls.h"}  # which say what a ball is
    layouts = [path for path in (ROOT / "kernels/layouts").iterdir() if path.name not in basic]
    for header in [*layouts, SRC / "engine/system.hpp", SRC / "session/session.hpp"]:
        assert 0 < sum(header in headers_of(source) for source in sources) <= len(sources) / 4, header


def test_no_folder_of_code_is_crowded():
    tops = [ROOT / top for top in ("src", "kernels", "shaders", "tests")]
    for folder in tops + [path for top in tops for path in top.rglob("*") if path.is_dir()]:
        assert sum(path.is_file() for path in folder.iterdir()) <= 25, folder


def test_only_threads_that_last_as_long_as_the_program_are_detached():
    """With MinGW, a detached thread that ends may keep the next one from running."""
    detaching = {path.name for path in SRC.rglob("*.?pp") if ".detach()" in path.read_text()}
    assert detaching == {"interrupts.cpp", "device_trial.cpp"}


def test_no_struct_in_the_kernels_has_a_bool_but_the_one_that_users_set():
    members = [
        line.split(";")[0].strip()
        for path in (ROOT / "kernels").rglob("*.*")
        for body in re.findall(r"^typedef struct .*?^}", path.read_text(), re.DOTALL | re.MULTILINE)
        for line in body.splitlines()
    ]
    assert [member for member in members if member.startswith("bool ")] == ["bool detected"]


def test_no_kernel_function_changes_a_struct_that_it_takes_by_value():
    source = "".join(path.read_text() for path in (ROOT / "kernels").rglob("*.*"))
    structs = set(re.findall(r"^} (\w+);", source, re.MULTILINE))
    functions = re.findall(
        r"^(?:static|INLINE|IN_CONTEXT)[^;{=]*?(\w+)\(([^;{]*){\n(.*?)^}", source, re.DOTALL | re.MULTILINE
    )
    assert len(functions) > 300
    changed = [
        (function, name)
        for function, parameters, body in functions
        for kind, name in re.findall(r"(?<!const )\b(\w+) (\w+)[,)]", parameters)
        if kind in structs
        and re.search(rf"(?<![&\w])&{name}\b|(?<![.>\w]){name}(\.[.\w]+)? [-+*/|&]?=[^=]", body)
    ]
    assert changed == []
