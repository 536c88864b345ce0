import json

import pytest

from history_files import change_export, export_series, list_noisy_times, save_run
from programs import AFTER, BEFORE, pick, pick_values
from run_files import list_rank, write_job
from trace_files import save_trace, write_trace


def test_steps_are_those_of_compare_also_from_exports(cli, tmp_path):
    exports = [tmp_path / "before.db", tmp_path / "after.db"]
    for source, export in zip((BEFORE, AFTER), exports):
        cli.run("export", source, "-o", export)
    expected = sorted(pick(cli.rows("compare", BEFORE, AFTER), "kernel", "current_ns", "change_pct", "outcome"))
    for files in (BEFORE, AFTER), exports:
        rows = [row for row in cli.rows("history", *files) if row["run"] == "1"]
        assert sorted(pick(rows, "kernel", "mean_ns", "change_pct", "outcome")) == expected
        row, = (row for row in rows if row["short_name"] == "transpose_tile")
        assert row["mended"] == "Bank conflicts"


def test_a_folder_is_in_the_order_of_capture_and_files_as_given(cli, tmp_path):
    folder = tmp_path / "runs"
    folder.mkdir()
    for name, date, time in ("a", "2026-03-03", 300), ("b", "2026-03-01T10:00Z", 100), ("c", "2026-03-02", 200):
        source = save_run(tmp_path / name, {"k()": time})
        cli.run("export", source, "-o", folder / f"{name}.db", "--label", f"date={date}", "--label", f"note=by {name}")
    assert pick_values(cli.rows("history", folder), "file", "change_pct", "from_first_pct", "note") == [
        ("b.db", None, None, "by b"), ("c.db", 100, 100, "by c"), ("a.db", 50, 200, "by a")]
    assert [row["file"] for row in cli.rows("history", *sorted(folder.iterdir()))] == ["a.db", "b.db", "c.db"]
    assert [row["file"] for row in cli.rows("history", folder, "--order", "slowest")] == ["a.db", "c.db", "b.db"]


@pytest.mark.parametrize("label", ["commit", "=1", "date=yesterday"])
def test_a_wrong_label_is_refused(cli, tmp_path, label):
    assert "--label" in cli.error("export", BEFORE, "-o", tmp_path / "a.db", "--label", label)


def test_a_kernel_keeps_its_identity_unless_the_user_says_otherwise(cli, tmp_path):
    runs = [save_run(tmp_path / name, {"other()": 10, f"{name}()": time})
            for name, time in (("naive", 8000), ("tiled", 2000), ("fused", 1000))]
    assert pick_values(cli.rows("history", *runs, "--kernel", "naive"), "short_name", "from_first_pct", "pairing") == [
        ("naive", None, None), ("tiled", -75, "inferred"), ("fused", -87.5, "inferred")]
    rows = cli.rows("history", *runs, "--pair", "=tiled", "--kernel", "fused")
    assert pick_values(rows, "short_name", "outcome", "from_first_pct") == [("tiled", "added", None),
                                                                            ("fused", "faster", -50)]
    assert "--pair" in cli.error("history", *runs, "--pair", "nave=tiled")


def test_a_run_that_cannot_be_read_is_a_gap(cli, tmp_path):
    folder = export_series(cli, tmp_path / "runs", [100, 200, 300, 150])
    (folder / "build-2.db").write_bytes(b"")
    (folder / "log.txt").write_text("done\n")
    assert pick_values(cli.rows("history", folder), "run", "mean_ns", "change_pct", "outcome") == [
        (0, 100, None, None), (1, 200, 100, "slower"), (2, None, None, "unreadable"), (3, 150, -25, "faster")]
    assert "build-2.db" in cli.run("history", folder).stderr


@pytest.mark.parametrize(("key", "usual", "other", "mark"), [
    ("device", "'A'", "'B'", "another device: B"), ("clock_hz", 2e9, 1.5e9, "another clock: 1.50 GHz")])
def test_a_run_on_other_hardware_is_marked_and_not_mixed_in(cli, tmp_path, key, usual, other, mark):
    folder = export_series(cli, tmp_path / "runs", [100, 100, 133, 101])
    for run in range(4):
        change_export(folder / f"build-{run}.db", f"DELETE FROM digest WHERE key = '{key}'",
                      f"INSERT INTO digest VALUES (NULL, '{key}', {other if run == 2 else usual})")
    assert pick_values(cli.rows("history", folder), "outcome", "baseline_run", "mark")[2:] == [
        ("unmatched", None, mark), ("unchanged", 1, None)]


def test_noise_raises_no_alarm(cli, tmp_path):
    rows = cli.rows("history", export_series(cli, tmp_path / "runs", list_noisy_times(1, 200)))
    assert {row["event"] for row in rows} == {""}
    assert {row["outcome"] for row in rows} == {"", "unchanged", "within-noise"}
    assert float(rows[0]["run_noise_pct"]) == pytest.approx(2, abs=0.3)


def test_a_lasting_step_is_told_from_an_outlier(cli, tmp_path):
    times = list_noisy_times(2, 200, lambda run: 1.06 if run >= 120 else 1.3 if run == 50 else 1)
    folder = export_series(cli, tmp_path / "runs", times)
    events = [row for row in cli.rows("history", folder) if row["event"]]
    assert pick(events, "run", "event", "labels") == [("50", "outlier", "build=50"), ("120", "change", "build=120")]
    assert float(events[1]["event_pct"]) == pytest.approx(6, abs=1)
    text = cli.run("history", folder).stdout
    assert "k, run 120 (build-120.db, build=120): lasting change of +" in text
    assert "1.06 ms in 200 runs: 1.06× slower" in text


