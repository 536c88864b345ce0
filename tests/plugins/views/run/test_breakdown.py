import random

import pytest

from programs import BEFORE, pick
from run_files import ALL_REDUCE, copy, host, list_rank, work, write_job
from trace_files import event, save_trace

PARTS = ("compute_ns", "exposed_communication_ns", "exposed_copy_ns", "idle_ns")


def times(rows, *columns):
    return [tuple(float(cell) / 1000 for cell in cells) for cells in pick(rows, *columns)]


@pytest.fixture
def mixed(tmp_path):
    return save_trace(tmp_path / "mixed.json", [
        *work("a", 100, 20, (90, 95)), *work("b", 110, 20, (96, 97), stream=8),
        *work(ALL_REDUCE, 120, 30, (98, 99), stream=9),
        *copy("HtoD (Pageable -> Device)", 145, 15, 3000, stream=10),
        *work("late call", 200, 10, (180, 190)), *work("queued", 215, 5, (191, 192)), *work("no call", 227, 3),
        *copy("HtoD (Pinned -> Device)", 230, 2, 8000), *copy("HtoD (Pinned -> Device)", 232, 6),
        *work("Memset (Device)", 238, 2, category="gpu_memset", bytes=99)])


def test_each_instant_goes_to_the_first_part_that_applies(cli, mixed):
    rows = cli.rows("breakdown", mixed)
    assert times(rows, "start_ns", "span_ns", *PARTS) == [(100, 140, 48, 20, 20, 52)]
    assert times(rows, "busy_ns", "communication_ns", "host_bound_ns", "idle_without_call_ns") == [(88, 30, 30, 7)]
    assert pick(rows, "kernels", "copies", "memsets", "h2d_bytes",
                "copies_without_bytes") == [("6", "3", "1", "11000", "1")]


def test_a_stretch_clips_the_activities(cli, mixed):
    rows = cli.rows("breakdown", mixed, "--stretch", "35us..85us")
    assert times(rows, "start_ns", "span_ns", *PARTS, "host_bound_ns") == [(125, 50, 5, 20, 10, 15, 15)]
    assert pick(rows, "kernels", "copies") == [("0", "1")]


def test_bandwidth_counts_only_copies_of_known_size(cli, mixed):
    assert pick(cli.rows("breakdown", mixed, "--by", "copy"), "direction", "memory", "copies", "duration_ns", "bytes",
                "bytes_per_s") == [
        ("h2d", "pageable", "1", "15000", "3000", "200000000"), ("h2d", "pinned", "2", "8000", "8000", "4000000000")]


def test_of_equal_starts_the_earliest_call_closes_the_gap(cli, tmp_path):
    trace = save_trace(tmp_path / "t.json", [*work("a", 10, 10), *work("b", 50, 5, (40, 45)),
                                             *work("c", 50, 0, (20, 23), 8),
                                             *work("last", 60, 0, (1, 2))])
    rows = cli.rows("breakdown", trace)
    assert times(rows, "span_ns", "idle_ns", "host_bound_ns") == [(50, 35, 3)]
    assert rows[0]["kernels"] == "4"


@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_counting_every_microsecond(cli, tmp_path, seed):
    dice = random.Random(seed)
    spans = [(dice.randrange(3), dice.randrange(1, 3000), dice.choice([0, 1, 5, 40])) for _ in range(200)]
    events = [one for part, start, length in spans for one in work(
        ["k", ALL_REDUCE, "Memcpy DtoD"][part], start, length, stream=dice.randrange(9),
        category="gpu_memcpy" if part == 2 else "kernel")]
    ticks = [min((part for part, start, length in spans if start <= tick < start + length), default=3)
             for tick in range(min(span[1] for span in spans), max(span[1] + span[2] for span in spans))]
    assert times(cli.rows("breakdown", save_trace(tmp_path / "t.json", events)),
                 *PARTS) == [tuple(map(ticks.count, range(4)))]


def test_a_step_is_when_the_device_works_on_it(cli, tmp_path):
    """The host runs far ahead in the first two steps, and is late in the third."""
    trace = save_trace(tmp_path / "t.json", [
        *work("before the capture", 10, 40), *host("ProfilerStep#1", 20, 10), *work("a", 50, 100, (22, 23)),
        *host("ProfilerStep#2", 30, 10), *work("a", 150, 100, (32, 33)),
        *host("ProfilerStep#3", 40, 400), *host("load", 41, 259), *host("forward", 300, 5),
        *work("a", 310, 100, (301, 302))])
    rows = cli.rows("breakdown", trace, "--by", "step")
    assert [row["step"] for row in rows] == ["ProfilerStep#1", "ProfilerStep#2", "ProfilerStep#3", ""]
    assert times(rows, "start_ns", "compute_ns", "idle_ns") == [(50, 100, 0), (150, 100, 0), (250, 100, 60),
                                                                (10, 40, 0)]
    rows = cli.rows("breakdown", trace, "--by", "range")
    assert [row["range"] for row in rows] == ["load", "forward"]
    assert times(rows, "compute_ns", "idle_ns") == [(0, 50), (100, 10)]


