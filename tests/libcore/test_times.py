"""Times that cannot be true, and what ties a launch to its ranges, in whichever format."""

import pytest

from programs import pick
from trace_files import encode_trace, event

NOW = 5_000_000


def kernel(start, duration, correlation, name="k"):
    return event("kernel", name, start, duration, {"correlation": correlation, "stream": 7}, pid=0)


def call(start, correlation, name="cudaLaunchKernel", tid=1):
    return event("cuda_runtime", name, start, 4, {"correlation": correlation}, tid=tid)


def said(cli, events):
    return cli.run("kernels", "-", stdin=encode_trace(events)).stderr


@pytest.mark.parametrize("duration", [0, NOW + 900])
def test_launches_stamped_zero_have_no_time(cli, duration):
    events = [kernel(NOW, 100, 1), kernel(NOW + 200, 100, 2), kernel(0, duration, 3)]
    assert pick(cli.rows("kernels", "-", stdin=encode_trace(events)), "launches", "mean_ns", "min_ns", "max_ns") == [
        ("3", "100000", "100000", "100000")]
    assert "1 launch is stamped 0" in said(cli, events)


def test_a_clock_may_begin_at_zero(cli):
    assert said(cli, [kernel(0, 5, 1), kernel(10, 5, 2)]) == ""


def test_a_launch_that_outlasts_later_ones_is_flagged_and_not_repaired(cli):
    later = [kernel(NOW + 100 * i, 50, i + 1) for i in range(1, 6)]
    data = encode_trace([kernel(NOW, 1_600_000, 1), *later])
    assert "(number 0) lasts past" in cli.run("kernels", "-", stdin=data).stderr
    assert cli.rows("kernels", "-", stdin=data)[0]["max_ns"] == "1600000000"
    assert cli.rows("kernels", "-", "--filter", "not suspect_time", stdin=data)[0]["max_ns"] == "50000"
    assert said(cli, [kernel(NOW, 160, 1), *later]) == ""
    assert said(cli, [kernel(NOW + 100 * i, 50 if i else 900, 1) for i in range(6)]) == ""


def test_calls_whose_kernels_are_lost(cli):
    calls = [call(NOW + 200 * i, i + 1) for i in range(10)]
    kernels = [kernel(NOW + 200 * i + 10, 100, i + 1) for i in range(10)]
    assert "6 of 10 launching calls have no kernel" in said(cli, calls + kernels[:4])
    assert "1 of 10 launching calls has no kernel" in said(cli, calls + kernels[:4] + kernels[5:])
    assert said(cli, calls + kernels) == ""


def test_calls_that_a_graph_records_or_that_are_still_queued_lose_nothing(cli):
    assert said(cli, [call(10, 1, "cudaStreamBeginCapture"), call(20, 2), call(30, 3, "cudaStreamEndCapture"),
                      call(40, 4), kernel(50, 9000, 4), call(5000, 5)]) == ""


@pytest.mark.parametrize("own, path", [([], "ProfilerStep#2 / backward"),
                                       (["all_reduce"], "ProfilerStep#2 / backward / all_reduce")])
def test_a_kernel_belongs_to_its_step_whatever_its_thread_has_open(cli, own, path):
    events = [event("user_annotation", "ProfilerStep#2", 10, 100), event("user_annotation", "backward", 40, 50),
              event("user_annotation", "load", 5, 200, tid=3), call(50, 1, tid=2), kernel(300, 5, 1),
              *(event("user_annotation", name, 49, 9, tid=2) for name in own)]
    assert pick(cli.rows("launches", "-", "--column", "step", stdin=encode_trace(events)), "range", "step") == [
        (path, "ProfilerStep#2")]


@pytest.mark.parametrize("depth, width, n_kept", [(64, 2, 64), (65, 2, 64), (5, 1100, 4)])
def test_a_long_path_of_ranges_keeps_its_innermost(cli, depth, width, n_kept):
    names = [str(level).zfill(width) for level in range(depth)]
    events = [*(event("user_annotation", name, 1 + level, 500 - 2 * level) for level, name in enumerate(names)),
              call(200, 1), kernel(600, 5, 1)]
    [launch] = cli.rows("launches", "-", stdin=encode_trace(events))
    assert launch["range"].split(" / ") == ["…"] * (n_kept < depth) + names[-n_kept:]


def test_starts_keep_all_their_bits_in_formulas(cli):
    first = 1700000000000000001
    data = encode_trace([kernel("A", 1, 1), kernel("B", 1, 2)]).replace(
        b'"A"', b"1700000000000000.001").replace(b'"B"', b"1700000000000000.004")
    rows = cli.rows("launches", "-", "--filter", f"start_ns > {first}", "--column", f"start_ns - {first}",
                    "--column", "start_ns + duration_ns", stdin=data)
    assert pick(rows, f"start_ns - {first}", "start_ns + duration_ns") == [("3", str(first + 1003))]
    assert pick(cli.rows("kernels", "-", "--column", "MAX(start_ns) - MIN(start_ns)", "--column", "start_ns",
                         stdin=data), "MAX(start_ns) - MIN(start_ns)", "start_ns") == [("3", str(first))]


def test_the_filter_for_suspect_times_keeps_sound_traces(cli):
    later = [kernel(NOW + 100 * i, 50, i + 1) for i in range(1, 6)]
    (cli.home / "job").mkdir()
    for rank, first in enumerate([50, 1_600_000]):
        (cli.home / f"job/rank{rank}.json").write_bytes(encode_trace([kernel(NOW, first, 1), *later]))
    cli.run("export", "job", "-o", "job.db")
    cli.run("export", "job/rank0.json", "-o", "sound.db")
    for source, count in ("job/rank0.json", 6), ("sound.db", 6), ("job", 11), ("job.db", 11):
        assert len(cli.rows("launches", source, "--filter", "not suspect_time")) == count
