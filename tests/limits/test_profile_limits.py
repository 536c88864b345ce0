"""The limits in docs/formats.md past which a profile is refused: a file at each opens, and one past it does not."""

import gzip
import json
import sqlite3
import struct
import zlib
from contextlib import closing

import pytest

from amd_files import dispatch, workload, write_csv, write_database
from bounded import GIB, KIB, MIB, is_refused, opens, opens_promptly, write_sparse
from cluster_files import node_data, scope
from ncu_files import Report, entry
from wire import message, varint
from zstd_files import skippable

EVENT = b'{"ph": "X", "cat": "kernel", "name": "k", "ts": 1, "dur": 2}'
TABLES = message(f24=message(f1=1, f2="Kernel", f4=2), f1000=message(f1=7, f3="k"))
PACKET = message(f1=[message(f10=1, f13=1, f12=TABLES), message(f10=1, f8=1, f53=message(f1=0, f2=5, f14=1, f19=7))])
SMALL = Report().launch("k", 5).data
ZSTD_BLOCK = 128 * KIB


def padded_report(size):
    """The start of a report of `size` bytes. The rest is the payload of a block that holds no results."""
    def start(payload):
        return SMALL + entry(message(f5=payload))
    return start(size - len(start(size - 1000)))


def zstd_frame(start, size, claimed=None):
    """`start` and zeros, in blocks that take four bytes each."""
    def block(kind, length):
        return struct.pack("<I", length << 3 | kind << 1)[:3]
    whole, rest = divmod(size - len(start), ZSTD_BLOCK)
    header = b"\x00\x38" if claimed is None else b"\xc0\x38" + struct.pack("<Q", claimed)
    return (b"\x28\xb5\x2f\xfd" + header + block(0, len(start)) + start + (block(1, ZSTD_BLOCK) + b"\0") * whole
            + block(1, rest) + b"\0" + b"\x01\0\0")


def test_a_small_file_may_unpack_to_more_than_fits_in_memory(cli, path):
    for size in (64 * MIB - 1, 64 * MIB, 64 * MIB + 1):
        path.write_bytes(zstd_frame(padded_report(size), size))
        assert opens(cli, "kernels", path).stderr == ""


def test_size_to_which_anything_may_unpack(check):
    check(lambda size: zstd_frame(padded_report(size), size), 256 * MIB, "limit of 10000 times its size")


def test_packing_ratio(check):
    def make(size):
        frame = zstd_frame(padded_report(size), size)
        return skippable(28000 - 8 - len(frame)) + frame
    check(make, 27990 * 10000, "limit of 10000 times its size", step=11 * 10000)


def test_unpacked_size_that_a_header_claims(check):
    check(lambda size: zstd_frame(SMALL, len(SMALL), claimed=size)[:-7], 16 * GIB, "limit of 16 GiB")


def test_unpacked_size(cli, path):
    """With no claim in its header, the size shows only by unpacking. Zeros take no room in the cache."""
    def make(size):
        path.write_bytes(skippable(2 * MIB) + zstd_frame(padded_report(size), size))
        return path
    at_limit = opens(cli, "kernels", make(16 * GIB), patience=120)
    assert at_limit.stderr == ""
    is_refused(cli, "limit of 16 GiB", "kernels", make(16 * GIB + 1), seconds=2 * at_limit.seconds)


def test_launches(cli, path):
    """The shortest rows that any format has."""
    path.write_bytes(b"Kernel_Name,Agent_Id\n" + b"k,\n" * 25_000_000 + b"\r\n\n")
    assert "25000000" in opens(cli, "info", path, patience=120).stdout
    with path.open("ab") as file:
        file.write(b"k,\n")
    is_refused(cli, "limit of 25000000 launches", "info", path)


def test_launches_that_follow_long_rows(cli, path):
    path.write_bytes(b"Kernel_Name,Agent_Id\n" + (b"k" * 500 + b",\n") * 70_000 + b"k,\n" * 24_930_001)
    is_refused(cli, "limit of 25000000 launches", "info", path)