def test_a_merged_trace_gives_the_rows_of_its_folder(cli, tmp_path):
    merged = []
    for rank in range(4):
        merged += [{"ph": "M", "name": "process_name", "pid": 101 + rank, "args": {"name": f"rank {rank}"}},
                   *list_rank(late=500 if rank == 2 else 0, pid=1 + rank)]
    merged, folder = save_trace(tmp_path / "merged.json", merged), write_job(tmp_path / "job")
    for by in "device", "step":
        rows = [[row | {"file": ""} for row in cli.rows("breakdown", path, "--by", by)] for path in (merged, folder)]
        assert rows[0] == rows[1]
        assert {row["rank"] for row in rows[0]} == {"0", "1", "2", "3"}
    assert cli.rows("ranks", merged)[0]["rank"] == "2"


def test_extreme_times_do_not_overflow(cli, tmp_path):
    events = [event("kernel", ALL_REDUCE, start, 4 * 10**15, {"device": device, "stream": stream}, device)
              for device in range(4) for stream, start in enumerate([-10**15, 1, 5 * 10**14])]
    events += [one for i in range(3) for one in copy("HtoD (Pinned -> Device)", 1 + i, 1, 2**63 - 1)]
    trace = save_trace(tmp_path / "t.json", events)
    rows = cli.rows("breakdown", trace)
    assert [float(row["span_ns"]) for row in rows] == [5.5e18] * 4
    assert float(rows[0]["h2d_bytes"]) == 3 * 2.0**63
    assert cli.rows("findings", trace)[0]["finding"] == "exposed-communication"


def test_what_it_cannot_do_is_refused(cli, mixed):
    assert "takes no --kernel" in cli.error("breakdown", mixed, "--kernel", "a")
    assert "takes no --filter" in cli.error("breakdown", mixed, "--filter", "duration > 1us")
    assert "not “launch”" in cli.error("breakdown", mixed, "--by", "launch")
    assert "has no timeline" in cli.error("breakdown", BEFORE)
    assert "it has no steps" in cli.run("breakdown", mixed, "--by", "step").stderr


def write_steps(path, n_steps, kernel, pause):
    return save_trace(path, [one for step in range(n_steps) for start in [100 + step * (kernel + pause)] for one in [
        *host(f"step {step}", start, kernel + pause),
        *work("k", start + pause, kernel, (start + pause - 1, start + pause))]])


def test_a_comparison_leads_with_the_wall_time(cli, tmp_path):
    old, new = write_steps(tmp_path / "old.json", 3, 100, 100), write_steps(tmp_path / "new.json", 5, 80, 220)
    lead = "Wall time of a step 200 µs → 300 µs (+50.0%): Idle +120 µs, Compute −20.0 µs."
    assert cli.run("compare", old, new).stdout.startswith(lead)
    assert "Wall time" not in cli.run("compare", old, new, "--launch", 0).stdout
    cli.run("report", new, "--baseline", old, "-o", "report.md")
    page = (cli.home / "report.md").read_text()
    order = ["Wall time of a step", "## The run", "The host cannot launch", "## Timeline", "## Where the time goes"]
    assert sorted(order, key=page.index) == order
    info = dict(pick(cli.rows("info", old), "key", "value"))
    assert (info["total_ns"], info["wall_ns"]) == ("300000", "500000")


def test_an_export_has_the_same_rows_unless_it_had_a_filter(cli, tmp_path):
    job = write_job(tmp_path / "job")
    cli.run("export", job, "-o", "all.db")
    assert cli.rows("breakdown", "all.db", "--by", "step") == cli.rows("breakdown", job, "--by", "step")
    cli.run("export", job, "--kernel", "nccl", "-o", "some.db")
    assert "exported with a filter" in cli.error("breakdown", "some.db")
    assert all(row["kernel"] for row in cli.rows("findings", "some.db"))
    assert "Wall time" not in cli.run("compare", "all.db", "some.db").stdout
    assert pick(cli.rows("ranks", "some.db")[:1], "rank", "last_to_arrive", "meanwhile") == [("2", "4", "")]


def test_copies_of_unknown_size_are_not_of_no_bytes(cli, tmp_path):
    trace = save_trace(tmp_path / "t.json", [*work("a", 100, 20), *copy("HtoD (Pinned -> Device)", 130, 6)])
    assert pick(cli.rows("breakdown", trace), "h2d_bytes", "d2h_bytes") == [("", "0")]


def test_a_stretch_counts_only_the_ranges_that_reach_into_it(cli, tmp_path):
    trace = save_trace(tmp_path / "t.json", [one for start in (100, 200, 300) for one in (
        *host("layer", start - 10, 20), *work("k", start, 50, (start - 5, start - 4)))])
    assert [cli.rows("breakdown", trace, "--by", "range", *options)[0]["count"]
            for options in ([], ["--stretch", "..130us"])] == ["3", "2"]
