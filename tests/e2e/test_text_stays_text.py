"""What a profile says is never markup, a formula or a control code in what we write."""

import csv
import io
import os
import re
import subprocess
import tty
from xml.etree import ElementTree

import pytest

from odd_names import LINKS, MARKUP, write_odd_profile
from pages import read_page, render_markdown
from programs import Cli, parse_cell

CONTROL_CODE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e]")
COMMANDS = [("info",), ("kernels",), ("launches",), ("sections",), ("findings",), ("roofline",), ("memory",),
            ("occupancy",), ("metrics", "--metric", "*name*"), ("query", "SELECT kernel FROM kernels")]
MARKUP_TAGS = {"q", "em", "del", "ul", "ol", "script"}


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    return write_odd_profile(Cli(tmp_path_factory.mktemp("odd")))


def list_commands(path):
    return [(name, path, *rest) for name, *rest in COMMANDS] + [("compare", path, path, "--why")]


def check_picture(svg):
    """Letters are drawn as shapes, so a picture holds no text at all."""
    for element in ElementTree.fromstring(svg).iter():
        assert not (element.text or "").strip()
        assert element.tag.split("}")[1] not in ("q", "script", "a", "foreignObject")


def check_cells(text, separator):
    cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
    assert [cell for cell in cells if isinstance(parse_cell(cell), str) and cell.lstrip()[0] in "=+-@"] == []
    assert any(cell.startswith("'") for cell in cells)


@pytest.mark.parametrize("name", ["report.html", "report.md"])
def test_a_report(cli, odd, name):
    cli.run("report", odd, "--baseline", odd, "-o", name)
    page = read_page(cli.home / name)
    assert MARKUP[1:] in page.headings[5] and [LINKS, MARKUP] in page.rows
    assert not MARKUP_TAGS & {tag for tag, _ in page.elements}
    assert all(re.fullmatch(r"#kernel-\d", attributes["href"]) for tag, attributes in page.elements if tag == "a")
    assert not CONTROL_CODE.search((cli.home / name).read_text())
    assert len(page.pictures) == 4
    for picture in page.pictures:
        check_picture(picture)


def test_markdown_tables(cli, odd):
    for command in list_commands(odd) + [("check", odd, odd, "--limit", "duration_ns<1s")]:
        text = cli.run(*command, "--format", "markdown").stdout
        page = render_markdown(text)
        assert not (MARKUP_TAGS | {"a", "strong"}) & {tag for tag, _ in page.elements}, command
        assert not CONTROL_CODE.search(text), command
        assert MARKUP[1:] in page.text or command[0] == "memory", command


def test_tables_and_warnings_for_a_terminal(cli, odd):
    for command in list_commands(odd) + [("explain", odd, "dram_bytes")]:
        done = cli.run(*command)
        assert "\ufffd[31m" in done.stderr and not CONTROL_CODE.search(done.stdout + done.stderr), command


@pytest.mark.parametrize("form", ["csv", "json"])
def test_data_keeps_control_codes_from_a_terminal_only(cli, odd, form):
    screen, terminal = os.openpty()
    tty.setraw(terminal)
    subprocess.run([cli.program, "kernels", odd, "--format", form], stdout=terminal, stderr=subprocess.DEVNULL,
                   env=cli.env, check=True)
    os.write(terminal, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert "@\ufffd[31m" in shown.decode() and not CONTROL_CODE.search(shown.decode())
    assert "[31m\x9b" in cli.run("kernels", odd, "--format", form).stdout


def test_csv(cli, odd):
    for command in list_commands(odd):
        check_cells(cli.run(*command, "--format", "csv").stdout, ",")


def test_sql_gets_values_not_statements(cli, odd):
    cli.run("export", odd, "-o", "again.db")
    assert cli.rows("query", "again.db", "SELECT kernel FROM kernels")[0] == {"kernel": "'" + MARKUP}


def test_copied_rows(open_window, odd):
    window = open_window(odd)
    window.click(window.row(window.find("tree table", None, window.view("Kernels")), "="))
    window.key("ctrl+a", "ctrl+c")
    check_cells(window.wait(window.clipboard, "the clipboard"), "\t")
