"""A trace with the counters of another capture."""

import pytest

from amd_files import write_csv
from ncu_files import Report
from programs import BEFORE, parse_cell, pick
from trace_files import event, save_trace
from user_files import write_plugin

H100 = [{"id": 0, "name": "NVIDIA H100 80GB HBM3", "computeMajor": 9, "computeMinor": 0}]
SCALE = "void (anonymous namespace)::scale<128>(float*)"
SCALE_SYMBOL = "_ZN12_GLOBAL__N_15scaleILi128EEEvPf"


def write_trace(path, *launches, devices=H100):
    return save_trace(path, [event("kernel", name, 1000 * i + 1, duration, {"grid": [grid, 1, 1], "block": [128, 1, 1]},
                                   pid=0) for i, (name, grid, duration) in enumerate(launches)],
                      deviceProperties=devices)


def write_report(path, *launches, counter="dram__bytes.sum"):
    report = Report()
    for symbol, grid, duration, count in launches:
        report.launch("as the vendor spells " + symbol, duration, {counter: float(count)}, grid=(grid, 1, 1), f5=symbol)
    return report.save(path)


@pytest.fixture
def pair(tmp_path):
    trace = write_trace(tmp_path / "run/trace.json", (SCALE, 4, 1), (SCALE, 8, 2), (SCALE, 8, 2), (SCALE, 16, 4),
                        ("fixed", 1, 10), ("fixed", 1, 90), ("fixed", 1, 11), ("other", 1, 30))
    report = write_report(tmp_path / "run/counters.ncu-rep", (SCALE_SYMBOL, 8, 4000, 800), (SCALE_SYMBOL, 4, 2000, 400),
                          ("fixed", 1, 100000, 9000), ("fixed", 1, 12000, 1200))
    return trace, report


def columns(cli, *arguments, names=("duration_ns", "dram_bytes", "1e3 * dram_bytes / duration_ns")):
    return pick(cli.rows("launches", *arguments, *(f"--column={name}" for name in names[1:])), *names)


JOINED = [("1000", "400", "200"), ("2000", "800", "200"), ("2000", "800", "200"), ("4000", "800", "200"),
          ("10000", "1200", "100"), ("90000", "9000", "90"), ("11000", "1200", "100"), ("30000", "", "")]


def test_each_launch_borrows_from_its_like_and_no_rate_mixes_two_runs(cli, pair):
    assert columns(cli, pair[0], "--with", pair[1]) == JOINED
    assert cli.values(pair[0], "--with", pair[1])["dram_bandwidth"] == pytest.approx(2e8)


def test_a_folder_with_both_joins_them_unless_told_otherwise(cli, pair):
    assert columns(cli, pair[0].parent) == JOINED
    assert len(cli.rows("launches", pair[0].parent, "--combine", "history")) == 4


def test_an_export_of_a_join_stays_one(cli, pair, tmp_path):
    cli.run("export", pair[0], "--with", pair[1], "-o", tmp_path / "both.db")
    assert columns(cli, tmp_path / "both.db") == JOINED
    assert "Borrowed from: counters" in cli.run("explain", tmp_path / "both.db", "dram_bytes", "--launch", 0).stdout
    assert "input" in cli.error("export", pair[0], "--with", pair[1], "-o", pair[1])


def test_a_filter_means_the_duration_that_is_shown(cli, pair):
    assert columns(cli, pair[0], "--with", pair[1], "--filter", "dram_bytes < 1000 and duration > 3us") == JOINED[3:4]


def test_a_borrowed_value_is_marked_and_names_its_file(cli, pair):
    line = next(line for line in cli.run("kernels", pair[0], "--with", pair[1], "--column", "dram_bytes")
                .stdout.splitlines() if line.startswith("fixed"))
    assert line.count("†") == 1 and line.endswith("†")
    rows = cli.rows("metrics", pair[0], "--with", pair[1], "--by", "launch", "--launch", 0)
    lenders = {row["metric"]: row["borrowed_from"] for row in rows}
    assert (lenders["dram_bytes"], lenders["duration_ns"], lenders["grid_blocks"]) == ("counters", "", "")


