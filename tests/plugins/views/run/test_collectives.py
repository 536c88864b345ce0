import pytest

from programs import pick
from run_files import ALL_REDUCE, list_rank, work, write_job
from trace_files import save_trace

WAITS = ("rank", "last_to_arrive", "wait_ns", "transfer_ns", "caused_wait_ns")
ON_TIME = [(rank, "0", "2000000", "200000", "0") for rank in "013"]


@pytest.mark.parametrize(("name", "counts", "dtype", "size", "factor"), [
    ("allreduce", (1000, 1000), "Float", 4000, 1.5), ("_allgather_base", (250, 1000), "BFloat16", 2000, 0.75),
    ("_reduce_scatter_base", (1000, 250), "Long", 8000, 0.75),
    ("all_to_allv", (1000, 1000), "Float8_e4m3fn", 1000, 0.75),
    ("broadcast", (1000, 1000), "Byte", 1000, 1)])
def test_size_and_bus_bandwidth(cli, tmp_path, name, counts, dtype, size, factor):
    arguments = {"Collective name": name, "In msg nelems": counts[0], "Out msg nelems": counts[1], "dtype": dtype,
                 "Group size": 4}
    trace = save_trace(tmp_path / "t.json", [*work("ncclDevKernel_Generic", 10, 2, **arguments), *work("gemm", 20, 2),
                                             *work(ALL_REDUCE, 30, 2)])
    stated, bare = cli.rows("collectives", trace)
    assert pick([stated, bare], "collective", "ranks", "bytes", "wait_ns") == [(name, "4", str(size), ""),
                                                                               ("allreduce", "", "", "")]
    assert (float(stated["bus_gbs"]), bare["bus_gbs"]) == (pytest.approx(size * factor / 2000), "")


def test_the_rank_with_the_shortest_collectives_comes_first(cli, tmp_path):
    job = write_job(tmp_path / "job")
    rows = cli.rows("ranks", job)
    assert pick(rows, *WAITS) == [("2", "4", "0", "200000", "2000000"), *ON_TIME]
    assert pick(rows[:1], "file", "meanwhile", "launches",
                "total_ns") == [("rank2.json", "computing: gemm", "8", "2600000")]
    first = [row for row in cli.rows("collectives", job) if row["pair"] == "0"]
    assert sorted(pick(first, "rank", "wait_ns", "transfer_ns", "bus_gbs")) == [
        (str(rank), "0" if rank == 2 else "500000", "50000", "120") for rank in range(4)]


@pytest.mark.parametrize("clocks", [{1: 3000}, {0: -40000, 2: 700}, {2: -500}, {3: 3600 * 10**6}])
def test_clocks_may_differ(cli, tmp_path, clocks):
    job = write_job(tmp_path / "job", {rank: {"clock": clock} for rank, clock in clocks.items()})
    assert pick(cli.rows("ranks", job), *WAITS) == [("2", "4", "0", "200000", "2000000"), *ON_TIME]
    assert "clocks differ" in cli.run("ranks", job).stdout
    assert dict(pick(cli.rows("info", job), "key", "value"))["wall_ns"] == "5180000"


@pytest.mark.parametrize("clock", [0, 50000])
def test_captures_may_begin_in_different_steps(cli, tmp_path, clock):
    changes = {rank: {"steps": range(6)} for rank in range(4)} | {2: {"steps": range(2, 8), "clock": clock}}
    rows = cli.rows("ranks", write_job(tmp_path / "job", changes))
    assert pick(rows[:1], "rank", "collectives", "last_to_arrive", "caused_wait_ns") == [("2", "4", "4", "2000000")]


def test_the_devices_of_one_file_pair_up(cli, tmp_path):
    trace = save_trace(tmp_path / "t.json", list_rank() + list_rank(late=500, pid=2, device=1))
    assert pick(cli.rows("ranks", trace), "device", "last_to_arrive", "wait_ns") == [("1", "4", "0"),
                                                                                     ("0", "0", "2000000")]


def test_collectives_that_never_met_stay_unpaired(cli, tmp_path):
    for rank, ends in enumerate([(1000, 2000, 9000, 9500), (1500, 5000, 6000, 20000)]):
        save_trace(tmp_path / f"job/rank{rank}.json",
                   [one for end in ends for one in work(ALL_REDUCE, end - 50 - rank, 50 + rank)],
                   distributedInfo={"rank": rank})
    assert {row["wait_ns"] for row in cli.rows("collectives", tmp_path / "job")} == {""}
    assert pick(cli.rows("ranks", tmp_path / "job"), "rank", "wait_ns") == [("1", ""), ("0", "")]


def test_a_wait_for_a_missing_rank_is_no_transfer(cli, tmp_path):
    job = write_job(tmp_path / "job", {1: {"late": 200}})
    (job / "rank2.json").unlink()
    cli.run("export", job, "-o", "job.db")
    for source in job, "job.db":
        assert pick(cli.rows("ranks", source), "rank", "wait_ns", "transfer_ns") == [
            ("1", "0", ""), ("0", "800000", ""), ("3", "800000", "")]
        assert {row["transfer_ns"] for row in cli.rows("collectives", source)} == {""}
        text = cli.run("findings", source).stdout
        assert "Rank 1 is the latest of the ranks that are here" in text and "holds the others up" not in text


def test_the_size_of_a_group_tells_of_a_missing_rank_too(cli, tmp_path):
    for rank in range(3):
        save_trace(tmp_path / f"job/rank{rank}.json", list_rank(late=100 * rank))
    assert pick(cli.rows("ranks", tmp_path / "job"), "transfer_ns") == [("",)] * 3


def test_the_files_of_ranks_are_not_taken_for_a_history(cli, tmp_path):
    files = sorted(write_job(tmp_path / "job").iterdir())
    assert "give their folder" in cli.error("report", *files, "-o", "job.md")
    assert "give their folder" in cli.error("ranks", *files)
    cli.run("report", *files, "--combine", "history", "-o", "job.md")
    assert {row["run"] for row in cli.rows("history", *files)} == set("0123")


def test_an_export_that_lost_the_late_ranks_kernels_blames_no_other(cli, tmp_path):
    job = write_job(tmp_path / "job", {1: {"late": 200}})
    for options in ("--filter", "duration > 100us"), ("--stretch", "..400us"):
        cli.run("export", job, *options, "-o", "some.db")
        assert {row["wait_ns"] for row in cli.rows("collectives", "some.db")} == {""}
