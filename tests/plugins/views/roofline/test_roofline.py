"""The commands, on constructed profiles. The first five tests are faults that other tools' rooflines have had."""

import json
import xml.etree.ElementTree as ElementTree

import pytest

from amd_files import COUNTERS, SYSINFO, dispatch, workload, write_csv, write_database
from ncu_files import Report
from programs import AFTER, BEFORE, CAPTURES
from user_files import PLUGINS, write_document, write_plugin

CLOCK = {"sm__cycles_elapsed.avg.per_second": 1e9, "dram__cycles_elapsed.avg.per_second": 1e9}
# 1,000 GFLOP/s of FP32, and 100 GB/s.
PEAKS = CLOCK | {"sm__sass_thread_inst_executed_op_ffma_pred_on.sum.peak_sustained": 500.0,
                 "dram__bytes.sum.peak_sustained": 100.0}


def work(fp32=0, fp16=0, dram=1000):
    """FLOP and bytes. In a launch of 1000 ns, 1000 of them are 1 G each second."""
    counts = {f"{kind}{op}": 0.0 for kind in "dfh" for op in ("add", "mul", "fma")}
    counts |= {"ffma": fp32 / 2, "hfma": fp16 / 4}
    return ({f"smsp__sass_thread_inst_executed_op_{op}_pred_on.sum": count for op, count in counts.items()}
            | {"dram__bytes_read.sum": float(dram), "dram__bytes_write.sum": 0.0}
            | {"sm__inst_executed_pipe_tensor.sum": 0.0})


def report(path, *launches, peaks=PEAKS):
    """A launch is a name, a duration and metrics."""
    result = Report()
    for name, duration, metrics in launches:
        result.launch(f"{name}()", duration, peaks | metrics)
    return result.save(path)


def points(cli, *arguments):
    return {(row["short_name"], row["work"], row["level"]): row for row in cli.rows("roofline", *arguments)}


def numbers(row, *columns):
    return pytest.approx([float(row[column]) for column in columns])


def ceilings(cli, *arguments):
    """In GFLOP/s or GB/s."""
    rows = cli.rows("ceilings", *arguments)
    return {row["roof"]: (pytest.approx(float(row["peak"]) / 1e9), row["source"]) for row in rows}


def notes(cli, *arguments):
    return " ".join(cli.run("roofline", *arguments).stdout.split())


def test_mi300x_peaks_cover_all_dies_and_dense_fp16(cli, tmp_path):
    counters = COUNTERS | {"GRBM_GUI_ACTIVE": 8 * 2100}
    path = workload(tmp_path / "w", {"pmc_perf.csv": [dispatch(0, **counters)]}, cu_per_gpu=304, num_xcd=8,
                    max_sclk=2100, max_mclk=1300, num_hbm_channels=128, total_l2_chan=128)
    roofs = ceilings(cli, path)
    assert roofs["dram"] == (1.3 * 32 * 128, "attributes")
    assert roofs["l2"] == (2.1 * 128 * 128, "attributes")
    assert roofs["matrix_fp16"] == (2.1 * 304 * 2048, "attributes")


def test_filters_change_no_number_and_work_not_done_has_no_point(cli, tmp_path):
    slow_clock = {"dram__cycles_elapsed.avg.per_second": 0.5e9}
    path = report(tmp_path / "r", ("single", 1000, work(fp32=80000, dram=40000)),
                  ("half", 3000, work(fp16=6000) | slow_clock))
    whole = points(cli, path)
    assert set(whole) == {("single", "all", "dram"), ("single", "fp32", "dram"), ("half", "all", "dram"),
                          ("half", "fp16", "dram")}
    for options in (["--kernel", "single"], ["--launch", 0], ["--filter", "duration < 2us"], ["--hide", "half"],
                    ["--compute-peak", "fp32", "--kernel-bandwidth", "dram"]):
        part = points(cli, path, *options)
        assert part and all(row == whole[key] and key[0] == "single" for key, row in part.items()), options


def test_a_single_launch_has_its_point_however_far_right(cli, tmp_path):
    row = points(cli, report(tmp_path / "r", ("k", 1000, work(fp32=500000, dram=5))))["k", "all", "dram"]
    assert numbers(row, "intensity", "gflops", "peak_gflops", "peak_gbs", "roof_pct") == [100000, 500, 1000, 100, 50]
    assert (row["roof"], row["compute_source"], row["bandwidth_source"]) == ("fp32", "clocks", "clocks")


