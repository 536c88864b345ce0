import json
import signal
from contextlib import suppress

from faults import BOUND_BY_PERMISSIONS, fault, read_folder
from programs import AFTER, BEFORE, BUILD, CAPTURES
from user_files import ARRANGEMENTS, write_document
from zstd_files import unpack

SMALL = CAPTURES / "duration-only.ncu-repz"
MINE = json.dumps({"version": 1, "layout": {"views": ["kernel-table", "profile"]}}).encode()


def store_arrangement(home):
    return write_document(home / ARRANGEMENTS / "mine.json", MINE.decode()).parent


def save_as(window, name):
    window.focus()
    window.key("ctrl+shift+s")
    window.answer(name)


def test_an_arrangement_outlives_a_read_only_folder_and_a_full_disk(open_window, cli):
    folder = store_arrangement(cli.home)
    folder.chmod(0o555)
    window = open_window(*BOUND_BY_PERMISSIONS[1:], BUILD / "app/ridgeline", SMALL, "--arrangement", "mine",
                         program=BOUND_BY_PERMISSIONS[0], env=fault("full", "write", folder, 20, finds_leaks=False))
    save_as(window, "mine")
    window.wait_for_text("Permission denied")
    folder.chmod(0o755)
    save_as(window, "mine")
    window.wait_for_text("No space left on device")
    assert read_folder(folder) == {"mine.json": MINE}


def test_an_arrangement_outlives_a_kill(open_window, cli):
    folder = store_arrangement(cli.home)
    window = open_window(SMALL, "--arrangement", "mine", env=fault("kill", "write", folder, 20, finds_leaks=False))
    with suppress(AssertionError):  # that the window has ended
        save_as(window, "mine")
    assert window.process.wait(40) == -signal.SIGKILL
    window.output.close()
    assert (folder / "mine.json").read_bytes() == MINE


def test_two_windows_lose_no_arrangement(open_window, cli):
    folder = store_arrangement(cli.home)
    first = open_window(SMALL, "--arrangement", "mine")
    second = open_window(SMALL, "--arrangement", "source")
    save_as(second, "two")
    second.wait((folder / "two.json").exists, "its file")
    save_as(first, "two")
    first.wait_for_text("There is already an arrangement called “two”")
    save_as(first, "one")
    first.wait((folder / "one.json").exists, "its file")
    first.close()
    second.close()
    stored = read_folder(folder)
    assert stored.keys() == {"mine.json", "one.json", "two.json"} and stored["mine.json"] == MINE
    assert json.loads(stored["one.json"])["layout"]["views"] == ["kernel-table", "profile"]
    assert "source" in json.dumps(json.loads(stored["two.json"])["layout"])


def test_two_windows_on_one_arrangement_do_not_undo_each_other(open_window, cli):
    path = store_arrangement(cli.home) / "mine.json"
    first, second = (open_window(SMALL, "--arrangement", "mine") for _ in range(2))
    second.click(second.find("page tab", "Profile"))
    second.key("ctrl+w")
    save_as(second, "mine")
    second.wait_for_toast("Saved the arrangement")
    second.close()

    save_as(first, "mine")
    first.wait_for_text("Another window has saved “mine”")
    first.close()
    assert json.loads(path.read_text())["layout"]["views"] == ["kernel-table"]
    third = open_window(SMALL, "--arrangement", "mine")
    third.find("page tab", "Kernels")
    assert len(third.find_all("page tab")) == 1


def test_an_open_profile_outlives_its_file_though_the_cache_is_full(open_window, cli, tmp_path):
    path = tmp_path / "run.ncu-rep"
    path.write_bytes(unpack(BEFORE))
    window = open_window(path, "--arrangement", "overview",
                         env=fault("full", "write", cli.home / ".cache/#", 4096, finds_leaks=False))
    window.wait_for_text("4.98 ms")
    path.write_bytes(b"")
    window.wait_for_text("The previous run is still shown")
    path.unlink()
    # Source lines are decoded only now.
    window.click(window.find("page tab", "Source"))
    window.wait_for_text("tour.cu", within=window.view("Source"))
    window.wait_for_text("4.98 ms")

    path.write_bytes(unpack(AFTER))
    window.wait_for_text("has been reloaded")
    window.wait(lambda: not any("4.98 ms" in text for text in window.texts()), "the old numbers to go")
