"""A profiler writes over the report that is open."""

import shutil
import time

import pytest

from programs import AFTER, BEFORE
from zstd_files import unpack


def overwrite(window, path, content, keys):
    """In place and piece by piece, with a key pressed after each piece."""
    size = len(content) // len(keys) + 1
    with open(path, "wb", buffering=0) as report:
        for i, key in enumerate(keys):
            report.write(content[i * size:(i + 1) * size])
            window.key(key)
            time.sleep(0.1)
        # A profiler is silent for long, while it replays a kernel.
        time.sleep(1)
        assert "[750] tour-before" in window.texts(window.find(None, "Selection"))


@pytest.mark.also_on_wayland
def test_the_previous_run_becomes_the_baseline(open_window, cli):
    path = cli.home / "run.ncu-rep"
    path.write_bytes(unpack(BEFORE))
    after = unpack(AFTER)
    window = open_window(path)
    strip = window.find(None, "Selection")
    window.wait_for_text("4.98 ms", strip)
    window.click(window.row(window.find("tree table", None, window.view("Kernels")), "histogram"))

    overwrite(window, path, after[:len(after) // 2], ["Down"] * 6)
    window.wait_for_text("The previous run is still shown")
    window.wait_for_text("339 µs", strip)
    window.key("Down")
    window.wait_for_text("302 µs", strip)

    overwrite(window, path, after, ["Down", "Down", "Up"])
    window.wait_for_text("run was rewritten, and has been reloaded")
    window.wait_for_text("84.3 µs", strip)
    assert "branchy" in window.texts(strip)

    path.unlink()
    window.click(window.find("label", "Compare with Previous Run"))
    window.wait_for_text("vs. run before ")
    window.wait_for_text("2.7× faster", strip)

    # No view has asked for this kernel's counters before the file went.
    window.click(window.find("label", "Comparison"))
    view = window.view("Comparison")
    window.wait_for_text("Kernel time 13.0 ms → 2.48 ms (−81.0%): 9 faster, 1 slower, 3 unchanged.", view)
    window.click(window.row(window.find("tree table", "Pairs", view), "branchy"))
    window.key("Home")
    window.wait_for_text("histogram: 4.98 ms → 33.3 µs", view)
    window.key(*["Down"] * 9)
    window.wait_for_text("transpose_tile: 84.5 µs → 33.7 µs", view)
    button_and_label = ["Shared memory passes repeated"] * 2
    change = "\n".join([*button_and_label, "93.9%", "→", "0%"])
    window.wait(lambda: f"\n{change}\n" in "\n".join([*window.texts(view), ""]), lambda: window.texts(view))


def test_a_rank_is_reloaded_though_the_whole_was_closed(open_window, tmp_path):
    for rank in "01":
        shutil.copy(BEFORE, tmp_path / f"rank{rank}.ncu-repz")
    window = open_window(tmp_path)
    strip = window.find(None, "Selection")
    window.wait_for_text("2 × 4.98 ms", strip)
    window.key("ctrl+shift+w")
    window.wait(lambda: "4.98 ms" in window.texts(strip), "one rank")
    for rank in "01":
        shutil.copy(AFTER, tmp_path / f"rank{rank}.ncu-repz")
    window.wait_for_text("33.3 µs", strip)


def test_a_replaced_run_keeps_a_dated_name_on_either_side(open_window, cli):
    path = shutil.copy(BEFORE, cli.home / "base.ncu-repz")
    window = open_window(AFTER, "--baseline", path)
    window.wait_for_text("3.7× faster")
    shutil.copy(AFTER, path)
    name = window.wait_for_text("vs. base before ").split("vs. ")[1][:len("base before 00:00:00")]
    window.key("ctrl+shift+x")
    window.wait_for_text("vs. tour-after")
    window.wait_for_text(name)


def test_reading_again_does_not_let_half_a_file_in(open_window, cli):
    path = cli.home / "run.ncu-rep"
    path.write_bytes(content := unpack(BEFORE))
    window = open_window(path)
    window.wait_for_text("13 launches")
    path.write_bytes(content[:len(content) // 2])
    window.wait_for_text("The previous run is still shown")
    window.press(window.find("push button", "Dismiss"))
    window.wait(lambda: not window.find_all("label", "Load Anyway"), "the notice to go")
    window.key("F5")
    window.wait_for_text("The previous run is still shown")
    window.wait_for_text("13 launches")
