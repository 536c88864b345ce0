"""The limits on packs, layouts, arrangements and formulas."""

import json
import re

import pytest

from amd_files import workload
from bounded import MIB, opens, opens_promptly, run_promptly
from user_files import write_arrangement, write_document, write_plugin

HAS_VALUE = re.compile(r"top = \d")


@pytest.fixture
def run(tmp_path):
    return workload(tmp_path / "run")


@pytest.fixture
def with_pack(cli, run, tmp_path):
    """Returns what is said about the metric `top` of a pack."""
    def ask(text):
        plugin = write_plugin(tmp_path / "plugins/mine", text)
        done = run_promptly(cli, "explain", run, "top", "--plugins", plugin.parent)
        assert done.returncode in (0, 2), done.stderr
        return " ".join((done.stdout + done.stderr).split())
    return ask


def pack(**formulas):
    return json.dumps({"version": 1, "metrics": [{"id": key, "formula": text} for key, text in formulas.items()]})


def chain(depth):
    return pack(top="m1", **{f"m{i}": f"m{i + 1}" for i in range(1, depth - 1)}, **{f"m{depth - 1}": "SQ_WAVES"})


@pytest.mark.parametrize("make, most, words", [
    (lambda size: pack(top="SQ_WAVES").ljust(size), 16 * MIB, "limit of 16 MiB"),
    (lambda depth: pack(top="SQ_WAVES")[:-1] + ', "note": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}", 64,
     "limit of 64 levels"),
    (lambda size: pack(top="SQ_WAVES".ljust(size)), MIB, "limit of 1 MiB"),
    (lambda depth: pack(top="(" * depth + "SQ_WAVES" + ")" * depth), 1000, "limit of 1000 levels"),
    (lambda depth: pack(top="+".join(["SQ_WAVES"] * (depth + 1))), 1000, "limit of 1000 levels"),
    (chain, 32, "limit of 32 levels"),
], ids=["size", "nesting", "formula size", "brackets", "operators", "references"])
def test_packs(with_pack, make, most, words):
    assert HAS_VALUE.search(with_pack(make(most)))
    said = with_pack(make(most + 1))
    assert words in said and not HAS_VALUE.search(said)


def test_formulas_that_refer_to_each_other_in_a_loop(with_pack):
    assert "defined in terms of itself" in with_pack(pack(top="a + 1", a="b * 2", b="top / SQ_WAVES"))


def test_formulas_that_double_at_each_level(with_pack):
    levels = {f"{name}{i}": f"a{i + 1} / b{i + 1}" for i in range(30) for name in "ab"}
    assert "top = 2 " in with_pack(pack(top="a0 + b0", **levels, a30="SQ_WAVES", b30="SQ_WAVES"))


def blocks(count, **more):
    return [{"id": f"b{i}", "column": i % 10} | more for i in range(count)]


def nest(depth):
    return [{"id": f"b{depth}", "column": 0, "children": nest(depth - 1)}] if depth else []


@pytest.mark.parametrize("make, most", [
    (lambda count: {"blocks": blocks(count)}, 200),
    (lambda count: {"blocks": blocks(30), "arrows": [{"from": f"b{i % 25}", "to": f"b{25 + i % 4}"}
                                                     for i in range(count)]}, 500),
    (lambda count: {"blocks": blocks(1, metrics=["SQ_WAVES"] * count)}, 2000),
    (lambda depth: {"blocks": nest(depth)}, 8),
], ids=["blocks", "arrows", "values", "nesting"])
def test_layouts(cli, run, tmp_path, make, most):
    layout = write_document(tmp_path / "layout.json", make(most))
    assert opens(cli, "chart", "memory", run, "--layout", layout, "-o", "chart.pdf").stderr == ""
    write_document(layout, make(most + 1))
    done = opens_promptly(cli, "memory", run, "--layout", layout)
    assert f"limit of {most}" in done.stderr and "default layout" in done.stderr


def test_views_in_an_arrangement(open_window, cli, run):
    for name, count in ("a", 256), ("b", 257):
        views = ["profile", *(f"absent{i}" for i in range(count - 1))]
        write_arrangement(cli.home, name, {"views": views})
    window = open_window(run, "--arrangement", "a")
    window.view("Profile")
    assert len(window.find_all("page tab")) == 1
    window.key("alt+8")
    window.wait_for_text("limit of 256")
