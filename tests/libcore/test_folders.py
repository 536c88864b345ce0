"""How the files of a folder combine."""

import gzip
import itertools
import json
import shutil

import pytest

from amd_files import write_csv
from ncu_files import Report
from programs import AFTER, BEFORE, pick
from trace_files import encode_trace, event, save_trace, write_trace

HOUR = 3600 * 10**9


def step(pid, *durations, gpu=0, start=10):
    """A process's operators, calls and kernels, whose ids are those of every other process."""
    events = [event("user_annotation", "ProfilerStep#1", start, 1000, pid=pid, tid=pid)]
    for i, duration in enumerate(durations):
        at = start + 100 * i
        events += [event("cpu_op", f"op of {pid}", at, 9, pid=pid, tid=pid),
                   event("cuda_runtime", "cudaLaunchKernel", at + 1, 2, {"correlation": i + 1}, pid=pid, tid=pid),
                   event("kernel", "k", at + 5, duration, {"correlation": i + 1, "device": gpu, "stream": 7}, pid=gpu)]
    return events


def of_job(rank, size=2, base=HOUR):
    return {"distributedInfo": {"rank": rank, "world_size": size}, "baseTimeNanoseconds": base}


def count_launches(cli, folder, *options):
    return sum(int(row["launches"]) for row in cli.rows("kernels", folder, *options))


def section(path, *rows, pid=4711):
    return write_csv(path, [
        {"ID": 0, "Process ID": pid, "Process Name": "bench", "Host Name": "h", "Kernel Name": "scale(float *)",
         "Section Name": title, "Metric Name": name, "Metric Unit": unit, "Metric Value": value}
        for title, name, unit, value in rows])


DURATION = ("GPU Speed Of Light Throughput", "Duration", "us", "50.00")
OCCUPANCY = ("Occupancy", "Achieved Occupancy", "%", "80.00")
REGISTERS = ("Launch Statistics", "Registers Per Thread", "register/thread", "32")


def test_a_launch_saved_a_section_at_a_time_counts_once_with_all_its_metrics(cli, tmp_path):
    section(tmp_path / "launch.csv", REGISTERS, OCCUPANCY)
    section(tmp_path / "speed.csv", DURATION)
    section(tmp_path / "occupancy.csv", OCCUPANCY)
    assert pick(cli.rows("kernels", tmp_path), "launches", "total_ns") == [("1", "50000")]
    values = cli.values(tmp_path)
    assert (values["occupancy_pct"], values["registers_per_thread"]) == (80, 32)
    assert "3 files as the same capture" in cli.run("kernels", tmp_path).stderr
    assert "3 files as the same capture" in cli.run("info", tmp_path).stdout


def test_a_rounded_page_gives_way_to_the_exact_one(cli, tmp_path):
    section(tmp_path / "details.csv", DURATION, OCCUPANCY)
    section(tmp_path / "raw.csv", DURATION[:2] + ("ns", "50016"), REGISTERS,
            ("Launch Statistics", "Block Size", "", "64"))
    assert pick(cli.rows("kernels", tmp_path), "launches", "total_ns") == [("1", "50016")]
    assert "2 files as the same capture" in cli.run("info", tmp_path).stdout
    section(tmp_path / "details.csv", DURATION, REGISTERS[:3] + ("64",))
    assert "same capture" not in cli.run("info", tmp_path).stdout


def test_the_same_process_id_with_another_time_is_another_run(cli, tmp_path):
    section(tmp_path / "out1.csv", DURATION)
    section(tmp_path / "out2.csv", DURATION[:3] + ("50.10",))
    assert pick(cli.rows("kernels", tmp_path), "launches", "total_ns") == [("1", "50000")]
    assert "first of its 2 profiles" in cli.run("kernels", tmp_path).stderr


def test_a_packed_copy_and_a_filtered_export_add_nothing(cli, tmp_path):
    trace = save_trace(tmp_path / "run/trace.json", step(5, 3, 4, 5))
    (tmp_path / "run/copy.json.gz").write_bytes(gzip.compress(trace.read_bytes()))
    cli.run("export", trace, "--filter", "duration > 3us", "-o", tmp_path / "long.db")
    shutil.move(tmp_path / "long.db", tmp_path / "run")
    assert cli.rows("kernels", tmp_path / "run") == cli.rows("kernels", trace)


