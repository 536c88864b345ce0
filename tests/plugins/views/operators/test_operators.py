"""Which operator a launch counts for, and the groupings, roofline and comparison that follow."""

import pytest
from ncu_files import Report
from operator_files import Program, write_training
from programs import BEFORE, SAMPLES, pick
from trace_files import event, save_trace
from user_files import write_plugin

EARLY = "(called before the capture)"
PRODUCT = "aten::mm 4096×2048, 2048×2048 bf16"


@pytest.fixture(name="trace")
def fixture_trace(tmp_path):
    return write_training(tmp_path / "trace.json")


def test_a_product_has_the_kernels_of_the_operators_within_it(cli, trace):
    rows = cli.rows("operators", trace)
    assert pick(rows, "operator", "calls", "launches", "gpu_ns") == [
        ("aten::mm", "2", "4", "200000"), ("aten::relu", "2", "2", "40000"), (EARLY, "", "1", "30000"),
        ("mylib::gate", "2", "2", "10000")]
    assert float(rows[0]["flops_per_s"]) == pytest.approx(2**35 / 100e-6)
    assert float(rows[0]["step_pct"]) == pytest.approx(100 * 200 / 250)
    assert rows[2]["step_pct"] == ""
    assert float(rows[0]["roof_pct"]) == pytest.approx(100 * 2**35 / 100e-6 / 989.5e12)
    assert float(rows[1]["roof_pct"]) == pytest.approx(100 * 2**25 / 20e-6 / 3.35e12)
    assert pick(rows, "flops", "bytes", "roof_pct")[3] == ("", "", "")
    assert "modelled from shapes, not measured" in cli.run("operators", trace).stdout


def test_a_product_around_another_does_not_count(cli, tmp_path):
    program = Program()
    with program.operator("aten::mm", [[8, 8]] * 2, "float"):
        program.run("aten::copy_", [[8, 8]] * 2, 2, "cast")
        program.run("aten::mm", [[8, 8]] * 2, 5)
    with program.operator("aten::mm", [[8, 8]] * 2):
        pass
    program.launch("direct", 1)
    assert pick(cli.rows("operators", program.save(tmp_path / "trace.json")), "operator", "calls", "gpu_ns") == [
        ("aten::mm", "1", "5000"), ("aten::copy_", "1", "2000"), ("(outside any operator)", "", "1000")]


def test_other_work_on_the_same_shapes_is_another_row(cli, tmp_path):
    program = Program()
    for causal, duration in (("True", 3), ("False", 2), ("False", 2)):
        program.run("aten::_scaled_dot_product_flash_attention", [[1, 1, 8, 4]] * 3, duration,
                    arguments=["", "", "", "0.", causal])
    assert pick(cli.rows("operators", program.save(tmp_path / "trace.json")), "inputs", "flops_per_call") == [
        ("1×1×8×4 (3×) bf16 (0., False)", "1024"), ("1×1×8×4 (3×) bf16 (0., True)", "512")]


@pytest.mark.parametrize("by, expected", [
    ("kind", [("matrix", 200), ("element-wise", 40), ("other", 40)]),
    ("step", [(EARLY, 30), ("ProfilerStep#1", 125), ("ProfilerStep#2", 125)]),
    ("range", [("forward", 240), ("forward / mlp", 200), (EARLY, 30), ("(outside any range)", 10)]),
])
def test_groupings(cli, trace, by, expected):
    rows = [(row[by], float(row["gpu_ns"]) / 1000) for row in cli.rows("operators", trace, "--by", by)]
    assert (sorted(rows) == sorted(expected)) if by == "kind" else (rows == expected)


def test_a_profile_without_operators_has_only_kinds(cli):
    assert "it names no operators" in cli.run("operators", BEFORE).stderr
    assert "matrix" in [row["kind"] for row in cli.rows("operators", BEFORE, "--by", "kind")]


def test_groupings_of_kernels_combine(cli, trace):
    assert pick(cli.rows("kernels", trace, "--by", "step", "--by", "kind"), "step", "kind", "total_ns")[:3] == [
        ("ProfilerStep#1", "matrix", "100000"), ("ProfilerStep#2", "matrix", "100000"), (EARLY, "other", "30000")]
    assert pick(cli.rows("kernels", trace, "--by", "shapes", "--by", "kernel"), "shapes", "kernel", "launches")[0] == \
        (PRODUCT, "gemm", "2")
    assert pick(cli.rows("kernels", trace, "--by", "launch"), "launch", "short_name")[0] == ("2", "gemm")
    assert "have no “step”" in cli.error("kernels", BEFORE, "--by", "step")


def test_filters_can_index_shapes(cli, trace):
    rows = cli.rows("kernels", trace, "--filter", "input_shapes[1][-1] == 16")
    assert pick(rows, "kernel") == [("gate",)]


def test_points_are_modelled_and_never_measured(cli, trace, tmp_path):
    rows = cli.rows("roofline", trace)
    assert set(pick(rows, "operator", "level")) == {(PRODUCT, "modelled")}
    [row] = [row for row in rows if row["work"] == "matrix_bf16"]
    assert float(row["intensity"]) == pytest.approx(2**35 / (2 * 5 * 2**22))
    assert (float(row["gflops"]), row["peak_gflops"]) == (pytest.approx(2**35 / 100e3), "989500")
    assert "No point for 3 of 4 operators" in cli.run("roofline", trace).stdout

    row = cli.rows("kernels", trace, "--column", "roof_pct", "--column", "modelled_roof_pct", "--column", "flops")[0]
    assert (row["roof_pct"], row["flops"]) == ("", "")
    assert float(row["modelled_roof_pct"]) == pytest.approx(100 * 2**35 / 100e-6 / 989.5e12)
    cli.run("report", trace, "-o", tmp_path / "report.html")
    assert "modelled dot for each operator" in (tmp_path / "report.html").read_text()


