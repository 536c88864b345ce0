"""The files in stored/ never change. A new version of a format adds one, which must mean the same as the others."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from amd_files import workload
from programs import AFTER, pick
from trace_files import write_trace
from user_files import ARRANGEMENTS, PLUGINS, write_document, write_plugin

FROM_THE_FUTURE = json.dumps({"version": 999})


def list_versions(kind):
    return sorted((Path(__file__).parent / "stored").glob(f"{kind}-*"))


def each_version(kind):
    assert list_versions(kind)
    return pytest.mark.parametrize("stored", list_versions(kind), ids=lambda path: path.name)


def assert_all_are_stored(kind, refusal):
    assert len(list_versions(kind)) == int(re.search(r"reads up to (\d+)", refusal)[1])


@each_version("pack")
def test_pack(cli, tmp_path, stored):
    run, plugin = workload(tmp_path / "run"), write_plugin(cli.home / PLUGINS / "mine", stored.read_text())
    rows = cli.rows("sections", run, "--section", "mine", "--terminology", "mine")
    assert (rows[0]["short_name"], rows[0]["label"], rows[-1]["label"]) == ("my xpy", "Hits per bundle", "Sums")
    assert [float(row["value"]) for row in rows] == [75 / 16, 2 * 75, 225, 2, 1]

    (plugin / "pack.json").write_text(FROM_THE_FUTURE)
    assert_all_are_stored("pack", cli.run("kernels", run).stderr)


@each_version("layout")
def test_layout(cli, tmp_path, stored):
    run = workload(tmp_path / "run")
    assert [(row["id"], row["value"]) for row in cli.rows("memory", run, "--layout", stored)] == [
        ("cache", "25"), ("memory>cache", "32")]

    (cli.home / "future.json").write_text(FROM_THE_FUTURE)
    assert_all_are_stored("layout", cli.run("memory", run, "--layout", "future.json").stderr)


@each_version("export")
def test_export(cli, stored):
    with closing(sqlite3.connect(cli.home / "old.db")) as database:
        database.executescript(stored.read_text())
    values = {(row["metric"], row["statistic"]): row["value"] for row in cli.rows("metrics", "old.db")}
    # The four launches have 10, 30, 30 and 30 hits, and 2.1.0 is their sum times 8.
    assert [values[key] for key in (("duration_ns", "Avg"), ("duration_ns", "Max"), ("hits", "Avg"), ("mode", "Avg"),
                                    ("2.1.0", "Avg"), ("2.1.0", "Peak"))] == ["175", "900", "25", "fast", "800", "7"]

    cli.run("export", "old.db", "-o", "new.db")
    assert cli.rows("metrics", "new.db") == cli.rows("metrics", "old.db")
    with closing(sqlite3.connect(cli.home / "new.db")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (len(list_versions("export")),)


def test_a_filtered_export_of_version_1_is_not_compared_with_other_launches(cli):
    fewer = "UPDATE launch_records SET count = 2 WHERE launch = 1;"
    for name, change in (("whole.db", ""), ("shorter.db", fewer),
                         ("part.db", f"{fewer} INSERT INTO facts VALUES ('excerpt', 'Excerpt', '3 of 4');")):
        with closing(sqlite3.connect(cli.home / name)) as database:
            database.executescript(list_versions("export")[0].read_text() + change)
    assert "unmatched" not in cli.run("compare", "shorter.db", "whole.db", "--format", "csv").stdout
    assert "unmatched" in cli.run("compare", "part.db", "whole.db", "--format", "csv").stdout


@pytest.mark.parametrize("stored", list_versions("export")[1:], ids=lambda path: path.name)
def test_what_exports_hold_since_version_2(cli, stored):
    with closing(sqlite3.connect(cli.home / "old.db")) as database:
        database.executescript(stored.read_text())
    assert pick(cli.rows("lines", "old.db"), "file", "line", "hits") == [("step.cu", "12", "10")]
    assert pick(cli.rows("samples", "old.db"), "metric", "value") == [("hits", "4")]
    assert "Use more threads." in cli.run("findings", "old.db", "--vendor-advice").stdout

    cli.run("export", "old.db", "-o", "new.db")
    with closing(sqlite3.connect(cli.home / "old.db")) as old, closing(sqlite3.connect(cli.home / "new.db")) as new:
        for table in "run", "tracks", "launch_tracks", "span_labels", "spans", "samples", "advice_evidence":
            assert new.execute(f"SELECT * FROM {table}").fetchall() == old.execute(f"SELECT * FROM {table}").fetchall()


@each_version("summary")
def test_summary(cli, stored):
    """Of a job of two ranks and two steps, in which rank 1 is late."""
    assert pick(cli.rows("kernels", stored, "--kernel", "gemm"), "launches", "total_ns", "median_ns", "max_ns") == [
        ("4", "1400000", "350000", "600000")]
    assert pick(cli.rows("ranks", stored), "file", "last_to_arrive", "wait_ns") == [
        ("rank1.json", "2", "0"), ("rank0.json", "0", "1000000")]
    assert pick(cli.rows("collectives", stored), "collective", "ranks", "bytes") == [("allreduce", "4", "4000000")] * 4
    assert pick(cli.rows("breakdown", stored, "--by", "step"), "step", "compute_ns")[0] == ("ProfilerStep#0", "100000")
    assert pick(cli.rows("breakdown", stored, "--by", "copy"), "direction", "memory", "bytes") == [
        ("h2d", "pinned", "4096")] * 2

    future = stored.read_bytes()[:8] + (999).to_bytes(4, "little") + stored.read_bytes()[12:]
    assert_all_are_stored("summary", cli.error("kernels", "-", stdin=future))


@each_version("arrangement")
def test_arrangement(open_window, cli, stored):
    write_document(cli.home / ARRANGEMENTS / "a.json", stored.read_text())
    write_document(cli.home / ARRANGEMENTS / "b.json", FROM_THE_FUTURE)
    window = open_window(AFTER, "--arrangement", "a")
    chart = window.find("image", "Memory chart")
    assert [tab.name for tab in window.find_all("page tab")] == ["Kernels", "Profile", "Findings", "Memory", "Metrics"]
    assert window.box(window.view("Kernels"))[2] == pytest.approx(0.4 * 1400, abs=5)
    window.wait(lambda: "DRAM" in chart.description, "the chart")

    window.key("alt+8")
    assert_all_are_stored("arrangement", window.wait_for_text("from a later Ridgeline"))


@each_version("history")
def test_history(cli, tmp_path, stored):
    folder = tmp_path / "saved"
    folder.mkdir()
    for name, kernel, duration in ("a", "tiled", 10), ("b", "naive", 40), ("c", "naive", 90):
        cli.run("export", write_trace(tmp_path / f"{name}.json", (kernel, duration), ("other", 5)),
                "-o", folder / f"{name}.db")
    (folder / "history.json").write_text(stored.read_text())
    rows = [row for row in cli.rows("history", folder) if row["kernel"] in ("naive", "tiled")]
    assert pick(rows, "file", "kernel", "note", "change_pct", "pairing") == [
        ("plain", "naive", "as it came", "", ""), ("tiled", "tiled", "", "-75", "sure")]

    (folder / "history.json").write_text(json.dumps(json.loads(stored.read_text()) | {"version": 999}))
    assert_all_are_stored("history", cli.error("history", folder))
