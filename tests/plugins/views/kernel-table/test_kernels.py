import os

import pytest

from ncu_files import Report
from trace_files import event, save_trace
from user_files import write_plugin


@pytest.fixture
def report(tmp_path):
    report = Report()
    for name, duration, read in [("a", 100, 10), ("b", 1000, 7), ("a", 200, 20), ("a", 600, 60), ("c", 100, None)]:
        report.launch(name, duration, {"dram__bytes_read.sum": read} if read else {})
    return report.save(tmp_path / "run.ncu-rep")


def test_statistics_and_added_columns(cli, report):
    b, a, c = cli.rows("kernels", report, "--column", "dram_read_bytes", "--column", "dram_read_bytes / duration_ns")
    assert [a[key] for key in "launches total_ns mean_ns median_ns min_ns max_ns percent".split()] == [
        "3", "900", "300", "200", "100", "600", "45"]
    assert (b["dram_read_bytes"], a["dram_read_bytes"], c["dram_read_bytes"]) == ("7", "30", "")
    assert float(a["dram_read_bytes / duration_ns"]) == pytest.approx(0.1)


@pytest.mark.parametrize("text, launches", [("A", "023"), ("duration > 0.15us", "123"), ("1 <= launch < 3", "12"),
                                            ("dram_read_bytes >= 20 and duration < 1ms", "23")])
def test_filters(cli, report, text, launches):
    assert "".join(row["launch"] for row in cli.rows("launches", report, "--filter", text)) == launches


@pytest.mark.parametrize("text, hint", [
    ("duration >", "at the end: expected a number"), ("duration > 1ms and", "at the end: expected a number"),
    ("(duration > 1", "at the end: expected “)”"), ("durration > 1", "did you mean “duration”"),
    ("unquoted in kernel", "no metric “unquoted”")])
def test_a_half_typed_filter_is_refused_with_a_hint(cli, report, text, hint):
    said = cli.error("kernels", report, "--filter", text)
    assert "--filter: " in said and hint in said


def test_long_names_come_out_whole_and_the_input_stays_as_it_is(cli, tmp_path):
    names = [f"void ns::kernel<{'int, ' * 1500}{last}>(float *)" for last in ("Add", "Mul")]
    folder = tmp_path / "read only"
    folder.mkdir()
    path = Report().launch(names[0], 200).launch(names[1], 100).save(folder / "run.ncu-rep")
    before = path.read_bytes(), path.stat().st_mtime_ns
    folder.chmod(0o555)
    rows = cli.rows("kernels", path)
    assert [row["kernel"] for row in rows] == names
    assert all(last in row["short_name"] and len(row["short_name"]) < 60 for row, last in zip(rows, ("Add", "Mul")))
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before and os.listdir(folder) == ["run.ncu-rep"]


def test_no_column_comes_twice(cli, report):
    asked = [word for name in ("launch", "duration", "stream", "stream") for word in ("--column", name)]
    header = cli.run("launches", report, *asked, "--format", "csv").stdout.splitlines()[0].split(",")
    assert len(header) == len(set(header)) and {"launch", "duration_ns", "stream"} <= set(header)


def test_no_failure_is_null(cli, tmp_path):
    path = Report().launch("k", 100).save(tmp_path / "run.ncu-rep")
    assert cli.rows("query", path, "SELECT count(*) AS n FROM launches WHERE failure IS NULL") == [{"n": "1"}]


def test_a_pack_declares_a_column_for_the_window_and_a_command(cli, report):
    column = {"id": "mine", "title": "Read", "value": "dram__bytes_read.sum", "command": "kernels"}
    plugin = write_plugin(cli.home / "mine", {"columns": [column]})
    assert cli.rows("kernels", report, "--plugins", plugin)[0]["dram__bytes_read.sum"] == "7"
    assert "dram__bytes_read.sum" not in cli.rows("launches", report, "--plugins", plugin)[0]


def test_every_launch_of_a_long_list_has_its_own_columns(cli, tmp_path):
    grids = [[1 + i % 5003, 1 + i % 2, 1] for i in range(17000)]
    events = [event("kernel", "k", 10 * i + 1, 2, {"grid": grid, "block": [32, 1, 1]}) for i, grid in enumerate(grids)]
    rows = cli.rows("launches", save_trace(tmp_path / "trace.json", events), "--column", "grid_blocks")
    assert [(row["grid"], int(row["grid_blocks"])) for row in rows] == [(f"({x}, {y}, 1)", x * y) for x, y, _ in grids]


def test_names_that_are_cut_still_differ(cli, tmp_path):
    names = [f"generated_by_a_library_of_{word}_kernels_that_are_alike_to_their_ends" for word in ("fprop", "bprop")]
    path = save_trace(tmp_path / "t.json", [event("kernel", name, 100 * i, 50 - i, {"device": 0, "stream": 7})
                                            for i, name in enumerate(names)])
    lines = cli.run("kernels", path, env={"COLUMNS": "68"}).stdout.splitlines()
    assert "…" in lines[2] and "fprop" in lines[2] and "bprop" in lines[3]
    lines = cli.run("kernels", path, env={"COLUMNS": "55"}).stdout.splitlines()
    assert lines[2].split()[0] != lines[3].split()[0]


def test_a_mean_of_several_launches_has_a_sum_but_no_extreme(cli):
    table = b"Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),Name\n" \
            b"100.0,400,4,100.0,90.0,50,170,9.0,k\n"
    formulas = ("SUM(duration_ns)", "COUNT(duration_ns)", "COUNT(kernel)", "MAX(duration_ns)")
    for command in "kernels", "launches":
        row, = cli.rows(command, "-", *(f"--column={text}" for text in formulas), stdin=table)
        assert [row[text] for text in formulas] == ["400", "4", "4", ""]
    assert "only the mean" in cli.run("explain", "-", "MAX(duration_ns)", stdin=table).stdout