def test_it_says_what_has_counters_and_how_to_get_the_rest(cli, pair):
    said = cli.run("kernels", pair[0], "--with", pair[1]).stderr
    assert "note: " in said and "warning: " not in said
    assert "2 of 3 kernels, with 80% of the time" in said and "regex:other " in said and "same program?" not in said


def test_a_command_tells_the_instances_of_a_template_apart(cli, pair, tmp_path):
    each = "void lib::each<unsigned long, lib::{}::operator()() const::{{lambda(float)#1}}>(int)"
    trace = write_trace(tmp_path / "many.json", (each.format("Gelu"), 1, 90), (each.format("Relu"), 1, 80),
                        ("void tile<float, 4>(int)", 1, 70), ("void tile<double, 8>(int)", 1, 60), ("fixed", 1, 50))
    by_symbol = "--kernel-name-base mangled --kernel-name regex:"
    said = cli.run("kernels", trace, "--with", pair[1]).stderr
    assert by_symbol + "'each.*Gelu|each.*Relu|tile' " in said and "-o part2 " in said
    for kernel, only in [("Relu", by_symbol + "'each.*Relu' "), ("double", by_symbol + "tile "),
                         ("fixed", "--kernel-name fixed ")]:
        assert only in cli.run("lines", trace, "--kernel", kernel, status=(0, 2)).stderr


def test_no_command_replays_a_kernel_that_waits_for_its_peers(cli, pair, tmp_path):
    trace = write_trace(tmp_path / "job.json", ("ncclKernel_AllReduce", 1, 90), ("other", 1, 80), ("fixed", 1, 70))
    assert "regex:other " in cli.run("kernels", trace, "--with", pair[1]).stderr
    said = cli.run("sections", trace, "--kernel", "nccl")
    assert "ncu " not in said.stdout + said.stderr
    assert "--kernel-name other " in cli.run("lines", trace, "--kernel", "other").stderr


def test_a_command_for_a_few_kernels_names_them(cli, tmp_path):
    trace = write_trace(tmp_path / "three.json", ("first", 1, 90), ("second", 1, 80), ("third", 1, 7))
    assert "regex:'first|second' " in cli.run("lines", trace, "--filter", "duration > 10us").stderr
    assert "--kernel-name" not in cli.run("lines", trace).stderr


def test_each_of_several_files_lends_with_its_own_time(cli, pair, tmp_path):
    more = write_report(tmp_path / "more.ncu-rep", ("fixed", 1, 50000, 500), counter="lts__t_bytes.sum")
    rest = write_report(tmp_path / "rest.ncu-rep", ("other", 1, 25000, 5000))
    found = columns(cli, pair[0], "--with", pair[1], "--with", more, "--with", rest,
                    names=("duration_ns", "1e3 * dram_bytes / duration_ns", "1e3 * lts__t_bytes.sum / duration_ns"))
    assert (found[4], found[7]) == (("10000", "100", "10"), ("30000", "200", ""))


def test_what_does_not_fit_is_refused_or_doubted(cli, pair, tmp_path):
    other_gpu = write_trace(tmp_path / "h200.json", ("fixed", 1, 5), devices=[H100[0] | {"name": "NVIDIA H200"}])
    assert "captured on NVIDIA H100, so its counters do not hold for NVIDIA H200" in cli.error(
        "kernels", other_gpu, "--with", pair[1])
    assert "has none of the kernels" in cli.error("kernels", write_trace(tmp_path / "a.json", ("a", 1, 5)),
                                                  "--with", pair[1])
    few = write_trace(tmp_path / "few.json", ("a", 1, 95), ("fixed", 1, 5))
    assert "is it of the same program?" in cli.run("kernels", few, "--with", pair[1]).stderr


def test_two_reports_of_the_same_kernels_beside_a_trace_are_not_joined(cli, pair):
    write_report(pair[0].with_name("after.ncu-rep"), ("fixed", 1, 7000, 9))
    assert "first of its 3 profiles" in cli.run("kernels", pair[0].parent).stderr


def list_cells(rows):
    """Without rows of zeros, since a chart keeps a place for what only other kernels of its profile use."""
    return [parse_cell(cell) for row in rows if row[-1] != "0" for cell in row]


