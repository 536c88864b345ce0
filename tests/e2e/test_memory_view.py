from programs import AFTER, BEFORE
from user_files import write_document, write_view_state


def find_chart(window):
    return window.find("image", "Memory chart")


def wait_for_words(window, chart, words):
    window.wait(lambda: words in chart.description, lambda: f"“{words}” in {chart.description}")


def test_modes_differences_and_keyboard(open_window):
    window = open_window(BEFORE, "--baseline", AFTER, "--arrangement", "memory")
    view = window.view("Memory")
    chart = find_chart(window)
    wait_for_words(window, chart, "DRAM → L2 cache: Read 67.1 MB (+0%)")
    window.click(window.find(None, "Per Second", within=view))
    wait_for_words(window, chart, "DRAM → L2 cache: Read 13.5 GB/s")
    window.click(window.find(None, "% of Peak", within=view))
    wait_for_words(window, chart, "DRAM → L2 cache: Read 0.28%")

    window.click(window.point(chart, 0.4, 0.01))
    window.key("plus", "plus", "n")
    wait_for_words(window, chart, "global_instructions = ")
    window.key("Return")
    window.wait_for_text("Global, Instructions", within=window.find(None, "Metric sections"))
    window.key("ctrl+c")
    window.wait_for_toast("Copied the picture")


def test_saved_layout_that_is_wrong_says_so(open_window, cli):
    layout = write_document(cli.home / "mine.json", {"blocks": [{"id": "<b>"}]})
    write_view_state(cli.home, "memory-chart", layout=layout.as_uri(), traffic="rate")
    window = open_window(BEFORE, "--arrangement", "memory")
    window.wait_for_text("mine.json: $.blocks[0].column: expected a number", within=window.view("Memory"))
    wait_for_words(window, find_chart(window), "Read 13.5 GB/s")