def test_an_integer_kernel_has_a_point_or_a_reason(cli, tmp_path):
    tensor = "sm__ops_path_tensor_src_int8_sparsity_off.sum"
    busy = {"sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed": 50.0}
    counted = report(tmp_path / "a", ("gemm", 1000, work() | {tensor: 2e6, f"{tensor}.peak_sustained": 8000.0}))
    row = points(cli, counted)["gemm", "matrix_int", "dram"]
    assert (numbers(row, "intensity", "gflops", "roof_pct"), row["roof"]) == ([2000, 2000, 25], "matrix_int8")

    said = notes(cli, report(tmp_path / "b", ("gemm", 1000, work() | busy)))
    assert "No point for 1 of 1 kernel: counters not collected (gemm)" in said
    assert "ncu --set roofline" in said


def test_gfx950_copy_has_its_true_size_and_doubtful_values_say_so(cli, tmp_path):
    # 1000 lines of 128 bytes are read, of which TCC_BUBBLE sees none, and written in halves.
    copy = COUNTERS | {"TCC_EA0_RDREQ_sum": 1000, "TCC_EA0_RDREQ_32B_sum": 0, "TCC_BUBBLE_sum": 0,
                       "TCC_EA0_WRREQ_sum": 2000, "TCC_EA0_WRREQ_64B_sum": 2000}
    sized = copy | {"TCC_EA0_RDREQ_128B_sum": 1000}
    path = workload(tmp_path / "a", {"pmc_perf.csv": [dispatch(0, **sized)]}, gpu_arch="gfx950")
    flops = 64 * (1 + 2 + 2 * 3 + 4) + 2 * 512
    assert numbers(points(cli, path)["saxpy", "all", "dram"], "intensity") == [flops / 256000]

    path = workload(tmp_path / "b", {"pmc_perf.csv": [dispatch(0, **copy)]}, gpu_arch="gfx950")
    assert "as little as half their size" in cli.run("roofline", path).stderr


@pytest.mark.parametrize("version, doubts_dram", [("3.4.0", True), ("3.5.0", False)])
def test_stored_gfx950_points_of_an_affected_version_are_flagged(cli, tmp_path, version, doubts_dram):
    path = write_database(tmp_path / "a.db", "compute_", {
        "workload": [{"workload_id": 1, "name": "run", "sub_name": "MI350", "roofline_bench_extdata": "{}",
                      "sys_info_extdata": json.dumps(SYSINFO | {"gpu_arch": "gfx950"})}],
        "metadata": [{"compute_version": version, "schema_version": "1.3.0"}],
        "kernel": [{"kernel_uuid": 1, "workload_id": 1, "kernel_name": "k"}],
        "dispatch": [{"kernel_uuid": 1, "dispatch_id": 0, "gpu_id": 0, "start_timestamp": 1, "end_timestamp": 101}],
        "metric_definition": [{"metric_uuid": 1, "workload_id": 1, "metric_id": "2.1.7", "name": "Hit Rate",
                               "table_name": "L2", "sub_table_name": "L2", "unit": "Pct", "description": None}],
        "kernel_metric_value": [{"value_uuid": 1, "metric_uuid": 1, "kernel_uuid": 1, "value_name": "Avg", "value": 4}],
        "kernel_roofline_data": [{"kernel_uuid": 1, "total_flops": 8.0, "hbm_cache_data": 2.0, "l2_cache_data": 0.5,
                                  "l1_cache_data": 0.25}],
    })
    assert numbers(points(cli, path)["k", "all", "dram"], "intensity", "gflops") == [2, 8]
    said = notes(cli, path)
    assert ("reads from memory at half their size" in said) == doubts_dram
    assert "the points of the caches are in doubt" in said and "Collect" not in said


def test_a_kernels_point_is_the_ratio_of_its_sums(cli, tmp_path):
    path = report(tmp_path / "r", ("k", 1000, work(fp32=100000, dram=10000)), ("k", 3000, work(fp32=20000, dram=50000)))
    row = points(cli, path)["k", "all", "dram"]
    assert (numbers(row, "intensity", "gflops", "roof_pct"), row["roof"]) == ([2, 30, 15], "dram")
    launches = [row for row in cli.rows("roofline", path, "--by", "launch") if row["work"] == "all"]
    assert [numbers(row, "launch", "intensity") for row in launches] == [[0, 10], [1, 0.4]]


def test_dense_work_is_under_the_dense_peak(cli, tmp_path):
    tensor = "sm__ops_path_tensor_src_bf16_dst_fp32.sum"
    path = report(tmp_path / "r", ("k", 1000, work() | {tensor: 3e6, f"{tensor}.peak_sustained": 8000.0}))
    assert numbers(points(cli, path)["k", "all", "dram"], "peak_gflops", "roof_pct") == [4000, 75]


