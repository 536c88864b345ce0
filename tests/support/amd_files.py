"""Writes small AMD profiles whose numbers are easy to follow."""

import csv
import gzip
import io
import sqlite3

# Two dies of five CUs at 1 GHz, and 1000 / 1000 * 32 * 10 = 320 GB/s of memory.
SYSINFO = {
    "command": "./app -n 3", "version": 3, "gpu_model": "MI300X_A1", "gpu_arch": "gfx942", "cu_per_gpu": 10,
    "simd_per_cu": 4, "se_per_gpu": 2, "wave_size": 64, "max_waves_per_cu": 32, "max_sclk": 1000, "max_mclk": 1000,
    "total_l2_chan": 2, "lds_banks_per_cu": 32, "sqc_per_gpu": 5, "num_xcd": 2, "num_hbm_channels": 10,
}
EPOCH = 2**60 + 1

# A launch of 1000 ns and 1000 cycles.
COUNTERS = {
    "GRBM_GUI_ACTIVE": 2000, "SQ_WAVES": 16, "SQ_WAVE_CYCLES": 8000, "SQ_ACTIVE_INST_VALU": 4000,
    "SQ_ACTIVE_INST_SCA": 500, "SQ_VALU_MFMA_BUSY_CYCLES": 24000, "SQ_LDS_IDX_ACTIVE": 400, "SQ_LDS_BANK_CONFLICT": 300,
    "SQ_INSTS_LDS": 50, "SQ_INSTS_VALU_ADD_F32": 1, "SQ_INSTS_VALU_MUL_F32": 2, "SQ_INSTS_VALU_FMA_F32": 3,
    "SQ_INSTS_VALU_TRANS_F32": 4, "SQ_INSTS_VALU_MFMA_MOPS_F16": 2, "TCP_TOTAL_CACHE_ACCESSES_sum": 1000,
    "TCP_TCC_READ_REQ_sum": 200, "TCP_TCC_WRITE_REQ_sum": 90, "TCP_TCC_ATOMIC_WITH_RET_REQ_sum": 4,
    "TCP_TCC_ATOMIC_WITHOUT_RET_REQ_sum": 6, "TCC_HIT_sum": 75, "TCC_MISS_sum": 225, "TCC_EA0_RDREQ_sum": 600,
    "TCC_EA0_RDREQ_32B_sum": 100, "TCC_BUBBLE_sum": 400, "TCC_EA0_WRREQ_sum": 400, "TCC_EA0_WRREQ_64B_sum": 200,
    "TCC_HIT[0]": 30, "TCC_HIT[1]": 45,
} | {f"SQ_INSTS_VALU_{kind}_F{bits}": 0 for kind in ("ADD", "MUL", "FMA", "TRANS") for bits in (16, 64)}


def write_csv(path, rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    path.parent.mkdir(parents=True, exist_ok=True)
    content = text.getvalue().encode()
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path


def write_database(path, prefix, tables, page_size=4096, keys=None):
    """Like AMD's tools, it makes all tables before it fills them. @keys gives some tables' primary keys."""
    with sqlite3.connect(path) as connection:
        connection.execute(f"PRAGMA page_size = {page_size}")
        for name, rows in tables.items():
            primary = (keys or {}).get(name)
            columns = ", ".join(f'"{key}" INTEGER PRIMARY KEY' if key == primary else f'"{key}"' for key in rows[0])
            connection.execute(f"CREATE TABLE {prefix}{name} ({columns})")
        for name, rows in tables.items():
            connection.executemany(f"INSERT INTO {prefix}{name} VALUES ({', '.join('?' * len(rows[0]))})",
                                   [list(row.values()) for row in rows])
    connection.close()
    return path


def dispatch(number, kernel="saxpy(int, float*)", duration=1000, **more):
    start = EPOCH + 100000 * number
    return {
        "Dispatch_ID": number, "Kernel_Name": kernel, "GPU_ID": 2, "Grid_Size": 1024, "Workgroup_Size": 256,
        "LDS_Per_Workgroup": 16384, "Scratch_Per_Workitem": 0, "Arch_VGPR": 40, "Accum_VGPR": 8, "SGPR": 32,
        "Start_Timestamp": start, "End_Timestamp": start + duration,
    } | more


def long_rows(launch, counters):
    return [launch | {"Counter_Name": name, "Counter_Value": value} for name, value in counters.items()]


def workload(folder, files=None, **sysinfo):
    """@files maps names to rows; by default there is one launch with COUNTERS."""
    write_csv(folder / "sysinfo.csv", [SYSINFO | sysinfo])
    for name, rows in (files or {"pmc_perf.csv": [dispatch(0, **COUNTERS)]}).items():
        write_csv(folder / name, rows)
    return folder


def by_kernel(cli, path, *arguments):
    """Maps (kernel, metric, statistic) to the row."""
    return {(row["kernel"], row["metric"], row["statistic"]): row for row in cli.rows("metrics", path, *arguments)}


def column(cli, path, metric, *arguments):
    """A metric's value in each launch."""
    rows = cli.rows("metrics", path, "--by", "launch", "--metric", metric, *arguments)
    return [float(row["value"]) if row["value"] else None for row in rows]
