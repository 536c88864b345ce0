"""A command is paused while it reads, and its input is changed. It must print one run's numbers, or refuse."""

import gzip
import os
import shutil
import signal
import subprocess

import pytest

from amd_files import dispatch, long_rows, workload, write_csv
from faults import fault
from ncu_files import Report
from trace_files import event, save_trace

N_LAUNCHES = 1500  # to be well past the first 64 KiB, which are read at once


def report(cli, path, number):
    made = Report()
    made.block(*[made.kernel("k", number, {"hits": number})] * N_LAUNCHES).save(path)


def packed_report(cli, path, number):
    report(cli, path, number)
    path.write_bytes(gzip.compress(path.read_bytes(), 0))


def trace(cli, path, number):
    save_trace(path, [event("kernel", "k", start, number) for start in range(N_LAUNCHES)])


def table(cli, path, number):
    write_csv(path, [dispatch(i, duration=number, SQ_WAVES=number) for i in range(N_LAUNCHES)])


def export(cli, path, number):
    table(cli, cli.home / "table.csv", number)
    cli.run("export", "table.csv", "-o", path)


def passes(cli, path, number):
    workload(path, {f"results_pmc_perf_{index}.csv": long_rows(dispatch(0), {name: number})
                    for index, name in enumerate(("SQ_WAVES", "TCC_HIT_sum", "TCC_MISS_sum", "SQ_INSTS_LDS"))})


def ranks(cli, path, number):
    path.mkdir()
    for rank in range(os.cpu_count() + 2):
        Report().launch("k", number).save(path / f"rank{rank}")


def list_files(path):
    return sorted(path.iterdir()) if path.is_dir() else [path]


def delete(path, new):
    path.unlink()


def truncate(path, new):
    os.truncate(path, path.stat().st_size // 2)


def replace(path, new):
    os.replace(shutil.copy(new, path.with_name(".new")), path)


def overwrite(path, new):
    with path.open("r+b") as file:
        file.write(new.read_bytes())


@pytest.mark.parametrize("write", [report, packed_report, trace, table, export, passes, ranks])
def test_no_mixed_numbers(cli, tmp_path, write):
    old, new, path = tmp_path / "old", tmp_path / "new", tmp_path / "input"
    write(cli, old, 100)
    write(cli, new, 200)
    words = [cli.program, "metrics", "--format", "csv"]
    whole = [subprocess.run([*words, run], env=cli.env, capture_output=True, text=True, check=True).stdout
             for run in (old, new)]
    assert whole[0] != whole[1]

    size = sum(file.stat().st_size for file in list_files(old))
    for change in delete, truncate, replace, overwrite:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        (shutil.copytree if old.is_dir() else shutil.copy2)(old, path)
        pause = fault("stop", "read", path, after=min(size * 2 // 3, 90000))
        with subprocess.Popen([*words, path], env=cli.env | pause, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              text=True) as process:
            assert os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED).si_code == os.CLD_STOPPED
            try:
                for pair in zip(list_files(path), list_files(new)):
                    change(*pair)
            finally:
                process.send_signal(signal.SIGCONT)
            printed, said = process.communicate()
        if process.returncode == 0:
            assert printed in whole, (change.__name__, said)
        else:
            assert (process.returncode, printed) == (2, ""), said
            assert "changed while it was being read" in said or (change is delete and "No such file" in said)
