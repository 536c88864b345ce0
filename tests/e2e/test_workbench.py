"""Docking and arrangements, with a real pointer and by keyboard."""

import json

import jsonschema
import pytest

from ncu_files import Report
from programs import BEFORE, ROOT
from user_files import ARRANGEMENTS, write_arrangement

TABLES = "Kernels Comparison Profile"


@pytest.fixture
def report(tmp_path):
    """It has a point for the roofline, and so opens on Overview."""
    counters = {f"sm__sass_thread_inst_executed_op_{kind}_pred_on.sum": 1000 for kind in ("fadd", "fmul", "ffma")}
    counters["dram__bytes.sum"] = 1000
    return Report().launch("first", 900, counters).launch("second", 100).save(tmp_path / "run.ncu-rep")


@pytest.fixture
def own(cli):
    folder = cli.home / ARRANGEMENTS
    folder.mkdir(parents=True)
    return folder


def panes(window):
    """The tabs of each pane, in the order of the tree of splits."""
    found = []
    for _, role, name in window.walk():
        if role == "page tab list":
            found.append([])
        elif role == "page tab":
            found[-1].append(name)
    return found


def wait_for_panes(window, *expected):
    window.wait_for_value(lambda: panes(window), [text.split() for text in expected])


def use_menu(window, *items):
    window.click(window.find("push button", "Arrangements and Views"))
    window.choose(*items)


def test_dragging_closing_saving_and_restarting(open_window, report, own):
    window = open_window(report)
    wait_for_panes(window, "Kernels Comparison Profile", "Findings Source", "Roofline Memory Timeline", "Metrics")
    window.drag(window.find("page tab", "Memory"), window.point(window.view("Metrics"), 0.95))
    wait_for_panes(window, "Kernels Comparison Profile", "Findings Source", "Roofline Timeline", "Metrics", "Memory")
    metrics, memory = window.box(window.view("Metrics")), window.box(window.view("Memory"))
    assert memory[0] >= metrics[0] + metrics[2] and memory[1] == metrics[1]

    window.click(window.find("page tab", "Timeline"))
    window.key("ctrl+w")
    wait_for_panes(window, "Kernels Comparison Profile", "Findings Source", "Roofline", "Metrics", "Memory")
    window.drag(window.find("page tab", "Roofline"), window.view("Kernels"))
    wait_for_panes(window, "Kernels Comparison Profile Roofline", "Findings Source", "Metrics", "Memory")
    x, y, width, _ = window.box(window.view("Roofline"))
    window.drag((x + width, y + 100), (x + width - 200, y + 100))
    window.wait(lambda: window.box(window.view("Roofline"))[2] <= width - 200, "the divider to move")
    width = window.box(window.view("Roofline"))[2]

    window.click(window.find("page tab", "Findings"))
    window.key("ctrl+w")
    wait_for_panes(window, "Kernels Comparison Profile Roofline", "Source", "Metrics", "Memory")
    use_menu(window, "Open a View", "Findings")
    arranged = "Kernels Comparison Profile Roofline", "Source", "Metrics", "Memory Findings"
    wait_for_panes(window, *arranged)

    window.key("ctrl+shift+s")
    window.answer("Mine")
    window.find("label", "Mine")
    jsonschema.validate(json.loads((own / "Mine.json").read_text()),
                        json.loads((ROOT / "data/schemas/arrangement.schema.json").read_text()))
    window.close()

    window = open_window(report, size=None)
    wait_for_panes(window, *arranged)
    assert window.size() == (1400, 900)
    assert abs(window.box(window.view("Roofline"))[2] - width) <= 1

    use_menu(window, "Rename…")
    window.answer("Ours")
    window.find("label", "Ours")
    assert [path.name for path in own.iterdir()] == ["Ours.json"]
    use_menu(window, "Delete…")
    window.press(window.find("label", "Delete").parent)
    window.find("label", "Overview")
    assert not list(own.iterdir())
    use_menu(window, "Reset")
    wait_for_panes(window, "Kernels Comparison Profile", "Findings Source", "Roofline Memory Timeline", "Metrics")


def test_switching_keeps_the_selection_and_keys_do_what_dragging_does(open_window, report):
    window = open_window(report, "--arrangement", "Source")
    wait_for_panes(window, "Kernels", "Findings", "Source")
    window.wait_for_rows(window.find("tree table", "Kernel table"), "first")
    window.click(window.row(window.find("tree table", "Kernel table"), "second"))
    window.key("alt+2")
    wait_for_panes(window, TABLES, "Findings Occupancy", "Metrics")
    window.row(window.find("tree table", "List of findings"), "ncu --set full --import-source yes --kernel-name second")

    for keys, expected in [(["F6", "alt+shift+Right"], [TABLES, "Occupancy", "Findings", "Metrics"]),
                           (["alt+shift+n"], [TABLES, "Occupancy", "Metrics Findings"]),
                           (["ctrl+m"], ["Metrics Findings"]),
                           (["ctrl+m"], [TABLES, "Occupancy", "Metrics Findings"]),
                           (["alt+shift+w"], [TABLES, "Occupancy", "Metrics"])]:
        window.key(*keys)
        wait_for_panes(window, *expected)
    window.find("panel", "Findings", window.find("frame", "Findings"))
    window.focus_dialog()
    window.key("ctrl+w")
    wait_for_panes(window, TABLES, "Occupancy", "Metrics Findings")


