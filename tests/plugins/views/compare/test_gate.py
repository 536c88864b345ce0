"""Runs that a gate once passed, or that it cannot judge. The files in gate/ have invented figures."""

from pathlib import Path

import pytest

from programs import pick
from trace_files import event, save_trace, write_trace

GATE = Path(__file__).parent / "gate"


def check(cli, base, new, options, status):
    return cli.run("check", GATE / base, GATE / new, *options.split(), status=status)


@pytest.mark.parametrize("name, options, change", [
    ("one-zero.%s.csv.gz", "", "800"),
    ("renumbered.%s.csv", "", "800"),
    ("rare-slow.%s.csv.gz", "--forgive-noise", "597"),
])
def test_a_regression_fails(cli, name, options, change):
    rows = cli.rows("check", GATE / (name % "base"), GATE / (name % "new"), "--max-slowdown", 5, *options.split(),
                    status=1)
    assert pick(rows, "change_pct", "outcome", "status")[0] == (change, "slower", "failed")
    assert (rows[0]["pairing"] == "number") == name.startswith("renumbered")


@pytest.mark.parametrize("base, new, rule, why", [
    ("base.csv", "cut-short.csv", "--max-slowdown 5", "cut-short is incomplete"),
    ("lost-metric.base.csv", "failed-run.csv", "--max-slowdown 5", "failed-run"),
    ("lost-metric.base.csv", "lost-metric.new.csv", "--limit dram__bytes.sum<=+10%", "only one run has the data"),
    ("lost-metric.base.csv", "lost-metric.new.csv", "--limit dram__bytes.sum<=200", "only one run has the data"),
])
def test_what_cannot_be_judged_passes_only_on_request(cli, base, new, rule, why):
    refusal = check(cli, base, new, rule, 2)
    assert "cannot judge" in refusal.stderr and why in refusal.stderr and refusal.stdout == ""
    assert why in check(cli, base, new, rule + " --allow-incomplete", 0).stderr


def test_no_flag_passes_a_run_without_times(cli):
    check(cli, "small-change.base.csv", "lost-time.new.csv", "--max-slowdown 5 --allow-incomplete", 2)


def test_a_lost_metric_that_no_rule_needs_is_no_doubt(cli):
    check(cli, "lost-metric.base.csv", "lost-metric.new.csv", "--max-slowdown 5", 0)


def test_the_total_has_its_own_bound(cli):
    check(cli, "base.csv", "ten-times-the-launches.csv", "--max-slowdown 5", 0)
    check(cli, "base.csv", "ten-times-the-launches.csv", "--max-total-slowdown 600", 0)
    failure = check(cli, "base.csv", "ten-times-the-launches.csv", "--max-total-slowdown 5", 1)
    assert "The total time: +600%, over the limit of 5%." in failure.stdout


@pytest.mark.parametrize("n_lost, rule, status", [
    (1, "--max-slowdown 5", 0), (3, "--max-slowdown 5", 2), (20, "--max-slowdown 5", 2),
    (20, "--max-slowdown 5 --min-duration 200us", 2), (1, "--max-total-slowdown 5", 2),
])
def test_lost_times(cli, n_lost, rule, status):
    old = write_trace(cli.home / "old", ("b", 500), *[("a", 100)] * 20)
    new = write_trace(cli.home / "new", ("b", 500), *[("a", 100)] * (20 - n_lost), *[("a", 0)] * n_lost)
    assert ("lost their times" in cli.run("check", old, new, *rule.split(), status=status).stderr) == bool(status)


@pytest.mark.parametrize("single, status", [(10, 0), (11, 2)])
def test_a_tenth_of_the_time_may_be_unpaired(cli, single, status):
    short = write_trace(cli.home / "short", ("a", 90))
    long = write_trace(cli.home / "long", ("a", 90), ("other", single))
    for sides in (short, long), (long, short):
        result = cli.run("check", *sides, "--max-slowdown", 5, status=status)
        assert ("of the time of long has no partner" in result.stderr) == bool(status)


