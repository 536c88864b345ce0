"""One small run in each of rocprofv3's formats: a step with a range in it, a copy, and two launches."""

import json
from functools import cache

import pytest
from amd_files import dispatch, long_rows, workload, write_csv, write_database
from programs import pick
from tracks import list_spans
from wire import message

BASE = 10**12
# Domain, name, correlation, start and end. Inner ranges come first, as they end first.
HOST = [("HIP_RUNTIME_API_EXT", "hipMemcpy", 2, 100, 300),
        ("HSA_AMD_EXT_API", "hsa_amd_memory_async_copy", 3, 110, 120),
        ("MARKER_CORE_RANGE_API", "a mark", 4, 350, 350), ("HIP_RUNTIME_API_EXT", "hipLaunchKernel", 6, 410, 490),
        *[("HSA_CORE_API", "hsa_signal_load", 7 + n, 420 + n, 421 + n) for n in range(9)],
        ("HSA_CORE_API", "hsa_signal_store", 16, 470, 480), ("MARKER_CORE_RANGE_API", 'a, "b"', 5, 400, 500),
        ("MARKER_CORE_RANGE_API", "step 1", 1, 50, 600), ("HIP_RUNTIME_API_EXT", "hipLaunchKernel", 17, 700, 750)]
CALLS = [row for row in HOST if not row[0].startswith("MARKER")]
KERNELS = [("gemm", 16, 800, 900), ("fill", 17, 900, 950)]
COPY = ("MEMORY_COPY_HOST_TO_DEVICE", 3, 150, 250)


def times(start, end):
    return {"Start_Timestamp": BASE + start, "End_Timestamp": BASE + end}


def as_csv(folder, host=HOST, kernels=KERNELS, **more):
    for kind, domain in (("hip", "HIP"), ("hsa", "HSA"), ("marker", "MARKER"), ("rccl", "RCCL")):
        rows = [{"Domain": row[0], "Function": row[1], "Process_Id": 7, "Thread_Id": 8, "Correlation_Id": row[2]}
                | times(*row[3:]) for row in host if row[0].startswith(domain)]
        if rows:
            write_csv(folder / f"7_{kind}_api_trace.csv", rows)
    write_csv(folder / "7_memory_copy_trace.csv", [
        {"Direction": COPY[0], "Stream_Id": 3, "Source_Agent_Id": "Agent 0", "Destination_Agent_Id": "Agent 2",
         "Correlation_Id": COPY[1]} | times(*COPY[2:])])
    return write_csv(folder / f"7_{'counter_collection' if more else 'kernel_trace'}.csv", [
        {"Agent_Id": "Agent 2", "Queue_Id": 1, "Stream_Id": 3, "Thread_Id": 8, "Dispatch_Id": n, "Kernel_Name": name,
         "Correlation_Id": correlation} | times(*span) | more for n, (name, correlation, *span) in enumerate(kernels)])


def rocpd_tables(guid, host, kernels):
    names = ("string", "event", "region", "kernel_dispatch", "info_kernel_symbol", "memory_copy")
    tables = {name: [] for name in names}

    def add(table, **row):
        tables[table].append({"id": len(tables[table]) + 1, "guid": guid} | row)
        return len(tables[table])

    @cache
    def intern(text):
        return add("string", string=text)

    def timed(domain, correlation, start, end, **details):
        event = add("event", category_id=intern(domain), stack_id=correlation, correlation_id=0,
                    extdata=json.dumps(details))
        return {"pid": 7, "tid": 8, "event_id": event, "start": BASE + start, "end": BASE + end}

    for domain, name, *rest in host:
        is_range = domain.startswith("MARKER")
        add("region", name_id=intern("roctxThreadRangeA" if is_range else name),
            **timed(domain, *rest, **{"message": name} if is_range else {}))
    for name, *rest in kernels:
        add("kernel_dispatch", kernel_id=add("info_kernel_symbol", kernel_name=name, display_name=name), agent_id=2,
            queue_id=1, stream_id=3, **timed("KERNEL_DISPATCH", *rest))
    add("memory_copy", name_id=intern(COPY[0]), src_agent_id=0, dst_agent_id=2, size=4096, stream_id=3,
        **timed("MEMORY_COPY", *COPY[1:]))
    agent = {"id": 2, "guid": guid, "name": "gfx942", "product_name": "MI300X", "extdata": "{}"}
    return tables | {"info_agent": [agent]}


