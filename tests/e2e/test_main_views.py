"""The main job: a real report in the four main views, and the Metrics view's own tools."""

import subprocess

import pytest

from ncu_files import Report
from programs import AFTER, BEFORE, CAPTURES, SAMPLES
from user_files import write_plugin


@pytest.mark.also_on_wayland
def test_four_views_follow_the_selection(open_window):
    window = open_window("--sample")
    table = window.find("tree table", "Kernel table")
    metrics = window.find("tree table", "Metric sections")
    roofline = window.find("image", "Roofline")
    strip = window.find("panel", "Selection")
    window.wait_for_rows(table, "histogram, Time 4.98 ms, Calls 1, Limited by Atomics", "blas::matmul, Time 3.17 ms")
    window.row(metrics, "Duration [ms], 4.98")

    window.key("Down")
    window.row(metrics, "Duration [ms], 3.17")
    window.click(window.row(table, "saxpy"))
    window.row(metrics, "Duration [µs], 183")
    assert {"saxpy", "(65536, 1, 1) × (256, 1, 1)", "183 µs", "NVIDIA H200 · sm_90", "[750] tour-before"} <= set(
        window.texts(strip))
    window.wait(lambda: "Selected: saxpy" in roofline.description, lambda: roofline.description)
    window.click(window.find("page tab", "Memory"))
    memory = window.find("image", "Memory chart")
    window.wait(lambda: "Read 537 MB" in memory.description, lambda: memory.description)

    window.click(window.row(table, "saxpy"))
    window.key("Home")
    window.wait(lambda: "Read 67.1 MB" in memory.description, lambda: memory.description)
    window.key("ctrl+u")
    window.row(metrics, "Duration [ns], 4978720")

    window.click(window.find("push button", "Main Menu"))
    window.choose("HIP")
    window.wait_for_text("Workgroup [work-items]", window.view("Kernels"))


@pytest.mark.also_on_wayland
def test_popovers_in_quick_succession_replace_each_other_and_give_the_keyboard_back(open_window):
    window = open_window(BEFORE, "--arrangement", "kernel-detail")
    metrics = window.find("tree table", "Metric sections")
    window.click(window.row(metrics, "Duration"))
    for _ in range(4):
        window.key("Menu")
        window.find("menu item", "Explain", metrics)
        window.type("no such thing")
        window.key("Escape")
        window.wait(lambda: not any(role in ("menu item", "separator") for _, role, _ in window.walk(metrics)),
                    "the popovers to close")
    window.key("ctrl+p")
    window.wait_for_rows(metrics, "Pinned", "Duration")


@pytest.mark.also_on_wayland
def test_a_menu_opens_once_the_button_is_up_unless_escape_came_first(open_window):
    window = open_window(BEFORE, "--arrangement", "kernel-detail")
    metrics = window.find("tree table", "Metric sections")
    window.click(window.row(metrics, "Duration"))
    with window.holding(3):
        assert not window.find_all("menu item", "Explain", metrics)
    window.find("menu item", "Explain", metrics)
    window.key("Escape")
    window.wait(lambda: not window.find_all("menu item", "Explain", metrics), "the menu to close")
    window.click(window.row(metrics, "Duration"))
    with window.holding(3):
        window.key("Escape")
    window.key("ctrl+p")
    window.wait_for_rows(metrics, "Pinned", "Duration")
    assert not window.find_all("menu item", "Explain", metrics)