@pytest.mark.parametrize("narrowing", [(), ("--filter", "duration > 3us")])
def test_an_export_beside_its_originals_is_no_further_rank(cli, tmp_path, narrowing):
    for rank in 0, 1:
        save_trace(tmp_path / f"job/rank{rank}.json", step(5 + rank, 3, 4 + rank), **of_job(rank, base=HOUR + rank))
    alone = cli.rows("launches", tmp_path / "job")
    cli.run("export", tmp_path / "job", *narrowing, "-o", tmp_path / "all.db")
    shutil.move(tmp_path / "all.db", tmp_path / "job")
    assert cli.rows("launches", tmp_path / "job") == alone
    assert "choose with --profile" not in cli.run("kernels", tmp_path / "job").stderr


def test_ranks_are_named_by_their_rank_and_lie_on_one_clock(cli, tmp_path):
    save_trace(tmp_path / "a.json", step(5, 3), **of_job(1, base=HOUR + 700))
    save_trace(tmp_path / "b.json", step(6, 4), **of_job(0))
    assert pick(cli.rows("launches", tmp_path, "--column", "rank", "--column", "file"), "rank", "file", "start_ns") == [
        ("0", "b.json", "15000"), ("1", "a.json", "15700")]
    assert "2 files as the ranks of one job" in cli.run("kernels", tmp_path).stderr


def test_a_folder_that_lacks_a_rank_says_so_and_passes_no_gate(cli, tmp_path):
    for rank in 0, 2:
        save_trace(tmp_path / f"{rank}.json", step(5 + rank, 3), **of_job(rank, size=4))
    assert "only 2 of the job’s 4 ranks; the first that is missing is rank 1" in cli.run("kernels", tmp_path).stderr
    cli.run("check", tmp_path, tmp_path, "--max-slowdown", "5", status=2)


def test_two_steps_of_a_job_in_one_folder_are_two_runs(cli, tmp_path):
    for number, base in enumerate((HOUR, 2 * HOUR)):
        for rank in 0, 1:
            save_trace(tmp_path / f"host_{rank}.{number}.json", step(5 + rank, 3 + number), **of_job(rank, base=base))
    assert pick(cli.rows("kernels", tmp_path), "launches", "total_ns") == [("2", "6000")]
    assert cli.rows("kernels", tmp_path, "--profile", "host_0.1.json +1")[0]["total_ns"] == "8000"


@pytest.mark.parametrize("names, bases", [
    (("before", "after"), (None, None)),
    (("run1", "run2"), (None, None)),
    (("out_1", "out_2"), (HOUR, 2 * HOUR)),
])
def test_separate_runs_are_never_added_up(cli, tmp_path, names, bases):
    for pid, name, base in zip((5, 6), names, bases):
        save_trace(tmp_path / f"{name}.json", step(pid, pid), **({"baseTimeNanoseconds": base} if base else {}))
    assert count_launches(cli, tmp_path) == 1
    assert count_launches(cli, tmp_path, "--combine", "ranks") == 2


def test_steps_of_tuning_and_a_trace_beside_a_report_are_never_added_up(cli, tmp_path):
    for number, kernel in enumerate(("naive", "tiled")):
        report = Report()
        report.block(report.kernel(kernel, 5), pid=100 + number).save(tmp_path / f"sgemm_{number}.ncu-rep")
    save_trace(tmp_path / "sgemm_2.json", step(5, 3))
    assert count_launches(cli, tmp_path) == 1
    assert "first of its 3 profiles" in cli.run("kernels", tmp_path).stderr


@pytest.mark.parametrize("total, said", [(7000, "2 files as the same capture"), (7001, "first of its 2 profiles")])
def test_a_summary_is_its_traces_capture_or_another_run_and_never_counters(cli, tmp_path, total, said):
    write_trace(tmp_path / "run.json", ("k", 3), ("k", 4), ("other", 3))
    (tmp_path / "run_kern_sum.csv").write_text(
        "Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),Name\n"
        f"70.0,{total},2,3500.0,3500.0,3000,4000,707.1,k\n30.0,3000,1,3000.0,3000.0,3000,3000,0.0,other\n")
    notes = cli.run("kernels", tmp_path).stderr
    assert said in notes and "Counters" not in notes
    assert pick(cli.rows("kernels", tmp_path), "launches", "total_ns") == [("2", "7000"), ("1", "3000")]