def as_rocpd(folder, host=HOST, kernels=KERNELS):
    return write_database(folder / "7_results.db", "rocpd_", rocpd_tables("g", host, kernels))


def as_perfetto(folder, host=HOST, kernels=KERNELS, **sizes):
    def event(category, name, correlation, start, end, **more):
        notes = {"delta_ns": end - start, "corr_id": correlation, "tid": 8} | more
        annotations = [message(f10=key, **{"f6" if isinstance(value, str) else "f3": value})
                       for key, value in notes.items()]
        return message(f8=BASE + start, f10=1, f11=message(f9=1, f11=2, f22=category, f23=name, f4=annotations))

    packets = [message(f10=1, f60=message(f1=1, f3=message(f1=7))), message(f10=1, f60=message(f1=2, f5=1)),
               *[event(domain.split("_")[0].lower() + "_api", *rest) for domain, *rest in host],
               *[event("kernel_dispatch", *kernel, agent="Agent-2", queue=1, stream_ID=3, **sizes)
                 for kernel in kernels],
               event("memory_copy", *COPY, src_agent=0, dst_agent=2, copy_bytes=4096, stream_ID=3)]
    (folder / "7_results.pftrace").write_bytes(message(f1=packets))
    return folder / "7_results.pftrace"


WRITERS = [as_csv, as_rocpd, as_perfetto]
MANY_CALLS = [("HIP_RUNTIME_API_EXT", f"hipGet{n}" + 9000 * " x", 100 + n, 2000 + n, 2001 + n) for n in range(500)]


@pytest.mark.parametrize("write", WRITERS)
def test_ranges_calls_and_copies(cli, tmp_path, write):
    path = write(tmp_path)
    assert pick(cli.rows("launches", path, "--column", "range", "--column", "step"), "kernel", "range", "step") == [
        ("gemm", 'step 1 / a, "b"', "step 1"), ("fill", "", "")]
    assert cli.run("kernels", path).stderr == ""

    assert [(span.name, span.start - BASE, span.end - BASE) for span in list_spans(cli, path, "range", "step")] == [
        ("step 1", 50, 600), ('a, "b"', 400, 500)]
    assert {span[:3] for span in list_spans(cli, path, "call")} == {(7, None, 8)}
    assert [(*span[:3], span.name, span.amount, span.detail, span.call)
            for span in list_spans(cli, path, "kernel", "copy")] == [
        (7, 2, 3, COPY[0], None if write is as_csv else 4096, "to-device", "hipMemcpy"),
        (7, 2, 3, "gemm", None, "", "hipLaunchKernel"), (7, 2, 3, "fill", None, "", "hipLaunchKernel")]


@pytest.mark.parametrize("write", WRITERS)
def test_without_calls_a_launch_has_the_id_of_its_range(cli, tmp_path, write):
    path = write(tmp_path, [row for row in HOST if row not in CALLS], [("gemm", 5, 800, 900), ("fill", 1, 900, 950)])
    assert pick(cli.rows("launches", path, "--column", "range"), "range") == [('step 1 / a, "b"',), ("step 1",)]


@pytest.mark.parametrize("write", WRITERS)
def test_times_that_cannot_be_true(cli, tmp_path, write):
    assert "1 of 2 launching calls has no kernel" in cli.run("kernels", write(tmp_path, CALLS, KERNELS[1:])).stderr

    for path in tmp_path.iterdir():
        path.unlink()
    kernels = [("long", 20, 1000, 9000), *[("short", 21 + n, 2000 + 100 * n, 2050 + 100 * n) for n in range(4)],
               ("short", 30, -BASE, -BASE)]
    path = write(tmp_path, HOST[:1], kernels)
    assert "lasts past several later ones" in cli.run("kernels", path).stderr
    assert pick(cli.rows("kernels", path), "kernel", "mean_ns") == [("long", "8000"), ("short", "50")]