def test_a_views_own_window_closes_with_the_main_one_and_returns_with_it(open_window, report):
    window = open_window(report, "--arrangement", "Source")
    wait_for_panes(window, "Kernels", "Findings", "Source")
    window.click(window.row(window.find("tree table", "Kernel table"), "second"))
    window.key("alt+shift+w")
    window.wait_for_text("run – Ridgeline", window.find("frame", "Kernels"))
    window.close()

    for files in [report], []:
        window = open_window(*files, size=None)
        window.find("frame", "Kernels")
        window.close()


def test_switching_from_a_views_own_window(open_window, report):
    window = open_window(report, "--arrangement", "Source")
    window.click(window.row(window.find("tree table", "Kernel table"), "second"))
    window.key("alt+shift+w")
    window.find("frame", "Kernels")
    window.focus()
    window.key("ctrl+f")
    window.focus_dialog()
    window.key("alt+2")
    wait_for_panes(window, TABLES, "Findings Occupancy", "Metrics")


def test_dock_keys_do_nothing_on_the_welcome_page(open_window, report):
    window = open_window("--arrangement", "Source")
    window.find("label", "Try the Sample", window.find("table"))
    window.key("ctrl+w", "alt+shift+w", "ctrl+o")
    window.choose_file(report)
    wait_for_panes(window, "Kernels", "Findings", "Source")


def test_panes_keep_their_shares_when_the_window_is_resized(open_window, report):
    window = open_window(report, "--arrangement", "compare")
    view = window.view("Comparison")
    window.wait_for_text("No Baseline", view)
    share = window.box(view)[2] / 1400
    for width in 1024, 1900:
        window.resize(width, 900)
        window.wait(lambda: abs(window.box(view)[2] / width - share) < 0.01, lambda: f"{share}: {window.box(view)}")


@pytest.mark.parametrize("view, control", [("memory-chart", "Layout"), ("occupancy", "Back to the profiled values")])
def test_a_narrow_pane_keeps_its_controls_in_sight(open_window, cli, view, control):
    write_arrangement(cli.home, "Mine", {
        "split": "horizontal", "ratio": 0.2, "first": {"views": [view]}, "second": {"views": ["kernel-table"]}})
    window = open_window(BEFORE, "--arrangement", "Mine")
    button, neighbour = window.find(None, control), window.view("Kernels")
    window.wait(lambda: sum(window.box(button)[::2]) <= window.box(neighbour)[0] < 300,
                lambda: f"{window.box(button)} left of {window.box(neighbour)}")


def test_a_view_of_an_absent_plugin_keeps_its_place(open_window, cli, report):
    write_arrangement(cli.home, "Mine", {
        "split": "horizontal", "ratio": 0.5, "first": {"views": ["kernel-table", "findings"]},
        "second": {"views": ["occupancy"]}})
    settings = cli.home / ".config/glib-2.0/settings/keyfile"
    settings.parent.mkdir(parents=True)
    settings.write_text("[org/ridgeline/Ridgeline]\ndisabled-plugins=['occupancy']\n")
    window = open_window(report, "--arrangement", "Mine")
    wait_for_panes(window, "Kernels Findings")
    window.click(window.find("page tab", "Findings"))
    window.key("ctrl+w")
    use_menu(window, "Save")
    window.wait_for_toast("Saved the arrangement")
    window.close()

    settings.unlink()
    wait_for_panes(open_window(report, "--arrangement", "Mine"), "Kernels", "Occupancy")


@pytest.mark.parametrize("text, cause", [('{"version": 1, "layout": {"split"', "Mine.json"),
                                         ('{"version": 99, "layout": {"views": []}}', "from a later Ridgeline")])
def test_an_unreadable_arrangement_is_left_alone(open_window, report, own, text, cause):
    (own / "Mine.json").write_text(text)
    window = open_window(report, "--arrangement", "Mine")
    assert cause in window.wait_for_text("the default is shown")
    wait_for_panes(window, "Kernels Comparison Profile", "Findings Source", "Roofline Memory Timeline", "Metrics")
    window.key("ctrl+shift+s")
    window.answer("Mine")
    window.wait_for_text("There is already an arrangement called")
    window.close()
    assert (own / "Mine.json").read_text() == text


def test_an_exported_arrangement_imports_beside_the_others(open_window, report, own, tmp_path):
    window = open_window(report, "--arrangement", "Source")
    window.click(window.find("page tab", "Findings"))
    window.key("ctrl+w")
    wait_for_panes(window, "Kernels", "Source")
    path = tmp_path / "overview.json"
    use_menu(window, "Export…")
    window.choose_file(path)
    window.wait(path.exists, "the export")
    exported = path.read_text()

    window.key("alt+2")
    wait_for_panes(window, TABLES, "Findings Occupancy", "Metrics")
    use_menu(window, "Import…")
    window.choose_file(path)
    window.find("label", "Source 2")
    wait_for_panes(window, "Kernels", "Source")
    assert json.loads((own / "Source 2.json").read_text()) == json.loads(exported)

    use_menu(window, "Import…")
    window.choose_file(report)
    window.wait_for_text("run.ncu-rep: ")
    assert [file.name for file in own.iterdir()] == ["Source 2.json"] and path.read_text() == exported

    path.write_text(json.dumps({"version": 1, "title": "For review", "layout": {"views": ["kernel-table", "kite"]}}))
    use_menu(window, "Import…")
    window.choose_file(path)
    window.find("label", "For review")
    window.wait_for_text("a view whose plugin is missing or turned off: kite.")
