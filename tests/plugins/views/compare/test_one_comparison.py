"""Every command gives the same figure, with any filter and with an export that had one."""

import re
from pathlib import Path

import pytest

from pages import read_page
from programs import pick
from trace_files import write_trace
from user_files import write_plugin

GATE = Path(__file__).parent / "gate"


@pytest.mark.parametrize("base, new, options, percent, outcome", [
    ("filtered.base", "filtered.new", [], "+43.5%", "slower"),
    ("filtered.base", "filtered.new", ["--filter", "duration > 1ms"], "+50.0%", "slower"),
    ("filtered.base", "filtered.new", ["--filter", "duration > 2.5ms"], "+50.0%", "slower"),
    ("filtered.base", "filtered.new", ["--launch", "0"], "+0%", "unchanged"),
    ("small-change.base", "small-change.new", [], "+1.5%", "unchanged"),
    ("small-change.base", "lost-time.new", [], "n/a", "untimed"),
])
def test_every_command_gives_the_same_figure(cli, base, new, options, percent, outcome):
    base, new = GATE / f"{base}.csv", GATE / f"{new}.csv"
    section = {"id": "time", "title": "Time", "open": True, "tables": [{"kind": "rows", "rows": ["duration_ns"]}]}
    options = [*options, "--plugins", write_plugin(cli.home / "mine", {"sections": [section]})]
    row, = cli.rows("compare", base, new, *options)
    assert row["outcome"] == outcome
    if outcome != "untimed":
        assert float(row["change_pct"]) == pytest.approx(float(percent[:-1]), abs=0.05)
        assert cli.rows("check", base, new, "--max-slowdown", 99, *options)[0]["change_pct"] == row["change_pct"]
    durations = [value for value in cli.rows("sections", new, "--baseline", base, *options)
                 if value["metric"] == "duration_ns"]
    assert set(pick(durations, "change_pct", "verdict")) == {(row["change_pct"], "worse" * (outcome == "slower"))}

    cli.run("report", new, "--baseline", base, *options, "-o", "report.html")
    page = read_page(cli.home / "report.html")
    about_kernels = re.sub(r"Wall time [^(]*→[^)]*\)", "", page.text)
    changes = {float(text.replace("−", "-")) for text in re.findall(r"([+−][\d.]+)%", about_kernels)} - {0}
    assert changes == ({float(percent[:-1])} - {0} if outcome != "untimed" else set())
    colours = {attributes.get("class") for _, attributes in page.elements} & {"better", "worse"}
    assert colours == ({"worse"} if outcome == "slower" else set())


@pytest.mark.parametrize("more", [[], [("a", 10)]])
def test_a_launch_that_passes_only_now_meets_the_same_launch(cli, more):
    old = write_trace(cli.home / "old", ("a", 10), ("a", 40), ("a", 140), ("a", 10))
    new = write_trace(cli.home / "new", ("a", 13), ("a", 52), ("a", 182), ("a", 13), *more)
    rows = cli.rows("compare", old, new, "--filter", "duration > 51us")
    assert pick(rows, "baseline_ns", "launches", "change_pct") == [("90000", "2", "30")]


def test_warm_up_is_left_out_of_runs_of_any_length(cli):
    old = write_trace(cli.home / "old", ("a", 5000), *[("a", 100)] * 5)
    new = write_trace(cli.home / "new", ("a", 5000), *[("a", 110)] * 50)
    assert pick(cli.rows("compare", old, new, "--filter", "launch > 0"), "change_pct") == [("10",)]


def test_launches_that_cannot_be_matched_get_no_figure(cli):
    old = write_trace(cli.home / "old", ("a", 10), ("a", 2000), ("a", 10), ("a", 10), ("b", 90000))
    new = write_trace(cli.home / "new", ("a", 10), ("a", 10), ("a", 2000), ("b", 90000))
    options = old, new, "--filter", "duration > 1ms"
    assert pick(cli.rows("compare", *options), "outcome", "change_pct")[1] == ("unmatched", "")
    assert "nothing tells which" in cli.error("check", *options, "--max-slowdown", 5)


