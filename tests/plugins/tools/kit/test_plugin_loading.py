import shutil
import signal
import subprocess

import pytest

from crashing_plugin import install_crashing_plugin
from programs import BEFORE, BUILD, SANITIZER_STATUS
from user_files import BARE_MANIFEST, PLUGINS, write_plugin


def build_for_interface_0(library):
    source = ("int ridgeline_module_interface (void) { return 0; }"
              "void peas_register_types (void) { __builtin_trap (); }")
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source, text=True, check=True)


@pytest.mark.parametrize("write, cause", [
    (lambda library: library.write_bytes(b"not a library" * 20), "invalid ELF header"),
    (lambda library: library.write_bytes((BUILD / "plugins/tools/kit/libkit.so").read_bytes()[:9000]), "cut short"),
    (build_for_interface_0, "built for interface 0"),
])
def test_a_bad_module_costs_only_itself(cli, write, cause):
    folder = write_plugin(cli.home / PLUGINS / "mine", manifest=BARE_MANIFEST + "[Importer]\nOrder=0\n")
    write(folder / "libmine.so")

    done = cli.run("kernels", BEFORE)
    assert "histogram" in done.stdout
    assert "mine.plugin" in done.stderr and cause in done.stderr
    [broken] = [row for row in cli.rows("plugin", "list") if row["status"] != "ok"]
    assert (broken["plugin"], broken["origin"]) == ("mine", "added") and cause in broken["problems"]


INPUTS = {"object": b'\n {"a": 1}', "list": b"[INFO] starting", "words": b"\x1b[1mloss\x1b[m\x0f 0.5 mine",
          "bytes": b"\n\x10mine\0", "tables": b"SQLite format 3\0" + bytes(100)}


@pytest.mark.parametrize("keys, offered", [
    ("", [*INPUTS, "folder"]), ("Reads=json", ["object", "list"]), ("Reads=text", ["list", "words"]),
    ("Reads=binary", ["bytes"]), ("Reads=database;folder", ["tables", "folder"]),
    ("Marks=yours;mine", ["words", "bytes"]), ("Reads=json\nMarks=loss", ["object", "list", "words"])])
def test_an_importers_code_is_loaded_only_for_what_it_may_read(cli, tmp_path, keys, offered):
    """It has no code, so each attempt to load that shows."""
    write_plugin(cli.home / PLUGINS / "mine", manifest=f"{BARE_MANIFEST}[Importer]\nOrder=0\n{keys}\n")
    (tmp_path / "folder").mkdir()
    for name, content in INPUTS.items():
        (tmp_path / name).write_bytes(content)
    assert [name for name in (*INPUTS, "folder")
            if "libmine.so" in cli.run("kernels", tmp_path / name, status=2).stderr] == offered


@pytest.mark.parametrize("statement, number", [
    ("*(volatile int *) 8 = 1", signal.SIGSEGV), ("abort ()", signal.SIGABRT), ("recurse (0)", signal.SIGSEGV)])
def test_a_plugin_that_crashes_is_named_and_can_be_left_out(cli, statement, number):
    folder = install_crashing_plugin(cli.home, statement)
    said = cli.run("kernels", BEFORE, status=(-number, SANITIZER_STATUS)).stderr
    assert f"in {folder} crashed; --no-added-plugins" in said
    assert "histogram" in cli.run("kernels", BEFORE, "--no-added-plugins").stdout
    assert {row["origin"] for row in cli.rows("--no-added-plugins", "plugin", "list")} == {"built-in"}


def test_nothing_is_loaded_from_the_working_folder_or_beside_a_profile(cli):
    for folder in (".", "plugins/a", "ridgeline/plugins/b", "run/c"):
        cli.run("plugin", "new", folder)
    profile = shutil.copy(BEFORE, cli.home / "run")

    def shows(*arguments, **keywords):
        return "My section" in cli.run("sections", profile, "--launch", 0, *arguments, **keywords).stdout

    assert not shows()
    assert not shows(env={"XDG_DATA_HOME": "."})
    assert "empty" in cli.error("sections", profile, "--plugins", "")
    assert shows(env={"XDG_DATA_HOME": str(cli.home)})


@pytest.mark.parametrize("words, offered", [
    (["plu"], ["plugin"]),
    (["plugin", ""], ["list", "new", "check"]),
    (["sections", "--sec"], ["--section"]),
    (["kernels", "--sec"], []),
    (["kernels", "file", "--format", "c"], ["csv"]),
    (["kernels", "--units=r"], ["--units=raw"]),
    (["chart", "roo"], ["roofline"]),
    (["kernels", ""], []),
])
def test_completion_follows_the_declarations(cli, words, offered):
    assert [line.split("\t")[0] for line in cli.run("--complete", *words).stdout.splitlines()] == offered


def test_half_a_command_lists_its_endings(cli):
    assert "plugin check DIR [FILE]" in cli.error("plugin")
    assert "plugin new DIR" in cli.error("plugin", "new")


def test_a_pack_without_its_manifest_is_not_passed_over(cli):
    (cli.home / "mine").mkdir()
    (cli.home / "mine/pack.json").write_text("{}")
    assert "no .plugin file" in cli.error("kernels", BEFORE, "--plugins", "mine")