def test_a_run_that_lacks_the_last_rank(cli):
    for name, count in ("old", 3), ("new", 2):
        for rank in range(count):
            save_trace(cli.home / name / f"rank{rank}.json", [event("kernel", "k", 1000 + rank, 50)],
                       distributedInfo={"rank": rank})
    assert "new lacks rank 2" in cli.error("check", "old", "new", "--max-slowdown", 5)
    cli.run("check", "new", "old", "--max-slowdown", 5)


def test_a_filter_by_time_does_not_hide_lost_times(cli):
    old = write_trace(cli.home / "old", ("a", 500), ("b", 500))
    new = write_trace(cli.home / "new", ("a", 500), ("b", 0))
    assert "lost their times" in cli.error("check", old, new, "--filter", "duration > 100us", "--max-slowdown", 5)


@pytest.mark.parametrize("before, now, change", [
    ([50], [400], "700"), ([50, 50], [50, 400], "350"), ([50, 9000], [400, 9000], "700"), ([50, 90], [40, 101], None)])
def test_a_launch_does_not_escape_by_leaving_the_filter(cli, before, now, change):
    old = write_trace(cli.home / "old", ("a", 50), ("long", 500), *[("b", time) for time in before])
    new = write_trace(cli.home / "new", ("a", 50), ("long", 900), *[("b", time) for time in now])
    options = "--filter", "duration < 100us", "--max-slowdown", 5
    rows = cli.rows("check", old, new, *options, status=1 if change else 0)
    assert [(row["kernel"], row["change_pct"]) for row in rows if row["status"] == "failed"] == [("b", change)] * bool(
        change)
    cli.run("check", old, new, *options, "--filter", "kernel != 'b'")


def test_a_launch_that_left_the_filter_is_held_to_limits_or_stops_the_gate(cli):
    old = write_trace(cli.home / "old", ("a", 50), *[("b", 50), ("b", 9000)] * 2)
    new = write_trace(cli.home / "new", ("a", 50), *[("b", 400), ("b", 9000)] * 2)
    longer = write_trace(cli.home / "longer", ("a", 50), *[("b", 400), ("b", 9000)] * 3)
    cli.run("export", old, "--summary", "-o", "old.summary")
    short = "--filter", "duration < 100us"
    cli.run("check", old, new, *short, "--limit", "duration<=+5%", status=1)
    for sides in (old, longer), ("old.summary", new):
        assert "what became of" in cli.error("check", *sides, *short, "--max-slowdown", 5)


def test_a_launch_that_left_the_filter_is_judged_against_all_recent_runs(cli):
    (cli.home / "runs").mkdir()
    for run, time in enumerate([50] * 9 + [400]):
        trace = write_trace(cli.home / "trace", ("a", 50), ("b", time))
        cli.run("export", trace, "-o", f"runs/{run}.db", "--label", f"date=2026-03-1{run}")
    rows = cli.rows("check", "runs", trace, "--filter", "duration < 100us", "--max-slowdown", 5, status=1)
    assert pick(rows, "kernel", "change_pct")[0] == ("b", "700")


def test_a_filter_does_not_hide_a_kernel_that_went(cli):
    old = write_trace(cli.home / "old", ("gemm_a", 90), ("gemm_b", 5), ("copy", 50))
    new = write_trace(cli.home / "new", ("gemm_a", 90))
    rows = cli.rows("check", old, new, "--kernel", "gemm", "--fail-on-missing", status=1)
    assert pick(rows, "short_name", "status") == [("gemm_b", "failed"), ("gemm_a", "passed")]


def test_a_row_that_no_rule_judged_is_not_counted_as_compared(cli, tmp_path):
    trace = write_trace(tmp_path / "t.json", ("a", 5, None, 32), ("b", 5))
    assert "1 of 2 compared" in cli.run("check", trace, trace, "--limit", "registers_per_thread<=64").stdout