def test_an_export_remembers_its_filter(cli):
    cli.run("export", GATE / "filtered.base.csv", "--filter", "duration > 1ms", "-o", "long.db")
    assert "duration > 1ms" in cli.run("info", "long.db").stdout
    assert cli.rows("compare", "long.db", GATE / "filtered.new.csv")[0]["change_pct"] == "50"
    assert cli.rows("compare", GATE / "filtered.base.csv", "long.db")[0]["change_pct"] == "0"
    assert "exported with a filter (duration > 1ms)" in cli.run("compare", "long.db", GATE / "filtered.new.csv").stdout
    assert {row["baseline"] for row in cli.rows("sections", GATE / "filtered.new.csv", "--baseline", "long.db")} == {""}


def test_a_slowdown_across_an_exports_threshold_is_no_gain(cli):
    old = write_trace(cli.home / "old", ("a", 10), ("a", 40), ("a", 140))
    new = write_trace(cli.home / "new", ("a", 13), ("a", 52), ("a", 182))
    cli.run("export", old, "--filter", "duration > 51us", "-o", "long.db")
    assert pick(cli.rows("compare", "long.db", new), "outcome") == [("unmatched",)]


def test_an_export_of_some_kernels_gates_only_those(cli):
    old = write_trace(cli.home / "old", ("gemm", 10), ("conv", 10), ("copy", 900))
    new = write_trace(cli.home / "new", ("gemm", 10), ("gemm", 10), ("conv", 10), ("copy", 9000))
    cli.run("export", old, "--kernel", "gemm", "--kernel", "conv", "-o", "some.db")
    assert pick(cli.rows("check", "some.db", new, "--max-slowdown", 5), "kernel") == [("gemm",), ("conv",)]


def test_an_export_of_a_stretch_is_not_compared_with_other_launches(cli):
    trace = write_trace(cli.home / "trace", ("a", 10), ("a", 500), ("a", 500))
    cli.run("export", trace, "--stretch", "..5us", "-o", "start.db")
    assert "..5us" in cli.run("info", "start.db").stdout
    assert pick(cli.rows("compare", "start.db", trace), "outcome", "change_pct") == [("unmatched", "")]


def test_kernels_outside_an_exports_stretch_are_not_new(cli):
    trace = write_trace(cli.home / "trace", ("a", 10), ("b", 500), ("b", 500))
    cli.run("export", trace, "--stretch", "..5us", "-o", "start.db")
    assert pick(cli.rows("check", "start.db", trace, "--max-slowdown", 1), "kernel") == [("a",)]
    for rule in ["--max-total-slowdown", 1], ["--fail-on-added"]:
        assert "which kernels are new" in cli.error("check", "start.db", trace, *rule)
    assert "Wall time" not in cli.run("compare", "start.db", trace).stdout


def test_the_launch_numbers_of_an_excerpt_are_not_those_of_its_run(cli):
    trace = write_trace(cli.home / "trace", ("a", 10), ("b", 20), ("c", 30), ("d", 40))
    cli.run("export", trace, "--filter", "launch >= 1", "-o", "late.db")
    cli.run("export", "late.db", "--launch", 1, "-o", "c.db")
    cli.run("export", trace, "--launch", 1, "-o", "b.db")
    assert pick(cli.rows("compare", "c.db", trace), "kernel", "outcome") == [("c", "unchanged")]
    assert pick(cli.rows("compare", "b.db", "late.db"), "kernel", "outcome") == [("b", "unchanged")]


def test_an_excerpt_beside_its_original_hides_no_regression(cli):
    old = write_trace(cli.home / "old", ("gemm", 900), ("relu", 10))
    (cli.home / "new").mkdir()
    new = write_trace(cli.home / "new/trace.json", ("gemm", 900), ("relu", 50))
    cli.run("export", new, "--kernel", "gemm", "-o", "new/gemm.db")
    assert pick(cli.rows("check", old, "new", "--max-slowdown", 10, status=1), "kernel")[0] == ("relu",)
    assert cli.rows("breakdown", "new")[0]["span_ns"] == cli.rows("breakdown", new)[0]["span_ns"]