def test_launches_in_a_report(check):
    def make(count):
        payload = entry(message(f7="k")) * count
        return Report().data + entry(message(f2=count, f5=len(payload))) + payload
    check(make, 1_000_000, "limit of 1000000 launches")


def test_modules_in_a_report(check):
    check(lambda count: SMALL + entry(message(f1=count, f5=4 * count)) + bytes(4 * count), 1_000_000,
          "limit of 1000000 modules")


def test_layers_of_compression(check):
    def pack(layers):
        return gzip.compress(pack(layers - 1)) if layers else SMALL
    check(pack, 2, "limit of 2 layers")


def test_small_files_that_unpack_without_end(cli, path):
    member = gzip.compress(bytes(MIB))
    packet = message(f1=message(f50=zlib.compress(message(f2=bytes(MIB)))))
    for bomb in (zstd_frame(SMALL, 1000 * GIB // 100), gzip.compress(member * 20000),
                 gzip.compress(PACKET + packet * 5000)):
        assert len(bomb) < 400 * KIB
        path.write_bytes(bomb)
        is_refused(cli, "limit of 10000 times its size", "kernels", path)


def test_headers_that_claim_billions(cli, path):
    header = Report().data
    for claim, words in [(entry(message(f2=5 * 10**9, f5=8)) + bytes(8), "is empty"),
                         (entry(message(f1=5 * 10**9, f5=1 << 40)), "cut short"),
                         (b"\xff\xff\xff\xff", "cut short")]:
        path.write_bytes(header + claim)
        is_refused(cli, words, "kernels", path)

    folder = workload(path.with_name("amd"), total_l2_chan=4 * 10**9, cu_per_gpu=4 * 10**9, num_xcd=4 * 10**9)
    path.write_text('"Process ID","Kernel Name","Invocations","Section Name","Metric Name","Metric Unit","Minimum",'
                    '"Maximum","Average"\n"7","k","4000000000","S","gpu__time_duration.sum","usecond","1","9","4"\n')
    for believed in path, folder:
        opens_promptly(cli, "sections", believed)


def test_metrics(check):
    check(lambda count: SMALL + entry(message(f4=message(f1=[f"m{i}" for i in range(count)]))),
          198000, "limit of 200000 metrics", step=2001)  # the launch and the packs add some


def test_columns(check, path):
    def make(count):
        table = workload(path, {"pmc_perf.csv": [dispatch(0)]}) / "pmc_perf.csv"
        table.write_text(table.read_text().replace("\n", "," * (count - len(dispatch(0))) + "\n"))
    check(make, 200000, "limit of 200000 columns")


def test_launches_times_metrics(cli, path):
    def make(side):
        rows = "".join(f'"{i}","7","k","S","m{i}","","1"\n' for i in range(side))
        path.write_text('"ID","Process ID","Kernel Name","Section Name","Metric Name","Metric Unit","Metric Value"\n'
                        + rows)
        return path
    opens(cli, "kernels", make(5780))
    is_refused(cli, "limit of 16 values", "kernels", make(5800))


def test_launches_times_metrics_in_a_report(cli, path):
    def make(side):
        report = Report()
        report.names = [f"m{i}" for i in range(side)]
        return report.block(*[message(f7="k")] * 4096).save(path)
    opens(cli, "metrics", make(4096), "--metric", "m1")
    is_refused(cli, "limit of one value for each byte", "metrics", make(4097), "--metric", "m1")


def test_launches_times_metrics_in_an_export(cli, path):
    path.write_text("Kernel_Name,Agent_Id\n" + "k,\n" * 4096)
    cli.run("export", path, "-o", "out.db")

    def make(count):
        with closing(sqlite3.connect(cli.home / "out.db")) as database, database:
            known, = database.execute("SELECT count(*) FROM catalogue").fetchone()
            database.executemany("INSERT INTO catalogue (metric_id, metric, holding) VALUES (?, ?, 'launches')",
                                 [(i, f"m{i}") for i in range(known, count)])
        return cli.home / "out.db"
    opens(cli, "kernels", make(8192))
    is_refused(cli, "limit of 16 values", "kernels", make(8193))


def test_kernels_times_metrics_in_an_analysis_database(check, path):
    def make(count):
        path.unlink(missing_ok=True)
        write_database(path, "compute_", {
            "workload": [{"workload_id": 1, "name": "w", "sub_name": "", "sys_info_extdata": "{}"}],
            "dispatch": [{"workload_id": 1, "dispatch_id": i, "kernel_name": i, "gpu_id": 0, "duration": 1}
                         for i in range(8192)],
            "metric": [{"metric_uuid": i, "workload_id": 1, "metric_id": f"1.1.{i}", "name": i, "table_name": "",
                        "sub_table_name": "", "unit": "", "description": ""} for i in range(count)],
            "value": [{"value_uuid": i, "metric_uuid": i, "value_name": "Avg", "value": 1} for i in range(count)]})
    check(make, 2040, "limit of 16 values", step=10)  # a row and its value are a metric each


@pytest.mark.parametrize("make, most", [
    (lambda count: node_data({"a": [1] * 200000}, {})
     | {f"m{i}": {"node": scope("W", {"a": [1]})} for i in range(count)}, 160),
    (lambda count: node_data({"a": [1] * 8192} | {f"h{i}": [] for i in range(count)}, {}), 4090),
], ids=["metrics", "hosts"])
def test_values_of_a_job(check, make, most):
    check(lambda count: json.dumps(make(count)).encode(), most, "limit of 16 values", step=10)


def test_names_that_differ_only_at_their_end(cli, path):
    """With one hash for all, reading would be quadratic."""
    path.write_text("Kernel_Name,Agent_Id\n" + "".join(f"kern{i:04x},\n" for i in range(1 << 16)))
    assert "65536" in opens_promptly(cli, "info", path).stdout


def test_name_of_a_kernel(check):
    check(lambda size: Report().launch("k" * size, 5).data, MIB, "limit of 1048576 bytes")


def test_row_of_a_table(check, path):
    start = write_csv(path, [dispatch(0), dispatch(1)], lineterminator="\n").read_bytes()
    head, first, last = start.splitlines()
    check(lambda size: b"\n".join([head, first, last.ljust(size), b""]), 32 * MIB - 1, "limit of 32 MiB")


def test_line_of_text(check):
    ruler = "    ----------- ----------- ------------\n"
    start = ("  k (1, 1, 1)x(1, 1, 1), Context 1, Stream 7, Device 0, CC 8.6\n    Section: S\n" + ruler
             + "    Metric Name Metric Unit Metric Value\n" + ruler
             + "    Duration        usecond            5\n" + ruler).encode()
    check(lambda size: start + b"x" * size + b"\n\n", 32 * MIB, "limit of 32 MiB")


def test_perfetto_packet(check, path):
    def make(size):
        field = varint(900 << 3 | 2) + varint(size - 6)
        assert len(field) == 6
        write_sparse(path, PACKET, b"\n" + varint(size) + field, size - 6)
    check(make, 256 * MIB, "limit of 256 MiB")


def test_packed_perfetto_packet(check):
    def make(size):
        padding = message(f1=message(f900=bytes(40000)))
        return PACKET + padding + message(f1=message(f133=zstd_frame(b"\x12" + varint(size - 5), size)))
    check(make, 256 * MIB, "limit of 256 MiB")


def test_member_of_a_pytorch_trace(check):
    check(lambda size: (b'{"traceEvents": [' + EVENT + b'], "a": "').ljust(size + len(EVENT) + 15, b"x") + b'"}',
          256 * MIB, "limit of 256 MiB", step=10)


def test_message_in_a_report(check, path):
    check(lambda size: write_sparse(path, SMALL, entry(message(f1=1, f5=size + 4)), struct.pack("<I", size), size),
          512 * MIB, "limit of 512 MiB")


def test_nesting_in_a_trace(check):
    check(lambda depth: b'{"traceEvents": [%s], "a": %s%s}' % (EVENT, b"[" * depth, b"]" * depth), 64, "limit of 64")


def test_files_in_a_folder(check, path):
    def make(count):
        for rank in range(len(list(path.iterdir())), count):
            (path / f"{rank}").write_bytes(SMALL if rank < 2 else b"")
    path.mkdir()
    check(make, 10000, "limit of 10000 files")
