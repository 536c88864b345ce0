"""build-aux/check-threads runs this again, under ThreadSanitizer."""

import gzip
import os
import re
import subprocess

from amd_files import COUNTERS, dispatch, workload
from ncu_files import Report
from programs import AFTER, BEFORE, BUILD, environment

SECONDS = 60


def write_files(folder):
    for sample in BEFORE, AFTER:
        subprocess.run(["zstd", "--quiet", "-d", sample, "-o", folder / sample.stem], check=True)
    (folder / "ranks").mkdir()
    for rank in range(4):
        report = Report()
        report.block(*(report.kernel(f"k{i % 9}", 1000 + i * rank) for i in range(300)))
        (folder / f"ranks/{rank}").write_bytes(gzip.compress(report.data))
    # So large that its snapshot is made in the background.
    (folder / "large").write_bytes((folder / AFTER.stem).read_bytes())
    os.truncate(folder / "large", 40 << 20)
    (folder / "damaged").write_bytes(report.data[:30])
    workload(folder / "amd", {"pmc_perf.csv": [dispatch(i, f"k{i % 5}", **COUNTERS) for i in range(200)]})
    return [AFTER, *(folder / name for name in (BEFORE.stem, AFTER.stem, "ranks", "large", "damaged", "amd"))]


def test_a_minute_of_opening_cancelling_and_closing(desktop, tmp_path):
    env = environment(tmp_path) | desktop.env | {
        "GSK_RENDERER": "cairo", "GDK_DEBUG": "gl-disable", "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local",
        "ADW_DISABLE_PORTAL": "1", "GTK_A11Y": "none", "ASAN_OPTIONS": "detect_leaks=0"}
    done = subprocess.run([BUILD / "tests/faults/churn", str(SECONDS), *write_files(tmp_path)], env=env,
                          capture_output=True, text=True, timeout=4 * SECONDS, check=False)
    assert done.returncode == 0 and done.stderr == "", done.stderr
    print(done.stdout)
    steps, profiles = map(int, re.findall(r"\d+", done.stdout))
    assert steps > profiles / 5 > 0