@pytest.mark.parametrize("host, path_of_gemm", [(CALLS, ""), (HOST, 'step 1 / a, "b"')])
@pytest.mark.parametrize("write", WRITERS)
def test_many_calls_are_read_when_they_are_needed(cli, tmp_path, write, host, path_of_gemm):
    path = write(tmp_path, host + MANY_CALLS)
    assert cli.values(path).get("range", "") == path_of_gemm
    assert [span.call for span in list_spans(cli, path, "kernel", "copy")] == ["hipMemcpy"] + 2 * ["hipLaunchKernel"]
    assert len(list_spans(cli, path, "call")) == len(CALLS + MANY_CALLS)


@pytest.mark.parametrize("write", WRITERS)
def test_many_calls_hide_no_lost_kernel_and_no_operator(cli, tmp_path, write):
    path = write(tmp_path, CALLS + MANY_CALLS, KERNELS[1:])
    assert "1 of 2 launching calls has no kernel" in cli.run("breakdown", path).stderr
    assert "is incomplete" in cli.run("check", path, path, "--max-slowdown", 5, status=2).stderr

    for old in tmp_path.iterdir():
        old.unlink()
    path = write(tmp_path, [*CALLS, ("RCCL_API", "ncclAllReduce", 18, 690, 760), *MANY_CALLS])
    assert pick(cli.rows("launches", path, "--column", "operator"), "operator") == [("",), ("ncclAllReduce",)]


def test_ids_count_within_their_process(cli, tmp_path):
    first = rocpd_tables("a", [("MARKER_CORE_API", "one", 1, 0, 90)], [("first", 1, 100, 200)])
    second = rocpd_tables("b", [("MARKER_CORE_API", "two", 1, 0, 90)], [("second", 1, 110, 120)])
    path = write_database(tmp_path / "merged.db", "rocpd_", {name: first[name] + second[name] for name in first})
    assert pick(cli.rows("launches", path, "--column", "range"), "kernel", "range") == [
        ("first", "one"), ("second", "two")]
    second["info_agent"][0]["name"] = "gfx90a"
    path = write_database(tmp_path / "unlike.db", "rocpd_", {name: first[name] + second[name] for name in first})
    assert "unlike GPUs" in cli.error("kernels", path)


def test_a_run_with_counters_has_ranges_but_no_timeline(cli, tmp_path):
    path = as_csv(tmp_path, Counter_Name="SQ_WAVES", Counter_Value=4)
    assert pick(cli.rows("launches", path, "--column", "range"), "range") == [('step 1 / a, "b"',), ("",)]
    assert list_spans(cli, path) == []


def test_a_damaged_file_of_calls_costs_only_itself(cli, tmp_path):
    path = as_csv(tmp_path)
    (tmp_path / "7_hsa_api_trace.csv").write_text("Domain,Function,Start_Timestamp\nHSA_CORE_API,hsa_init,soon\n")
    assert "7_hsa_api_trace.csv: line 2: “soon”" in cli.run("kernels", path).stderr
    assert len(list_spans(cli, path, "kernel")) == 2


def test_pytorchs_operators_in_a_workload(cli, tmp_path):
    rows = [row for n in (0, 1) for row in long_rows(dispatch(n, GUID="g", Correlation_Id=11 + n), {"SQ_WAVES": 16})]
    path = workload(tmp_path, {"results_pmc_perf_0.csv": rows, "torch_trace_pmc_perf_0_marker_api_trace.csv": [
        {"Function": "Net.forward/aten::relu:#1@net.py:72/#1@net.py:57", "Correlation_Id": 12, "GUID": "g"},
        {"Function": "other:#1@net.py:9", "Correlation_Id": 11, "GUID": "another pass"}]})
    assert pick(cli.rows("launches", path, "--column", "range", "--column", "operator"), "range", "operator") == [
        ("", ""), ("Net.forward / aten::relu", "aten::relu")]


