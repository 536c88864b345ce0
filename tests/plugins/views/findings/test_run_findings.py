import re

import pytest

from programs import ROOT, pick
from run_files import ALL_REDUCE, copy, host, work, write_job
from trace_files import save_trace
from user_files import write_plugin


def about_run(cli, *arguments):
    rows = cli.rows("findings", *arguments)
    found = [row for row in rows if not row["kernel"]]
    assert rows[:len(found)] == found
    assert [row["rank"] for row in found] == [str(rank + 1) for rank in range(len(found))]
    return found


def write_gaps(path, gap, doing=lambda start: []):
    """Five kernels of 100 µs, each launched at the last moment."""
    return save_trace(path, [one for i in range(5) for start in [10000 + i * (100 + gap)] for one in [
        *work("k", start, 100, (start - 1, start)), *doing(start + 100)]])


@pytest.mark.parametrize(("gap", "doing", "label", "named"), [
    (300, lambda start: [], "Launch cost", "4 such gaps, of 300 µs"),
    (5000, lambda start: host("enumerate(DataLoader)#_Iter.__next__", start, 4900), "Waiting for data", "DataLoader"),
    (300, lambda start: host("cudaStreamSynchronize", start - 90, 92, "cuda_runtime"), "Synchronisation",
     "cudaStreamSynchronize"),
    (5000, lambda start: host("cudaMalloc", start, 4900, "cuda_runtime"), "Set-up", "cudaMalloc"),
    (5000, lambda start: host("Lazy Function Loading", start, 4900, "overhead"), "Set-up", "Lazy Function Loading"),
    (5000, lambda start: host("Activity Buffer Request", start, 4900, "overhead"), "Profiler’s work",
     "Activity Buffer Request"),
    (5000, lambda start: host("train", start, 4990) + host("tokenise", start, 4000), "Work on the host", "in tokenise"),
    (5000, lambda start: host("enumerate(DataLoader)", start, 4900, pid=2), "Work on the host", "does not name")])
def test_the_kind_of_wait_is_what_the_calling_thread_did(cli, tmp_path, gap, doing, label, named):
    first = about_run(cli, write_gaps(tmp_path / "t.json", gap, doing))[0]
    assert (first["finding"], first["label"]) == ("host-bound", label)
    assert named in first["summary"]
    assert float(first["gain_ns"]) == pytest.approx(4000 * gap, rel=0.03)


def test_a_busy_device_names_its_kernels_and_asks_for_counters_once(cli, tmp_path):
    trace = save_trace(tmp_path / "t.json", [*work("small", 1, 100), *work("large", 101, 300),
                                             *work(ALL_REDUCE, 1, 400, stream=9)],
                       deviceProperties=[{"id": 0, "name": "NVIDIA H100", "computeMajor": 9, "computeMinor": 0}])
    (first,) = about_run(cli, trace)
    assert (first["finding"], first["gain_ns"]) == ("device-busy", "")
    assert "large takes 75% of that work. Next comes small" in first["summary"]
    assert cli.run("findings", trace).stdout.count("ncu --set full") == 1
    assert about_run(cli, trace, "--kernel", "large") == []


@pytest.mark.parametrize(("events", "finding", "title"), [
    (work(ALL_REDUCE, 61, 80, stream=9), "exposed-communication", "Compute waits for the all-reduce"),
    (copy("HtoD (Pageable -> Device)", 61, 80, 10**6, stream=9), "copy-bound",
     "Compute waits for copies with pageable memory"),
    (copy("HtoD (Pageable -> Device)", 1, 90, 10**6, stream=9) + copy("DtoH (Device -> Pinned)", 101, 40, 10**6),
     "copy-bound", "Compute waits for copies")])
def test_only_what_compute_does_not_hide_can_be_gained(cli, tmp_path, events, finding, title):
    first = about_run(cli, save_trace(tmp_path / "t.json", work("k", 1, 100) + events))[0]
    assert (first["finding"], first["title"], float(first["gain_ns"])) == (finding, title, pytest.approx(40000))


def test_a_straggler_explains_the_others_waiting(cli, tmp_path):
    found = about_run(cli, write_job(tmp_path / "job"))
    assert pick(found[:1], "finding", "title") == [("straggler", "Rank 2 holds the others up")]
    assert "last at 4 of 4 collectives, and the others wait up to 500 µs" in found[0]["summary"]
    assert "falls in gemm" in found[0]["summary"]
    assert ("exposed-communication", "symptom") in pick(found, "finding", "kind")