def test_the_user_chooses_otherwise(cli, tmp_path):
    for rank in 0, 1:
        save_trace(tmp_path / f"rank{rank}.json", step(5 + rank, 3 + rank))
    assert count_launches(cli, tmp_path) == 2
    assert count_launches(cli, tmp_path, "--combine", "same-capture") == 1
    assert "first of its 2 profiles" in cli.run("kernels", tmp_path, "--combine", "history").stderr
    save_trace(tmp_path / "rank2.json", [event("kernel", "other", 1, 1)])
    assert "cannot be the same capture" in cli.error("kernels", tmp_path, "--combine", "same-capture")


def test_lines_advice_and_instances_work_in_a_combination(cli, tmp_path):
    shutil.copy(AFTER, tmp_path / "rank0.ncu-repz")
    shutil.copy(BEFORE, tmp_path / "rank1.ncu-repz")
    narrowing = ("--kernel", "transpose", "--filter", "rank == 1")
    for command, options, columns in (("lines", (), ("file", "line", "instructions", "samples")),
                                      ("findings", ("--vendor-advice",), ("finding", "title", "file", "line")),
                                      ("sections", (), ("section", "label", "column", "value"))):
        alone = pick(cli.rows(command, BEFORE, *narrowing[:2], *options), *columns)
        together = pick(cli.rows(command, tmp_path, *narrowing, *options), *columns)
        assert len(alone) > 3 and set(alone) <= set(together), command


def by_time(events):
    return sorted(events, key=lambda one: one["ts"])


def with_prefix(events, rank):
    return [one | {"pid": f"[TP{rank:02}] {one['pid']}"} for one in events]


@pytest.mark.parametrize("gpus, merge", [
    ((0, 0), lambda first, second: first + second),
    ((0, 1), lambda first, second: by_time(first + second)),
    ((0, 0), lambda first, second: by_time(with_prefix(first, 0) + with_prefix(second, 1))),
])
def test_a_merged_trace_gives_the_same_as_its_folder(cli, tmp_path, gpus, merge):
    ranks = [step(5 + rank, 3 + rank, 7, gpu=gpu, start=10 + 20 * rank) for rank, gpu in enumerate(gpus)]
    for rank, events in enumerate(ranks):
        save_trace(tmp_path / f"job/{rank}.json", events, **of_job(rank))
    (tmp_path / "merged.json").write_bytes(encode_trace(json.loads(json.dumps(merge(*ranks))), **of_job(0)))
    columns = ("rank", "pid", "operator", "range", "start_ns", "duration_ns")
    folder, merged = (sorted(pick(cli.rows("launches", tmp_path / name, *(f"--column={one}" for one in columns[:3])),
                                  *columns)) for name in ("job", "merged.json"))
    assert merged == folder and len(folder) == 4


def test_every_folder_of_a_large_job_is_searched(cli, tmp_path):
    for rank in range(2010):
        save_trace(tmp_path / f"job/rank{rank}/t.json", [event("kernel", "k", 10, 5)])
    assert count_launches(cli, tmp_path / "job") == 2010


def test_a_search_that_is_cut_short_says_so(cli, tmp_path):
    save_trace(tmp_path / "home/aaaa/t.json", step(1, 5))
    for letters in itertools.islice(itertools.product("bcdefghijklmno", repeat=3), 2000):
        (tmp_path / "home" / "".join(letters)).mkdir()
    assert "only the first 2000 folders" in cli.run("kernels", tmp_path / "home").stderr


@pytest.mark.parametrize("leave", [lambda path: path.touch(), lambda path: path.symlink_to("purged")])
def test_a_lost_rank_is_named_when_files_are_named_for_hosts(cli, tmp_path, leave):
    for rank, name in enumerate(("alpha_10", "beta_11")):
        save_trace(tmp_path / f"job/{name}.pt.trace.json", step(rank, 5), distributedInfo={"rank": rank})
    (tmp_path / "job/notes.json").touch()
    leave(tmp_path / "job/gamma_12.pt.trace.json")
    warnings = cli.run("kernels", tmp_path / "job").stderr
    assert "gamma_12.pt.trace.json is left out" in warnings and "notes" not in warnings
