"""The Comparison view, the header's baselines, and the menu's commands that share results."""

from pages import read_page, render_markdown
from programs import AFTER, BEFORE
from trace_files import write_trace


def choose_from_menu(window, menu, item, within=None):
    window.click(window.find(None, menu, within))
    window.choose(item)


def save_as(window, item, path):
    """The path is the one that the dialog suggests."""
    choose_from_menu(window, "Main Menu", item)
    dialog = window.wait(lambda: [top for top in window.root if top.name == item], "the dialog")[0]
    window.find("label", path.parent.name, dialog)
    window.press(window.find("label", "Save", dialog).parent)
    window.wait(path.exists, path.name)
    window.focus()


def test_find_the_regression_then_swap_and_clear(open_window):
    window = open_window(AFTER, "--baseline", BEFORE, "--arrangement", "compare")
    view, strip = window.view("Comparison"), window.find(None, "Selection")
    window.wait_for_text("Kernel time 13.0 ms → 2.48 ms (−81.0%): 9 faster, 1 slower, 3 unchanged.", view)
    window.click(window.row(window.find("tree table", "Pairs", view), "histogram"))
    window.wait_for_text("histogram: 4.98 ms → 33.3 µs, 149× faster", view)
    window.key(*["Down"] * 6)
    window.wait_for_text("normalize: 49.3 µs → 317 µs, 6.4× slower", view)
    window.wait(lambda: {"Block size", "256 threads", "32 threads"} <= set(window.texts(view)), "what changed most")
    window.wait_for_text("6.4× slower, noise unknown", strip)

    window.press(window.find("push button", "Copy as Markdown", view))
    copied = render_markdown(window.wait(window.clipboard, "the clipboard"))
    assert len(copied.rows) == 14 and copied.rows[7][::5] == ["normalize", "6.4× slower"]

    window.press(window.find("push button", "Swap with the Baseline"))
    window.wait_for_text("normalize: 317 µs → 49.3 µs, 6.4× faster", view)
    window.find("label", "vs. tour-after")
    window.wait_for_text("Kernel time 2.48 ms → 13.0 ms", view)
    window.key("Up")
    window.wait(lambda: "normalize" not in window.texts(strip), "the keyboard to be back in the list")
    window.key("Down")
    window.wait_for_text("normalize: 317 µs → 49.3 µs, 6.4× faster", view)
    window.press(window.find("push button", "Stop Comparing"))
    window.wait(lambda: not window.find_all("label", "vs. tour-after"), "the baseline to go")

    window.key("ctrl+b")
    window.find("label", "vs. normalize · tour-before")
    window.click(window.find("label", "Kernels"))
    window.click(window.row(window.find("tree table", None, window.view("Kernels")), "histogram"))
    window.wait_for_text("101× slower", strip)
    choose_from_menu(window, "Baselines", "tour-after")
    window.wait_for_text("149× slower", strip)


def test_a_run_that_is_its_own_baseline_says_so(open_window):
    window = open_window(AFTER, "--baseline", BEFORE, "--arrangement", "compare")
    view = window.view("Comparison")
    window.wait_for_text("Kernel time 13.0 ms → 2.48 ms", view)
    assert not any("its own baseline" in text for text in window.texts(view))
    window.key("ctrl+shift+b")
    window.wait_for_text("This run is its own baseline.", view)


def test_pairs_by_hand_and_by_operator_reach_the_report(open_window, cli):
    old = write_trace(cli.home / "old", ("gemm", 100, "mm"), ("plus", 10, "add"))
    new = write_trace(cli.home / "new", ("part1", 200, "mm"), ("part2", 60, "mm"), ("sum", 5, "add"))
    window = open_window(new, "--baseline", old, "--arrangement", "compare")
    view = window.view("Comparison")
    window.wait_for_text("part1 has no partner in the baseline", view)
    window.wait_for_text("3 added, 2 removed", view)

    window.press(window.find("push button", "Compare by Operator", view))
    window.wait_for_text("mm: 100 µs → 260 µs", view)
    window.wait_for_text("Paired: 100% of the time", view)
    choose_from_menu(window, "What Is Paired", "By Kernel", view)
    window.wait_for_text("part1 has no partner in the baseline", view)

    window.click(window.find(None, "Pair by Hand", view))
    window.find("list item", "gemm", view)
    window.type("gemm")
    window.wait(lambda: not window.find_all("list item", "plus", view), "the search")
    window.key("Return")
    window.wait_for_text("part1 against gemm: 100 µs → 200 µs, 2.0× slower", view)

    save_as(window, "Save a Report…", cli.home / "new-report.html")
    page = read_page(cli.home / "new-report.html")
    assert "2.0× slower (by hand: was gemm)" in page.text and "Against the baseline’s gemm, at 100 µs" in page.text

    window.key("ctrl+f")
    window.type("part")
    window.wait_for_text("The launches that pass the filter are compared", view)
    window.type(" >")
    window.wait_for_text("Filter: ")
    (cli.home / "new-report.html").unlink()
    save_as(window, "Save a Report…", cli.home / "new-report.html")
    assert "Filter: part" in (text := read_page(cli.home / "new-report.html").text) and "part >" not in text
    save_as(window, "Export as SQLite…", cli.home / "new-export.db")
    assert [row["kernel"] for row in cli.rows("kernels", "new-export.db")] == ["part1", "part2"]


def test_every_view_gives_the_figure_of_the_command_under_a_filter(open_window, cli):
    old = write_trace(cli.home / "old", *[("k", 100)] * 3, ("k", 2000))
    new = write_trace(cli.home / "new", *[("k", 100)] * 3, ("k", 2800))
    assert cli.rows("compare", old, new, "--filter", "duration > 1ms")[0]["change_pct"] == "40"
    window = open_window(new, "--baseline", old, "--arrangement", "compare")
    view, strip = window.view("Comparison"), window.find(None, "Selection")
    window.wait_for_text("1.35× slower", strip)
    window.key("ctrl+f")
    window.type("duration > 1ms")
    window.wait_for_text("1.40× slower", strip)
    window.wait_for_text("Kernel time 2.00 ms → 2.80 ms (+40.0%)", view)
    window.wait_for_text("k: 2.00 ms → 2.80 ms, slower", view)
    window.wait_for_text("+40.0%", window.find("tree table", "Pairs", view))
    window.click(window.find("label", "Kernels"))
    window.wait_for_text("1.40× slower", window.find("tree table", None, window.view("Kernels")))