def test_ranks_that_take_turns_to_be_late_are_no_stragglers(cli, tmp_path):
    for rank in range(2):
        save_trace(tmp_path / f"job/rank{rank}.json", distributedInfo={"rank": rank}, events=[
            one for step in range(4) for late in [500 * ((step + rank) % 2)]
            for one in [*work("k", 1000 + 650 * step, 100 + late),
                        *work(ALL_REDUCE, 1100 + 650 * step + late, 550 - late)]])
    found = about_run(cli, tmp_path / "job")
    assert pick(found[:1], "finding", "label") == [("exposed-communication", "Waiting in collectives")]
    assert "straggler" not in [row["finding"] for row in found]


def test_a_stretch_has_findings_of_its_own(cli, tmp_path):
    trace = write_gaps(tmp_path / "t.json", 5000)
    assert about_run(cli, trace, "--stretch", "1us..100us")[0]["finding"] == "device-busy"
    first = about_run(cli, trace, "--stretch", "1ms..2ms")[0]
    assert (first["finding"], float(first["gain_ns"])) == ("host-bound", pytest.approx(10**6, rel=0.001))


def test_a_pack_adds_rules_and_purposes(cli, tmp_path):
    rule = {"id": "deadline", "title": "It is late", "when": "wall_ns > 20ms and data_pct > 90", "weight": "200",
            "summary": "It takes {=wall_ns}.", "shows": "gap"}
    purpose = {"id": "mine", "pattern": "^read_shard", "purpose": "data"}
    trace = write_gaps(tmp_path / "t.json", 5000, lambda start: host("read_shard", start, 4900))
    plugin = write_plugin(tmp_path / "plugins/mine", {"run_rules": [rule], "purposes": [purpose]})
    assert pick(about_run(cli, trace, "--plugins", plugin.parent)[:1], "finding",
                "summary") == [("deadline", "It takes 20.5 ms.")]
    cli.run("plugin", "check", plugin)
    write_plugin(plugin, {"run_rules": [rule | {"when": "idle_pcs > 1 and dram_bytes > 1"}]})
    said = cli.run("plugin", "check", plugin, status=1).stdout
    assert re.search("no figure “idle_pcs”.*idle_pct", said)
    assert "no figure “dram_bytes”" in said


def test_the_manual_lists_real_figures(cli, tmp_path):
    table = (ROOT / "docs/reference/packs.md").read_text().partition("| Figures |")[2].partition("\n\n")[0]
    names = [name.replace("KIND", "set_up") for row in table.splitlines()[2:]
             for name in re.findall(r"`(\w+)`", row.split("|")[1])]
    assert len(names) > 40
    rules = [{"id": name, "title": name, "when": f"HAS({name})"} for name in names]
    cli.run("plugin", "check", write_plugin(tmp_path / "mine", {"run_rules": rules}))


def test_the_costliest_kernels_lead_and_trifles_are_folded(cli, tmp_path):
    """Only the small ones have a known fault, which is their grid of one block."""
    kernels = [("large", 9000, 8000), ("second", 3000, 8000), ("small", 400, 1), ("trifle", 4, 1)]
    events = [one for i, (name, duration, blocks) in enumerate(kernels)
              for one in work(name, 1 + 10000 * i, duration, grid=[blocks, 1, 1], block=[128, 1, 1])]
    trace = save_trace(tmp_path / "t.json", events, deviceProperties=[{"id": 0, "numSms": 80}])
    text = cli.run("findings", trace).stdout
    assert re.findall(r"^(\w+) · ", text, re.M) == ["large", "second", "small"]
    assert "under 1% of the time: 1." in text
    assert (text.count("The grid is too small"), text.count("More counters"), text.count("Not enough")) == (1, 0, 1)
    assert ("trifle", "small-grid") in pick(cli.rows("findings", trace), "kernel", "finding")


def test_a_gain_is_a_share_of_the_wall_time(cli, tmp_path):
    job = write_job(tmp_path / "job", {0: {"steps": range(2)}})
    first = about_run(cli, job)[0]
    assert float(first["gain_ns"]) == pytest.approx(float(first["gain_pct"]) / 100 * 5180000)


def test_a_gain_that_is_no_percentage_is_a_mistake(cli, tmp_path):
    trace = write_gaps(tmp_path / "t.json", 5000)
    plugin = write_plugin(tmp_path / "mine", {"run_rules": [
        {"id": "mine", "title": "Mine", "when": "idle_pct > 1", "gain": "longest_gap_ns"}]})
    assert "Mine\n" in cli.run("findings", trace, "--plugins", plugin).stdout
    assert "expected a percentage" in cli.run("plugin", "check", plugin, trace, status=1).stdout
