import shutil
import subprocess
from pathlib import Path

from programs import BUILD, ROOT

PLANTED = {"symbols": "libridgeline-1: rdg_no_such_function", "flags": "kernels: --no-such-flag",
           "columns": "kernels FILE: no_such_column"}


def test_nothing_is_gone_but_what_was_never_there(tmp_path):
    for name, line in PLANTED.items():
        with open(shutil.copy(Path(__file__).with_name(f"{name}.txt"), tmp_path), "a") as file:
            print(line, file=file)
    done = subprocess.run([ROOT / "build-aux/promises", "--build", BUILD, "--lists", tmp_path], capture_output=True,
                          text=True, check=False)
    assert (done.returncode, done.stderr) == (1, "")
    assert [line for line in done.stdout.splitlines() if line.startswith("gone")] == [
        f"gone from {name}: {line}" for name, line in PLANTED.items()]