def test_a_point_above_its_roof_is_flagged(cli, tmp_path):
    path = report(tmp_path / "r", ("over", 1000, work(fp32=2, dram=150000)), ("at", 1000, work(fp32=2, dram=101000)))
    rows = points(cli, path)
    assert (rows["over", "all", "dram"]["above_roof"], rows["at", "all", "dram"]["above_roof"]) == ("1", "0")
    assert "Above the roof, at up to 150% of it: 1 kernel (over). The roof is too low" in notes(cli, path)


def test_kernels_without_a_point_are_counted(cli, tmp_path):
    path = report(tmp_path / "r", ("good", 4000, work(fp32=2)), ("copy", 3000, work()),
                  ("cached", 2000, work(fp32=2, dram=0)), ("bare", 1000, {}))
    assert ("No point for 3 of 4 kernels: 1 with no floating-point work (copy); 1 with no memory traffic (cached); "
            "1 with counters not collected (bare).") in notes(cli, path)
    assert "Collect the counters with: ncu" in notes(cli, CAPTURES / "duration-only.ncu-repz")


def test_sources_in_order_and_own_peaks_are_kept(cli, tmp_path):
    name = {"device__attribute_display_name": "NVIDIA A100-SXM4-40GB"}
    bare = report(tmp_path / "a", ("k", 1000, work(fp32=2)), peaks=name)
    assert ceilings(cli, bare)["dram"] == (1555, "datasheet")
    clocked = report(tmp_path / "b", ("k", 1000, work(fp32=2)), peaks=PEAKS | name)
    assert ceilings(cli, clocked)["dram"] == (100, "clocks")

    cli.run("ceilings", bare, "--set", "dram=80")
    assert ceilings(cli, clocked)["dram"] == (80, "own")
    assert ceilings(cli, report(tmp_path / "c", ("k", 1000, work(fp32=2))))["dram"] == (100, "clocks")
    assert "not a positive number" in cli.error("ceilings", bare, "--set", "dram=-1")
    assert "of GFLOP/s or GB/s" in cli.error("ceilings", bare, "--set", "dram=80000000000")
    cli.run("ceilings", bare, "--set", "dram=")
    assert ceilings(cli, clocked)["dram"] == (100, "clocks")

    path = workload(tmp_path / "w")
    write_csv(path / "roofline.csv", [{"device": 0, "HBMBw": 250}])
    assert ceilings(cli, path)["dram"] == (250, "measured")


def test_own_peaks_of_a_newer_release_are_left_alone(cli, tmp_path):
    path = report(tmp_path / "r", ("k", 1000, work(fp32=2)))
    stored = write_document(cli.home / PLUGINS / "own-ceilings/pack.json", {"version": 2})
    assert "pack.json" in cli.error("ceilings", path, "--set", "dram=80")
    assert stored.read_text() == '{"version": 2}'
    assert "Your own ceilings are not used" in notes(cli, path)


def test_pictures_and_their_options(cli, tmp_path):
    def draw(name, *options):
        cli.run("chart", "roofline", AFTER, "--baseline", BEFORE, "-o", tmp_path / name, *options)
        return (tmp_path / name).read_bytes()

    root = ElementTree.fromstring(draw("a.svg"))
    assert root.tag.endswith("svg") and not [node for node in root.iter() if node.tag.endswith("image")]
    assert draw("a.pdf").startswith(b"%PDF")
    choices = ([], ["--mode", "density"], ["--compute-peak", "fp32"], ["--bandwidth-peak", "l2"], ["--legend", "none"])
    assert len({draw("a.png", "--size", "500x300", *options) for options in choices}) == len(choices)
    assert "l7" in cli.error("chart", "roofline", AFTER, "-o", tmp_path / "b.png", "--bandwidth-peak", "l7")


def share_of_roof(cli, command, *arguments):
    rows = cli.rows(command, *arguments, "--column", "roof_pct")
    return [(row["short_name"], row["roof_pct"] and pytest.approx(float(row["roof_pct"]))) for row in rows]


def test_share_of_the_roof_is_a_column_and_a_filter(cli, tmp_path):
    path = report(tmp_path / "r", ("k", 1000, work(fp32=100000, dram=10000)), ("k", 3000, work(fp32=20000, dram=50000)),
                  ("dense", 2000, work(fp32=1600000)), ("copy", 1000, work()))
    assert share_of_roof(cli, "kernels", path) == [("k", 15), ("dense", 80), ("copy", "")]
    assert share_of_roof(cli, "launches", path) == [("k", 10), ("k", 50 / 3), ("dense", 80), ("copy", "")]
    assert share_of_roof(cli, "kernels", path, "--filter", "roof_pct < 12") == [("k", 10)]
    assert "no floating-point work" in cli.run("explain", path, "roof_pct", "--kernel", "copy").stdout

    cli.run("ceilings", path, "--set", "dram=50")
    assert share_of_roof(cli, "kernels", path)[0] == ("k", 30)
    cli.run("export", path, "-o", tmp_path / "r.db")
    cli.run("ceilings", path, "--set", "dram=")
    assert share_of_roof(cli, "kernels", tmp_path / "r.db")[0] == ("k", 15)