@pytest.mark.parametrize("streams, rows", [((0, 0, 0), [0, 2, 2]), ((0, 0, 5), [0, 0, 5]), (("",) * 3, [1, 2, 2])])
def test_queues_stand_in_for_streams_that_were_not_followed(cli, tmp_path, streams, rows):
    path = write_csv(tmp_path / "t.csv", [
        {"Agent_Id": 1, "Queue_Id": queue, "Stream_Id": stream, "Kernel_Name": "k"} | times(10 * n + 1, 10 * n + 5)
        for n, (queue, stream) in enumerate(zip((1, 2, 2), streams))])
    assert [span.id for span in list_spans(cli, path)] == rows


def test_a_perfetto_trace_beside_the_table_takes_nothing_from_its_sizes(cli, tmp_path):
    """The trace has only the products of the sizes, and cannot tell that the registers were halved."""
    as_csv(tmp_path, Workgroup_Size_X=8, Workgroup_Size_Y=4, Workgroup_Size_Z=2, Grid_Size_X=80, Grid_Size_Y=20,
           Grid_Size_Z=5, Grid_Size=8000, LDS_Block_Size=512, VGPR_Count=12, Counter_Name="SQ_WAVES", Counter_Value=1)
    as_perfetto(tmp_path, workgroup_size=64, grid_size=8000, VGPR_Count=12, LDS_Block_Size=4096)
    assert "2 files as the same capture" in cli.run("info", tmp_path).stdout
    roles = "registers_per_thread", "grid_blocks", "shared_per_block_bytes"
    rows = cli.rows("launches", tmp_path, "--sysinfo", "vgpr_scale=2", *(f"--column={role}" for role in roles))
    assert set(pick(rows, "grid", "block", *roles)) == {("(10, 5, 3)", "(8, 4, 2)", "24", "150", "4096")}


def test_the_table_leads_a_perfetto_trace_that_moved_a_launch(cli, tmp_path):
    as_csv(tmp_path)
    as_perfetto(tmp_path, kernels=[KERNELS[0], ("fill", 17, 910, 950)], **{f"more{n}": n for n in range(9)})
    assert pick(cli.rows("launches", tmp_path), "kernel", "duration_ns") == [("gemm", "100"), ("fill", "50")]
    assert "2 files as the same capture" in cli.run("info", tmp_path).stdout


def test_a_perfetto_trace_of_an_earlier_run_is_no_part_of_this_one(cli, tmp_path):
    as_csv(tmp_path)
    as_perfetto(tmp_path, kernels=[(name, id_, start + 9000, end + 9500) for name, id_, start, end in KERNELS])
    assert "same capture" not in cli.run("kernels", tmp_path).stderr


@pytest.mark.parametrize("write", WRITERS)
def test_statistics_of_single_launches_do_not_take_the_timeline(cli, tmp_path, write):
    alone = cli.rows("breakdown", write(tmp_path))
    write_csv(tmp_path / "7_kernel_stats.csv", [{"Name": name, "Calls": 1, "TotalDurationNs": end - start}
                                                for name, _, start, end in KERNELS])
    assert pick(cli.rows("breakdown", tmp_path), "span_ns", "compute_ns") == pick(alone, "span_ns", "compute_ns")


def test_a_run_in_which_some_kernels_were_counted_has_no_timeline(cli, tmp_path):
    as_csv(tmp_path)
    assert cli.rows("breakdown", tmp_path)
    as_csv(tmp_path, kernels=KERNELS[:1], Counter_Name="SQ_WAVES", Counter_Value=1)
    assert len(cli.rows("launches", tmp_path)) == 2
    assert "no timeline" in cli.run("breakdown", tmp_path, status=(0, 2)).stderr
