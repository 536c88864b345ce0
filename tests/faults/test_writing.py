"""Whatever goes wrong while a command writes, the old file stays whole."""

import os
import signal
import subprocess

import pytest

from amd_files import workload
from faults import BOUND_BY_PERMISSIONS, fault, network_file_system, read_folder
from programs import AFTER, BEFORE
from zstd_files import skippable

WRITERS = {"export.db": ["export"], "chart.svg": ["chart", "roofline"], "report.html": ["report"]}
OLD = b"what the user had"


@pytest.fixture(params=WRITERS)
def writing(request, cli, tmp_path):
    """A command line, and the file that it would replace."""
    output = tmp_path / "out" / request.param
    output.parent.mkdir()
    output.write_bytes(OLD)
    return [*WRITERS[request.param], str(workload(tmp_path / "run")), "-o", str(output)], output


@pytest.mark.parametrize("call", ["write", "fsync", "rename"])
def test_a_full_disk(cli, writing, call):
    words, output = writing
    said = cli.error(*words, env=fault("full", call, output.parent, after=3000))
    assert output.name in said and ("No space left" in said or "disk is full" in said)
    assert read_folder(output.parent) == {output.name: OLD}


@pytest.mark.parametrize("call", ["write", "rename"])
def test_a_kill(cli, writing, call):
    words, output = writing
    cli.run(*words, env=fault("kill", call, output.parent, after=3000), status=-signal.SIGKILL)
    assert output.read_bytes() == OLD
    # Only between its last two calls does the new file have a name of its own.
    assert len(read_folder(output.parent)) == (1 if call == "write" else 2)


@pytest.mark.parametrize("call", ["write", "rename"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_an_interruption_leaves_nothing_even_on_nfs(cli, writing, call, number):
    words, output = writing
    # A shell starts its background jobs with SIGINT ignored.
    former = signal.signal(signal.SIGINT, signal.default_int_handler)
    cli.run(*words, env=network_file_system() | fault(str(int(number)), call, output.parent, after=3000),
            status=-number)
    signal.signal(signal.SIGINT, former)
    assert read_folder(output.parent) == {output.name: OLD}


@pytest.mark.parametrize("env", [{}, network_file_system()], ids=["local", "network"])
def test_the_mode_stays_and_a_link_is_written_through(cli, writing, env):
    words, output = writing
    real = output.rename(output.parent.parent / "real")
    real.chmod(0o640)
    output.symlink_to("../real")
    cli.run(*words, env=env)
    assert output.is_symlink() and real.stat().st_size > 3000 and real.stat().st_mode & 0o777 == 0o640
    real.unlink()
    cli.run(*words, env=env)
    assert output.is_symlink() and real.stat().st_size > 3000 and list(read_folder(output.parent)) == [output.name]


def test_a_file_that_is_protected_stays(cli, writing):
    words, output = writing
    output.chmod(0o444)
    done = subprocess.run([*BOUND_BY_PERMISSIONS, cli.program, *words], env=cli.env, capture_output=True, check=False)
    assert done.returncode == 2 and b"Permission denied" in done.stderr and output.read_bytes() == OLD


def test_stored_ceilings_keep_their_mode_and_link(cli):
    cli.run("ceilings", BEFORE, "--set", "dram=1000")
    stored, = (cli.home / ".local/share/ridgeline/plugins").glob("*/*.json")
    real = stored.rename(cli.home / "dotfile")
    real.chmod(0o600)
    stored.symlink_to(real)
    cli.run("ceilings", BEFORE, "--set", "dram=2345")
    assert stored.is_symlink() and "2345" in real.read_text() and real.stat().st_mode & 0o777 == 0o600


def test_a_read_only_folder(cli, writing):
    words, output = writing

    def run():
        return subprocess.run([*BOUND_BY_PERMISSIONS, cli.program, *words], env=cli.env, capture_output=True, text=True,
                              check=False)
    output.parent.chmod(0o555)
    done = run()
    assert done.returncode == 2 and output.name in done.stderr and "Permission denied" in done.stderr
    assert read_folder(output.parent) == {output.name: OLD}

    output.parent.chmod(0o755)
    assert run().returncode == 0 and len(output.read_bytes()) > 3000


def test_a_profile_opens_without_a_cache(cli, tmp_path):
    """A small packed file needs none, and a larger one does without if it must."""
    cache = cli.home / ".cache"
    expected = cli.run("kernels", AFTER, env=fault("kill", "write", cache)).stdout
    larger = tmp_path / AFTER.name
    larger.write_bytes(AFTER.read_bytes() + skippable(1 << 20))
    cli.run("kernels", larger, env=fault("kill", "write", cache), status=-signal.SIGKILL)
    assert cli.run("kernels", larger, env=fault("full", "write", cache, after=300000)).stdout == expected
    assert cli.run("kernels", larger, env={"XDG_CACHE_HOME": "/dev/null/cache"}).stdout == expected
    assert read_folder(cache) == {}


OUTPUTS = [["--version"], ["--help"], ["kernels", "--help"], ["kernels", AFTER],
           *(["metrics", AFTER, "--launch", "0", "--format", name] for name in ("table", "csv", "json", "markdown"))]


def print_to(cli, words, output):
    done = subprocess.run([cli.program, *words], env=cli.env, stdout=output, stderr=subprocess.PIPE, text=True,
                          check=False)
    return done.returncode, done.stderr


@pytest.mark.parametrize("words", OUTPUTS, ids=lambda words: f"{words[0]} {os.path.basename(words[-1])}")
def test_standard_output_that_is_closed_or_full(cli, words):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe, open("/dev/full", "wb") as full:
        assert print_to(cli, words, pipe) == (0, "")
        assert print_to(cli, words, full) == (2, "ridgeline-cli: standard output: No space left on device\n")


def test_a_closed_pipe_does_not_hide_a_failed_check(cli):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert print_to(cli, ["check", BEFORE, AFTER, "--max-slowdown", "5"], pipe)[0] == 1