def test_a_joined_trace_has_measured_points_and_on_request_modelled_ones(cli, trace, tmp_path):
    report = Report()
    counts = {f"smsp__sass_thread_inst_executed_op_{name}_pred_on.sum": 1e6 for name in ("fadd", "fmul", "ffma")}
    report.launch("clamp", 20000, counts | {"dram__bytes.sum": 8e6})
    joined = (trace, "--with", report.save(tmp_path / "counters.ncu-rep"))
    assert set(pick(cli.rows("roofline", *joined), "kernel", "level", "intensity")) == {("clamp", "dram", "0.5")}
    assert cli.rows("roofline", *joined, "--by", "operator") == cli.rows("roofline", trace)
    assert "modelled" in cli.run("chart", "roofline", *joined, "--mode", "operators", "-o", tmp_path / "a.svg").stderr


def test_traces_pair_by_operator_and_shapes(cli, trace, tmp_path):
    other = write_training(tmp_path / "other.json", "Cijk", 150)
    row = cli.rows("compare", trace, other, "--by", "shapes")[0]
    assert (row["kernel"], row["baseline_ns"], row["current_ns"]) == (PRODUCT, "200000", "300000")


def test_an_export_has_modelled_work_only_if_it_is_whole(cli, trace, tmp_path):
    cli.run("export", trace, "-o", tmp_path / "all.sqlite")
    assert cli.rows("operators", tmp_path / "all.sqlite") == cli.rows("operators", trace)
    cli.run("export", trace, "--kernel", "gemm", "-o", tmp_path / "some.sqlite")
    assert pick(cli.rows("operators", tmp_path / "some.sqlite"), "operator", "flops_per_s") == [("aten::mm", "")]
    assert "whose work can be modelled" in cli.error("roofline", tmp_path / "some.sqlite", "--by", "operator")


def test_a_summary_has_the_same_share_of_the_run(cli, tmp_path):
    trace = SAMPLES / "transformer.pt.trace.json.gz"
    cli.run("export", trace, "--summary", "-o", tmp_path / "summary")
    ours, theirs = ([float(row["step_pct"]) for row in cli.rows("operators", path, "--by", "kind")]
                    for path in (tmp_path / "summary", trace))
    assert len(ours) == 6 and ours == pytest.approx(theirs)


def test_launches_without_a_time_have_none_in_total(cli, tmp_path):
    trace = save_trace(tmp_path / "trace.json", [event("kernel", "gemm", 5, None), event("kernel", "relu", 9, 2)])
    assert [row["gpu_ns"] for row in cli.rows("operators", trace, "--by", "kind")] == ["2000", ""]


def test_a_pack_may_define_shapes_by_the_operator_that_follows_from_them(cli, trace, tmp_path):
    plugin = write_plugin(tmp_path / "plugin", {"metrics": [{"id": "input_shapes", "formula": "owning_operator"}]})
    assert cli.rows("operators", trace, "--plugins", plugin)[0]["operator"] == "aten::mm"


def test_a_comparison_by_operator_names_the_launches_from_before_the_capture(cli, trace):
    assert EARLY in cli.run("compare", trace, trace, "--by", "operator").stdout


def test_a_narrow_terminal_keeps_the_share_of_the_roof(cli):
    assert "% of roof" in cli.run("operators", SAMPLES / "transformer.pt.trace.json.gz", env={"COLUMNS": "70"}).stdout


def test_a_model_that_cannot_be_true_or_gives_nothing_is_pointed_out(cli, trace):
    model = {"id": "mine", "pattern": "^mylib::gate$", "kind": "element-wise", "bytes": "1e12"}
    plugin = write_plugin(cli.home / "mine", {"operators": [model]})
    assert "above its roof" not in cli.run("operators", trace).stdout
    assert "above its roof" in cli.run("operators", trace, "--plugins", plugin).stdout
    assert "no value" not in cli.run("plugin", "check", plugin, trace).stdout
    write_plugin(plugin, {"operators": [model | {"bytes": "input_bytes[9]"}]})
    assert "no value for any call of mylib::gate" in cli.run("plugin", "check", plugin, trace).stdout


def test_an_excerpt_knows_no_share_of_the_step(cli, trace):
    cli.run("export", trace, "--filter", "'relu' in operator", "-o", "relu.db")
    assert pick(cli.rows("operators", "relu.db"), "operator", "step_pct", "modelled_pct") == [("aten::relu", "", "")]


def test_a_launch_that_crosses_a_stretch_gives_it_only_its_share(cli, tmp_path):
    trace = save_trace(tmp_path / "t.json", [event("kernel", "long", 100, 1000, {"stream": 7})])
    assert pick(cli.rows("operators", trace, "--by", "kind", "--stretch", "100us..300us"), "step_pct") == [("100",)]


def test_no_arrow_leads_from_a_model_to_a_count(cli):
    trace, report = SAMPLES / "transformer.pt.trace.json.gz", SAMPLES / "transformer.ncu-repz"
    chart = "chart", "roofline", trace, "-o", "roofline.png", "--baseline", trace
    assert "only one of the runs" not in cli.run(*chart).stderr
    assert "only one of the runs" in cli.run(*chart, "--with", report).stderr