@pytest.mark.also_on_wayland
def test_metrics_are_searched_explained_pinned_and_made_columns(open_window):
    window = open_window(BEFORE, "--arrangement", "kernel-detail")
    metrics = window.find("tree table", "Metric sections")
    window.row(metrics, "Duration")
    window.click(window.row(metrics, "Speed of light"))
    window.wait_for_rows_without(metrics, "Duration")

    search = window.find("entry", "Search metrics")
    window.click_into(search)
    window.type("L2 hit rate")
    window.wait(lambda: 0 < len(window.rows(metrics)) < 8, "the search")
    row = window.row(metrics, "L2 hit rate")
    value = row.name.split(", ")[-1]
    window.click(row, times=2)
    window.wait(lambda: any("lts__t_sector_hit_rate" in name for *_, name in window.walk(metrics)), "the formula")
    window.key("Escape", "ctrl+p", "Menu")
    window.choose("Make It a Column")
    window.click_into(search)
    window.key("ctrl+a")
    window.type("no such thing")
    window.wait_for_text("No metric matches", window.view("Metrics"))
    window.close()

    window = open_window(BEFORE)
    metrics = window.find("tree table", "Metric sections")
    window.row(metrics, "Speed of light")
    rows = window.wait_for_rows(metrics, "Pinned", f"L2 hit rate [%], {value}")
    assert "Speed of light" in rows and not any("Duration" in row for row in rows)
    assert f"L2 hit rate {value}%" in window.row(window.find("tree table", "Kernel table"), "histogram").name


def test_only_changes_come_largest_first(open_window, tmp_path):
    def run(name, registers, blocks):
        return Report().launch("k", 900, {"launch__registers_per_thread": registers},
                               grid=(blocks, 1, 1)).save(tmp_path / name)

    window = open_window(run("new", 64, 900), "--baseline", run("old", 32, 1000), "--arrangement", "kernel-detail")
    metrics = window.find("tree table", "Metric sections")
    window.row(metrics, "Block size")
    window.click(window.find(None, "Only Changes"))
    changes = [row for row in window.wait_for_rows_without(metrics, "Block size") if "%" in row]
    assert changes[0].startswith("Registers") and "+100%" in changes[0]
    assert changes[1].startswith("Grid size") and "−10.0%" in changes[1]


def test_empty_states_say_what_is_missing(open_window, tmp_path):
    window = open_window(CAPTURES / "duration-only.ncu-repz", Report().save(tmp_path / "empty"), AFTER)
    window.row(window.find("tree table", "List of findings"), "ncu --set")
    window.wait_for_rows_without(window.find("tree table", "Metric sections"), "ncu --set")
    window.key("alt+1")
    window.wait_for_text("ncu --set", window.view("Roofline"))
    window.choose_profile("empty")
    window.wait_for_text("it holds no kernel launches", window.view("Profile"))
    window.click(window.find("page tab", "Kernels"))
    window.wait_for_text("No kernels", window.view("Kernels"))


@pytest.mark.also_on_wayland
def test_percentage_bars_run_from_0_to_100(open_window, tmp_path):
    shares = {"a": 0.47, "b": 25.0, "c": 50.0, "d": 100.0, "e": 140.0}
    write_plugin(tmp_path / "mine", {"sections": [
        {"id": "mine", "title": "Mine", "order": 0, "tables": [
            {"kind": "bars", "caption": "One each.", "rows": [{"label": name, "formula": str(value), "unit": "%"}]}
            for name, value in shares.items()]}]})
    window = open_window(Report().launch("k", 900).save(tmp_path / "run"), "--plugins", tmp_path / "mine",
                         "--arrangement", "kernel-detail")
    metrics = window.find("tree table", "Metric sections")

    def measure_bar(x, y, width, height):
        pixels = subprocess.run(["convert", tmp_path / "window.png", "-crop", f"{width}x{height}+{x}+{y}",
                                 "-depth", "8", "rgb:-"], capture_output=True, check=True).stdout
        return sum(blue - red > 100 for red, blue in zip(pixels[::3], pixels[2::3]))

    def measure_bars():
        boxes = [window.box(window.row(metrics, f"{name} [%]")) for name in shares]
        window.screenshot(tmp_path / "window.png")
        *parts, full, over = (measure_bar(*box) for box in boxes)
        return [part / full for part in parts] if over == full > 0 else (full, over)

    window.wait_for_value(measure_bars, pytest.approx([0, 0.25, 0.5], abs=0.03))


def test_a_join_outlasts_another_reading_of_its_trace(open_window):
    trace = SAMPLES / "transformer.pt.trace.json.gz"
    window = open_window(trace, "--with", SAMPLES / "transformer.ncu-repz", "--baseline", trace, "--baseline", BEFORE)
    window.wait_for_text("tour-before")
    window.wait_for_text("cycles†", window.find("panel", "Selection"))