def test_traces_have_the_wall_time_of_a_step_and_its_parts(cli, tmp_path):
    traces = [save_trace(tmp_path / f"{late}.json", list_rank(late)) for late in (0, 100)]
    cli.run("export", traces[1], "-o", tmp_path / "100.db")
    for last in traces[1], tmp_path / "100.db":
        parts = {row["part"]: row for row in cli.rows("history", traces[0], last) if row["run"] == "1" and row["part"]}
        assert (float(parts["compute"]["mean_ns"]), float(parts["compute"]["change_pct"])) == (200000, 100)
        wall = float(parts.pop("wall")["mean_ns"])
        assert wall == pytest.approx(sum(float(row["mean_ns"]) for row in parts.values()))


def test_any_metric_and_a_filter(cli, tmp_path):
    runs = [save_run(tmp_path / str(count), {"k()": 1000, "short()": 10}, {"launch__registers_per_thread": count})
            for count in (32, 64)]
    rows = cli.rows("history", *runs, "--metric", "registers_per_thread", "--filter", "launch == 0")
    assert pick_values(rows, "short_name", "value") == [("k", 32), ("k", 64)]
    assert pick_values(cli.rows("history", *runs, "--filter", "registers_per_thread > 40"), "run") == [(1,), (1,)]
    assert "what was measured" in cli.error("history", *runs, "--filter", "duration > 100ns")
    assert "regsters" in cli.error("history", *runs, "--metric", "regsters")


def test_a_saved_history_opens_as_it_was_and_replaces_nothing(cli, tmp_path):
    runs = [save_run(tmp_path / name, {f"{name}()": time}) for name, time in (("z", 800), ("a", 200), ("m", 100))]
    runs.insert(1, tmp_path / "absent")
    saved = tmp_path / "saved"
    columns = "run", "file", "kernel", "mean_ns", "change_pct", "outcome"
    assert pick(cli.rows("history", *runs, "--pair", "=m", "--save", saved), *columns) == pick(
        cli.rows("history", saved), *columns)
    assert "not empty" in cli.error("history", *runs, "--save", saved)
    manifest = json.loads((saved / "history.json").read_text())
    *kept, last = manifest["runs"]
    (saved / "history.json").write_text(json.dumps(manifest | {"runs": kept, "left_out": [last["file"]]}))
    for _ in range(2):
        assert [row["file"] for row in cli.rows("history", saved, "--save", saved)] == ["z", "absent", "a"]
    (saved / "history.json").write_text(json.dumps(manifest | {"version": 2}))
    assert "history.json" in cli.error("history", saved)
    (saved / "history.json").write_text(json.dumps(manifest)[:-9])
    assert "history.json" in cli.error("history", saved)


def test_exports_of_ranks_stay_one_run(cli, tmp_path):
    (tmp_path / "exports").mkdir()
    for trace in write_job(tmp_path / "job").iterdir():
        cli.run("export", trace, "-o", tmp_path / "exports" / f"{trace.stem}.db", "--label", "commit=1")
    assert "The newest is" not in cli.run("check", tmp_path / "exports", tmp_path / "job",
                                          "--max-slowdown", "1").stdout


def test_the_report_tells_the_story_and_has_a_short_form(cli, tmp_path):
    cli.run("report", BEFORE, AFTER, BEFORE, "--kernel", "matmul", "-o", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text()
    assert page.count("data:image/svg") == 2
    assert all(part in page for part in ("The path on the roofline", "What each step changed", "Changed most: "))
    for files in (BEFORE, AFTER), (AFTER, "--baseline", BEFORE):
        cli.run("report", *files, "--short", "-o", tmp_path / "a.md")
        text = (tmp_path / "a.md").read_text()
        assert "data:" not in text and "faster" in text and "{" not in text and len(text) < 12000
    assert "--baseline" in cli.error("report", BEFORE, AFTER, "--baseline", BEFORE, "-o", tmp_path / "a.md")


def test_identical_runs_have_no_scatter(cli, tmp_path):
    assert {row["run_noise_pct"] for row in cli.rows("history", export_series(cli, tmp_path / "runs", [100] * 10))} == {
        "0"}


@pytest.mark.parametrize(("times", "words"), [([100] * 10, "median of 10 runs"),
                                              ([200] * 7 + [100] * 3, "at least 3 of 10")])
def test_the_gate_says_how_many_runs_make_its_baseline(cli, tmp_path, times, words):
    folder = export_series(cli, tmp_path / "runs", times)
    text = cli.run("check", folder, save_run(tmp_path / "new", {"k()": 100}), "--max-slowdown", 5).stdout
    assert words in " ".join(text.split())


def test_an_excerpt_is_unlike_the_whole_runs(cli, tmp_path):
    (tmp_path / "runs").mkdir()
    trace = write_trace(tmp_path / "old", ("gemm", 900), ("relu", 10), ("gemm", 10))
    for run, options in enumerate([[], [], ["--stretch", "..5us"], ["--kernel", "gemm"]]):
        cli.run("export", trace, *options, "-o", tmp_path / f"runs/{run}.db", "--label", f"date=2026-03-1{run}")
    rows = cli.rows("history", tmp_path / "runs", "--kernel", "gemm")
    assert pick(rows, "outcome", "mark")[2] == ("unmatched", "another filter: ..5us")
    new = write_trace(tmp_path / "new", ("gemm", 900), ("relu", 500), ("gemm", 10))
    assert "3.db is left out" in cli.run("check", tmp_path / "runs", new, "--max-slowdown", 5, status=1).stderr
