import subprocess

from programs import BUILD, CAPTURES
from window import window_environment


def test_200_rounds_leave_no_widget_and_no_memory(desktop, tmp_path):
    env = window_environment(desktop, tmp_path) | {"GTK_A11Y": "none"}
    done = subprocess.run([BUILD / "tests/app/window-rounds", CAPTURES / "app-replay.ncu-repz",
                           CAPTURES / "two-processes.ncu-repz"], env=env, capture_output=True, text=True, timeout=900,
                          check=False)
    print(done.stdout)
    assert done.returncode == 0, done.stderr