def test_every_view_of_a_joined_launch_is_that_of_its_like(cli, tmp_path):
    like = cli.rows("launches", BEFORE, "--kernel", "saxpy")[0]
    trace = write_trace(tmp_path / "trace.json", (like["kernel"], 1, 7), (like["kernel"], 1, 9),
                        devices=[H100[0] | {"name": "NVIDIA H200"}])
    for command, names in (("roofline", ("work", "level", "intensity", "gflops")), ("memory", ("id", "value")),
                           ("lines", ("line", "instructions", "samples"))):
        alone = pick(cli.rows(command, BEFORE, "--kernel", "saxpy"), *names)
        joined = pick(cli.rows(command, trace, "--with", BEFORE, "--launch", 0), *names)
        assert joined and list_cells(joined) == pytest.approx(list_cells(alone), rel=1e-12), command


def test_gains_are_weighted_by_how_often_a_kernel_really_runs(cli, tmp_path):
    alone = cli.rows("findings", BEFORE, "--kernel", "transpose")[0]
    duration = float(cli.rows("kernels", BEFORE, "--kernel", "transpose")[0]["total_ns"])
    trace = write_trace(tmp_path / "trace.json", *[(alone["kernel"], 1, 50)] * 20,
                        devices=[H100[0] | {"name": "NVIDIA H200"}])
    joined = next(row for row in cli.rows("findings", trace, "--with", BEFORE) if row["kernel"])
    assert joined["finding"] == alone["finding"]
    assert float(joined["gain_ns"]) / 1e6 == pytest.approx(float(alone["gain_ns"]) / duration)


def test_passes_of_counters_are_joined_launch_by_launch(cli, tmp_path):
    for number, counter in enumerate(("FETCH_SIZE", "SQ_WAVES"), 1):
        write_csv(tmp_path / f"pmc_{number}/{number}_counter_collection.csv", [
            {"Dispatch_Id": i, "Agent_Id": 1, "Kernel_Name": "k", "Counter_Name": counter, "Counter_Value": 100 * i,
             "Start_Timestamp": 1000 * i, "End_Timestamp": 1000 * i + 10 * number} for i in (1, 2)])
    assert columns(cli, tmp_path, names=("duration_ns", "FETCH_SIZE / duration_ns", "SQ_WAVES / duration_ns")) == [
        ("10", "10", "5"), ("10", "20", "10")]


def test_kernels_that_are_worked_out_together_keep_their_own_borrowed_times(cli, tmp_path):
    """The costliest is not launched first."""
    trace = write_trace(tmp_path / "trace.json", ("a", 1, 1), ("b", 1, 50), ("a", 1, 1))
    report = write_report(tmp_path / "counters.ncu-rep", ("a", 1, 4000, 800), ("b", 1, 1000, 9000))
    plugin = write_plugin(tmp_path / "plugin", {"metrics": [{"id": "micros", "formula": "duration_ns / 1000"}]})
    formulas = ("1e3 * dram_bytes / duration_ns", "dram_bytes / micros", "SUM(dram_bytes) / SUM(micros)")
    rows = cli.rows("kernels", trace, "--with", report, "--plugins", plugin, *(f"--column={text}" for text in formulas))
    assert pick(rows, "kernel", *formulas) == [("b", "9000", "9000", "9000"), ("a", "200", "200", "200")]


def test_one_common_kernel_does_not_join_two_programs(cli, tmp_path):
    write_trace(tmp_path / "run/trace.json", ("copy", 1, 10), ("mine", 1, 30))
    write_report(tmp_path / "run/other.ncu-rep", *((name, 1, 2000, 400) for name in ("copy", "theirs", "too")))
    assert "first of its 2 profiles" in cli.run("kernels", tmp_path / "run").stderr


def test_a_trace_is_not_joined_to_its_report(cli, pair):
    trace, report = pair
    assert "open the trace" in cli.error("kernels", report, "--with", trace)


def test_namesakes_are_told_apart_by_their_endings(cli, pair):
    trace, report = pair
    said = cli.run("kernels", trace, "--with", report.rename(report.with_name("trace.ncu-rep"))).stderr
    assert "times of trace.json with" in said and "from trace.ncu-rep" in said
