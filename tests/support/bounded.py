"""Runs ridgeline-cli under a cap of 1 GB, and measures CPU time, which a busy machine does not stretch."""

import resource
import subprocess

from programs import SANITIZER_STATUS

CAP_BYTES = 10**9
REFUSAL_SECONDS = 2
PATIENCE_SECONDS = 20
KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30


def run_capped(cli, *arguments, patience=PATIENCE_SECONDS):
    """ASan reserves terabytes, so its own limit on resident memory stands in for the kernel's."""
    def set_caps():
        resource.setrlimit(resource.RLIMIT_CPU, (patience, patience))
        if b"libasan" not in cli.program.read_bytes():
            resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    usage = cli.home / "usage"
    done = subprocess.run(
        ["/usr/bin/time", "--quiet", "--format", "%U %S %M", "--output", usage, cli.program, *map(str, arguments)],
        env=cli.env | {"ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}:quarantine_size_mb=1:hard_rss_limit_mb=1000"},
        preexec_fn=set_caps, cwd=cli.home, capture_output=True, text=True, check=False)
    user, system, peak_kib = map(float, usage.read_text().split())
    assert peak_kib * KIB < CAP_BYTES, done.stderr
    done.seconds = user + system
    print(f"{done.seconds:.2f} s, {peak_kib / KIB:.0f} MiB: {done.stderr[-100:].strip()}")
    return done


def opens(cli, *arguments, patience=PATIENCE_SECONDS):
    done = run_capped(cli, *arguments, patience=patience)
    assert done.returncode == 0, done.stderr
    return done


def run_promptly(cli, *arguments, seconds=REFUSAL_SECONDS):
    """Neighbours that share a core or its caches can only add time, so the best of three like runs counts."""
    runs = []
    for _ in range(3):
        runs.append(done := run_capped(cli, *arguments, patience=PATIENCE_SECONDS + int(seconds)))
        assert done.returncode == runs[0].returncode, done.stderr
        if done.seconds < seconds:
            return done
    raise AssertionError(f"it took {[run.seconds for run in runs]} s of CPU time, where {seconds} s are allowed")


def opens_promptly(cli, *arguments):
    done = run_promptly(cli, *arguments)
    assert done.returncode == 0, done.stderr
    return done


def is_refused(cli, words, *arguments, seconds=REFUSAL_SECONDS):
    done = run_promptly(cli, *arguments, seconds=seconds)
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr, done.stderr[:2000]


def write_sparse(path, *parts):
    """A number among the parts is that many zeros, which take no room."""
    with path.open("wb") as file:
        for part in parts:
            file.seek(part, 1) if isinstance(part, int) else file.write(part)
        file.truncate()
    return path
