import shutil

from programs import BEFORE, BUILD
from user_files import MANIFEST, PLUGINS, write_plugin


def test_a_pack_reloads_when_it_is_saved(cli, open_window):
    folder = cli.home / PLUGINS
    folder.mkdir(parents=True)
    window = open_window(BEFORE, "--arrangement", "kernel-detail")
    metrics = window.find(name="Metric sections")
    window.wait_for_text("Speed of light", metrics)

    cli.run("plugin", "new", folder / "mine")
    window.wait_for_text("My section", metrics)

    pack = folder / "mine/pack.json"
    sound = pack.read_text()
    pack.write_text(sound.replace('"caption"', '"captoin"'))
    window.wait_for_text("did you mean “caption”")

    pack.write_text(sound.replace("My section", "Renamed"))
    window.wait_for_text("Renamed", metrics)
    assert not [text for text in window.texts() if "captoin" in text]


def test_the_plugins_page_lists_problems_and_turns_plugins_off(cli, open_window):
    cli.run("plugin", "new", "added/mine")
    (cli.home / "added/corrupt").mkdir()
    (cli.home / "added/corrupt/libcorrupt.so").write_text("not a library" * 20)
    (cli.home / "added/corrupt/corrupt.plugin").write_text(
        "[Plugin]\nModule=corrupt\nName=Corrupt\nX-Ridgeline-Interface=1\n[View corrupt]\nTitle=Corrupt\n")
    window = open_window(BEFORE, "--arrangement", "kernel-detail", "--plugins", "added")
    metrics = window.find(name="Metric sections")
    window.wait_for_text("My section", metrics)

    window.key("ctrl+comma")
    preferences = window.find(name="Preferences")
    window.press(window.find("page tab", "Plugins", preferences))
    window.wait_for_text("invalid ELF header", preferences)
    switch = window.find("check box", within=window.find("list item", "mine", preferences))
    window.press(switch)
    window.wait(lambda: (texts := " ".join(window.texts(metrics))) and "My section" not in texts, "it to go")
    window.press(switch)
    window.wait_for_text("My section", metrics)

    window.press(window.find("check box", within=window.find("list item", "Metrics", preferences)))
    window.wait(lambda: not window.find_all("panel", "Metrics"), "the view to go")


def test_a_plugin_supplies_the_widget_of_a_section(cli, open_window):
    section = {"id": "counter", "title": "Counted", "order": 0, "widget": "counter", "tables": []}
    folder = write_plugin(cli.home / "mine", {"sections": [section]}, MANIFEST + "[SectionWidget counter]\n")
    shutil.copy(BUILD / "tests/libcounter.so", folder / "libmine.so")
    assert "Counted" not in cli.run("sections", BEFORE, "--launch", 0, "--plugins", folder).stdout

    window = open_window(BEFORE, "--plugins", folder)
    metrics = window.find(name="Metric sections")
    button = window.find("push button", "Widget of histogram", metrics)

    def is_above_next_section():
        _, top, _, height = window.box(button)
        heading = window.find(name=window.wait_for_text("Speed of light", metrics), within=metrics)
        return 0 <= window.box(heading)[1] - top - height < 30

    window.click(button)
    window.key("space")
    window.find("label", "Widget of histogram\nclicked\nclicked", metrics)
    window.wait(is_above_next_section, "the sections below to make room")

    table = window.find("tree table", within=window.view("Kernels"))
    window.click(window.find(name=window.wait_for_text("saxpy", table), within=table))
    window.find("label", "Widget of saxpy", metrics)

    window.click(window.find(name=window.wait_for_text("Speed of light", metrics), within=metrics))
    window.key("Tab", "space")
    window.find("label", "Widget of saxpy\nclicked", metrics)