def test_share_of_the_roof_is_that_of_the_nearest_point(cli):
    nearest = {}
    for (name, kind, level), row in points(cli, BEFORE).items():
        if kind == "all":
            nearest[name] = max(nearest.get(name, 0), float(row["roof_pct"]))
    assert len(nearest) > 3
    assert {name: share for name, share in share_of_roof(cli, "kernels", BEFORE) if name in nearest} == nearest


def test_an_input_defined_by_the_share_of_the_roof_is_missing(cli, tmp_path):
    write_plugin(cli.home / PLUGINS / "mine", {"priority": 100, "roofline": [{"id": "dram", "count": "roof_pct"}]})
    assert share_of_roof(cli, "kernels", report(tmp_path / "r", ("k", 1000, work(fp32=2)))) == [("k", "")]


def test_the_share_of_the_roof_costs_nothing_until_it_is_asked_for(cli):
    def loads_the_plugin(*options):
        return "libroofline.so" in cli.run("kernels", BEFORE, *options, env={"LD_DEBUG": "files"}).stderr

    assert not loads_the_plugin()
    assert loads_the_plugin("--column", "roof_pct")


def test_findings_judge_by_the_roofs_without_a_library_that_draws(cli):
    loaded = cli.run("findings", BEFORE, env={"LD_DEBUG": "files"}).stderr
    assert "libroofline.so" in loaded and "libcairo" not in loaded


def test_no_command_is_offered_where_the_hardware_lacks_the_counters(cli, tmp_path):
    def advice(arch):
        folder = workload(tmp_path / arch, {"pmc_perf.csv": [dispatch(0, SQ_WAVES=4)]}, gpu_arch=arch)
        done = cli.run("roofline", folder)
        return done.stdout + done.stderr

    assert "--roof-only" in advice("gfx90a")
    text = advice("gfx908")
    assert "cannot count" in text and "rocprof-compute" not in text


def test_own_peaks_of_an_unnamed_device_come_with_a_warning(cli, tmp_path):
    trace = write_csv(tmp_path / "k_kernel_trace.csv", [dispatch(0)])
    assert "every profile that names none" in cli.run("ceilings", trace, "--set", "dram=80").stderr
    assert cli.run("ceilings", workload(tmp_path / "named"), "--set", "dram=80").stderr == ""


def test_uncounted_precisions_are_not_zero(cli, tmp_path):
    def doubles(count):
        kept = {name: value for name, value in work().items() if "_op_f" not in name and "_op_h" not in name}
        return kept | {"smsp__sass_thread_inst_executed_op_dadd_pred_on.sum": count}

    path = report(tmp_path / "r", ("single", 2000, doubles(0.0)), ("mixed", 1000, doubles(8.0)))
    assert [row["flops"] for row in cli.rows("kernels", path, "--column", "flops")] == ["", "8"]
    said = notes(cli, path)
    assert "counters not collected (single)" in said and "(mixed): not every precision was counted" in said


def test_tensor_instructions_without_their_work_are_noted(cli, tmp_path):
    path = report(tmp_path / "r", ("gemm", 1000, work(fp32=2) | {"sm__inst_executed_pipe_tensor.sum": 5.0}))
    assert "their work was not counted" in notes(cli, path)


@pytest.mark.parametrize("lost", ["dram__", "smsp__"])
def test_a_kernels_point_is_of_the_launches_that_have_work_and_traffic(cli, tmp_path, lost):
    partial = {name: value for name, value in work(fp32=9000, dram=50000).items() if not name.startswith(lost)}
    path = report(tmp_path / "r", ("k", 1000, work(fp32=2000)), ("k", 1000, partial))
    assert numbers(points(cli, path)["k", "all", "dram"], "intensity", "gflops") == [2, 2]


def test_a_level_that_only_some_launches_count_has_their_intensity(cli, tmp_path):
    without_dram = {name: value for name, value in work(fp32=9000).items() if not name.startswith("dram__")}
    l2 = {"lts__lts2xbar_cycles_active.sum": 100.0}
    path = report(tmp_path / "r", ("k", 1000, work(fp32=2000) | l2), ("k", 1000, without_dram | l2))
    assert numbers(points(cli, path)["k", "all", "dram"], "intensity", "gflops") == [2, 5.5]
