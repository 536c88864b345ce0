import pytest
from code_files import without_text
from instruction_files import PROGRAM, SOURCE, trace_folder, without_sources
from programs import AFTER, BEFORE, CAPTURES, pick_values

TRANSPOSE = ("--kernel", "transpose_tile")


def move_down(source):
    return " -> ".join(f"{part.rpartition(':')[0]}:{int(part.rpartition(':')[2]) + 2}" if part.startswith("/src")
                       else part
                       for part in source.split(" -> "))


def test_changes_add_up_to_that_of_the_kernel(cli):
    rows = cli.rows("lines", AFTER, "--baseline", BEFORE, *TRANSPOSE)
    times = cli.rows("compare", BEFORE, AFTER, *TRANSPOSE)[0]
    for column, whole in (("baseline", "baseline_ns"), ("current", "current_ns")):
        assert sum(float(row[column] or 0) for row in rows) == pytest.approx(float(times[whole]))
    assert {row["unit"] for row in rows} == {"ns"}
    assert "by their samples" in cli.run("lines", AFTER, "--baseline", BEFORE, *TRANSPOSE).stdout
    assert min(rows, key=lambda row: float(row["change"]))["baseline_line"] == "34"


def test_lines_align_by_their_text(cli, tmp_path):
    """Twice the waves, two more lines above, and a wait that is half as long for each wave."""
    program = [(text, move_down(source), 2 * hits, latency if latency == 1100 else 2 * latency, 0)
               for text, source, hits, latency, _ in PROGRAM]
    source = "// new\n// lines\n" + SOURCE.replace("statement_5()", "  statement_5()").replace(
        "statement_6()", "statement_6(x)").replace("statement_9();", "return;")
    arguments = ("lines", trace_folder(tmp_path / "new", program, source=source), "--baseline",
                 trace_folder(tmp_path / "old"))
    rows = {row["baseline_line"] or "new": row for row in cli.rows(*arguments)}
    assert pick_values([rows[line] for line in ("5", "6", "9", "new")], "status", "line", "baseline", "current",
                       "change") == [
        ("same", 7, 550, 275, -275), ("edited", 8, 40, 40, 0), ("removed", None, 4, None, -4), ("added", 11, None, 4,
                                                                                                4)]
    text = cli.run(*arguments).stdout.splitlines()
    assert text[1].endswith("1000 cycles → 725 cycles (−275 cycles)")
    assert text[3].split() == ["550", "275", "−275", "saxpy.hip:7", "statement_5();"]
    assert [line.split() for line in text[4:]] == [["450", "450", "+0", "other", "code"]]


def test_without_lines_instructions_align_by_their_mnemonics(cli, tmp_path):
    old = without_sources(PROGRAM)
    new = [*old[:2], ("v_mov_b32 v9, 0", "", 2, 8, 0), *((text.replace("v0", "v7"), *rest) for text, *rest in old[2:])]
    rows = cli.rows("lines", trace_folder(tmp_path / "new", new), "--baseline", trace_folder(tmp_path / "old", old))
    assert pick_values([row for row in rows if row["status"] != "same"], "code", "change") == [("v_mov_b32 v9, 0", 4)]
    assert [(row["baseline_address"], row["address"]) for row in rows
            if row["code"] == "s_barrier"] == [("0x0018", "0x001c")]


def test_what_cannot_be_compared_says_why(cli, tmp_path):
    assert "aligned by their numbers" in cli.run("lines", AFTER, "--baseline", without_text(tmp_path),
                                                 *TRANSPOSE).stderr
    assert "no values by address" in cli.run("lines", CAPTURES / "duration-only.ncu-repz", "--baseline", BEFORE).stderr


def test_a_comparison_keeps_the_caveat_of_its_measure(cli, tmp_path):
    done = cli.run("lines", trace_folder(tmp_path / "new"), "--baseline", trace_folder(tmp_path / "old"))
    assert done.stderr.count("covers only a few") == 1


def test_a_filter_that_passes_nothing_does_not_blame_the_profile(cli):
    said = cli.run("lines", AFTER, "--kernel", "no such kernel").stderr
    assert "no launch passes" in said and "by address" not in said
