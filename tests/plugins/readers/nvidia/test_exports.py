import csv
import io

import pytest

from damage import check_corruption, check_cuts

HEAD = ["ID", "Process ID", "Process Name", "Host Name", "Kernel Name", "Context", "Stream", "Block Size", "Grid Size",
        "Device", "CC"]
NAME = "void gemm<float, (int)4>(int, T1 *)"
LIGHT = "GPU Speed Of Light Throughput"
ROWS = [(LIGHT, "Duration", "usecond", "741.86"), (LIGHT, "Elapsed Cycles", "cycle", "1,178,305"),
        (LIGHT, "SM Frequency", "cycle/nsecond", "1.59"), (LIGHT, "Memory Throughput", "%", "85.59"),
        ("Memory Workload Analysis", "Memory Throughput", "Gbyte/s", "2,870.50"),
        ("Launch Statistics", "Registers Per Thread", "register/thread", "86"),
        ("Launch Statistics", "Static Shared Memory Per Block", "Kbyte/block", "4.10"),
        ("Launch Statistics", "Function Cache Configuration", "", "CachePreferNone"),
        ("Occupancy", "Achieved Occupancy", "%", "n/a"), ("Custom", "Widgets", "", "1,024")]
EXPECTED = {"duration_ns": 741860, "cycles": 1178305, "clock_hz": 1.59e9, "memory_pct": 85.59,
            "dram_bandwidth": 2870.5e9, "registers_per_thread": 86, "launch__shared_mem_per_block_static": 4100,
            "launch__func_cache_config": "CachePreferNone", "occupancy_pct": None, "Custom: Widgets": 1024,
            "grid": "(64, 2, 1)", "block_size": 256, "process": "[77] demo", "stream": 7}
NOISE = '==PROF== Connected to process 77\nan "open quote, and commas\n'


def identity(launch=0):
    return [launch, 77, "demo", "host", NAME, 1, 7, "(32, 8, 1)", "(64, 2, 1)", 0, "8.6"]


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"quoting": csv.QUOTE_ALL, "lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def in_locale(rows, group, decimal):
    marks = str.maketrans({",": group, ".": decimal})
    return [(*row[:3], row[3].translate(marks)) for row in rows]


def details(rows=ROWS, launches=1, **dialect):
    lines = [HEAD + ["Section Name", "Metric Name", "Metric Unit", "Metric Value", "Rule Name", "Rule Description"]]
    for launch in range(launches):
        lines += [identity(launch) + list(row) for row in rows]
        lines += [identity(launch) + ["SpeedOfLight", "", "", "", "SOLBottleneck", 'Advice, "quoted"']]
    return table(lines, **dialect)


def ruled(rows, heading=("Metric Name", "Metric Unit", "Metric Value"), widths=None):
    widths = widths or [max(len(row[i]) for row in [heading, *rows]) for i in range(len(heading))]
    ruler = ["-" * width for width in widths]
    return "".join("    " + " ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) + "\n"
                   for row in ([ruler, heading] if heading else []) + [ruler, *rows, ruler])


def text(rows=ROWS, launches=1, line=f"{NAME} (64, 2, 1)x(32, 8, 1), Context 1, Stream 7, Device 0, CC 8.6", **style):
    body = "".join(f"    Section: {title}\n" + ruled([row[1:] for row in rows if row[0] == title], **style)
                   + "\n    OPT   Look at Launch Statistics, Context 1 of it.\n\n"
                   for title in dict.fromkeys(row[0] for row in rows))
    ranges = "    NVTX Push/Pop Stack for Thread 77:\n      <default domain>\n        <0,step>\n        <1,a, b>\n"
    return "[77] demo@host\n" + f"  {line}\n{ranges}{body}" * launches


@pytest.fixture
def save(tmp_path):
    def write(content):
        (tmp_path / "mon éxport").write_bytes(content.encode())
        return tmp_path / "mon éxport"
    return write


@pytest.mark.parametrize("content", [
    details(),
    "\ufeff" + (NOISE + details() + "==PROF== Disconnected\n").replace("\n", "\r\n"),
    NOISE + "the program prints a lot\n" * 60000 + details(),
    details(in_locale(ROWS, ".", ",")),
    details(in_locale(ROWS, "\u202f", ",")),
    details(in_locale(ROWS, "", ","), delimiter=";", quoting=csv.QUOTE_MINIMAL).replace("8.6", "8,6"),
    details(delimiter="\t", quoting=csv.QUOTE_MINIMAL).replace("Kernel Name", "kernel_name"),
    details() + table([["GPU ID", "GPU Name"], [0, "H100"], [1, "H100"]]),
    text(),
    "\ufeff" + (NOISE + text()).replace("\n", "\r\n"),
    text(in_locale(ROWS, ".", ",")),
    text(in_locale(ROWS, "\u00a0", ",")),
    '{"loss": 0.5}\n' + NOISE + text(),
], ids=range(13))
def test_labels_become_metrics_in_base_units(cli, save, content):
    values = cli.values(save(content))
    assert {name: values.get(name) for name in EXPECTED} == EXPECTED
    done = cli.run("info", save(content))
    assert "sm_86" in done.stdout and done.stderr == ""


def labelled(content, label):
    return [label + line for line in content.splitlines(keepends=True)]


@pytest.mark.parametrize("label", ["{}: ", "[1,{}]<stdout>:", "[{}] ", "[rank{}]:", "2025-01-02T03:04:05.67Z {}: "])
@pytest.mark.parametrize("write", [details, text])
def test_labels_before_the_lines_of_several_processes(cli, save, write, label):
    first = labelled(NOISE + write(launches=3), label.format(9))
    second = labelled(NOISE + write(launches=3).replace("77", "78").replace("741.86", "100.00"), label.format(10))
    path = save("".join(one + other.replace("05.67", "06.01") for one, other in zip(first, second)))
    assert [row["duration_ns"] for row in cli.rows("launches", path)] == ["741860"] * 3 + ["100000"] * 3
    assert cli.run("kernels", path).stderr == ""


@pytest.mark.parametrize("content", [text(), details(), text(in_locale(ROWS, "\u00a0", ",")),
                                     text(heading=None, widths=(70, 15, 30))], ids=range(4))
@pytest.mark.parametrize("spaces, pasted", [(" ", "\u00a0"), ("  ", "\u00a0 ")])
def test_text_pasted_from_a_web_page(cli, save, content, spaces, pasted):
    clean = cli.values(save(content))
    assert cli.values(save(content.replace(spaces, pasted))) == clean


def test_a_metric_keeps_its_spelling(cli, save):
    names = ["SM_A.Realtime.sm__cycles_active.avg", "My_Ratio"]
    assert set(names) <= set(cli.values(save(details([("Custom", name, "", "1") for name in names]))))


def test_text_gives_the_name_and_the_ranges(cli, save):
    rows = cli.rows("launches", save(text(launches=2)), "--column", "range")
    assert [(row["kernel"], row["range"]) for row in rows] == [(NAME, "step / a, b")] * 2


def test_text_of_older_releases(cli, save):
    path = save(text(line=f"{NAME}, 2020-May-29 12:02:46, Context 1, Stream 7", heading=None, widths=(70, 15, 30)))
    assert [(row["kernel"], row["duration_ns"]) for row in cli.rows("launches", path)] == [(NAME, "741860")]


def test_an_excerpt_without_launch_lines(cli, save):
    path = save(text(launches=2, line=""))
    assert len(cli.rows("launches", path)) == 2
    assert "no line names the kernel" in cli.run("kernels", path).stderr


def test_sorted_rows_and_ranges(cli, save):
    stack = '77  "<default domain>:step:none:none:none:none:none:none"  "lib:a::b:none:none:none:none:none:none" '
    rows = [identity(launch) + [stack, *row] for row in ROWS for launch in range(2)]
    head = HEAD + ["thread Domain:Push/Pop_Range:PL_Type", "Section Name", "Metric Name", "Metric Unit", "Metric Value"]
    found = cli.rows("launches", save(table([head] + rows)), "--column", "range")
    assert [(row["duration_ns"], row["range"]) for row in found] == [("741860", "step / a::b")] * 2


def test_three_digits_after_a_mark(cli, save):
    rows = [("Command line profiler metrics", "gpu__time_duration.sum", "ns", "2,304")]
    assert cli.values(save(details(rows)))["duration_ns"] == 2304
    saved_again = details(rows, delimiter=";", quoting=csv.QUOTE_MINIMAL)
    assert "line 2: “2,304” in column “Metric Value” is ambiguous" in cli.error("kernels", save(saved_again))


RAW = [HEAD + ["gpu__time_duration.sum", "dram__bytes_read.sum", "inst_executed", "device__attribute_display_name"],
       [""] * len(HEAD) + ["ms", "Mbyte", "inst", ""],
       identity(0) + ["9.846176", "1.500000", "30 (10; 20)", "RTX 3090"],
       identity(1) + ["1.000000", "no data", "(1; 2)", "RTX 3090"]]


@pytest.mark.parametrize("rows", [RAW, [[name.upper() for name in RAW[0]]] + RAW[1:],
                                  RAW + [["Total"] + [""] * 10 + ["10.846176", "1.5", "", ""]]])
def test_raw_page(cli, save, rows):
    found = cli.rows("launches", save(table(rows)), "--column", "dram_read_bytes", "--column", "inst_executed",
                     "--column", "device_name")
    assert [[row[key] for key in ("duration_ns", "dram_read_bytes", "inst_executed", "device_name")]
            for row in found] == [["9846176", "1500000", "30", "RTX 3090"], ["1000000", "", "", "RTX 3090"]]


@pytest.mark.parametrize("other", ["262.837,62", "5"])
def test_a_raw_page_groups_by_the_locale_beside_fractions_with_a_point(cli, save, other):
    rows = RAW[:2] + [identity(0) + ["9.846176", "1.500000", "65.536", "RTX"]] * 3 + [
        identity(1) + ["1.000000", other, "512", "RTX"]]
    values = cli.values(save(table(rows)))
    assert (values["inst_executed"], values["duration_ns"]) == (65536, 9846176)


def test_a_raw_page_saved_with_only_its_texts_in_quotes(cli, save):
    rows = RAW[:2] + [identity(0) + [9.846176, 1.234, 30, "RTX"]]
    assert cli.values(save(table(rows, quoting=csv.QUOTE_NONNUMERIC)))["dram_read_bytes"] == 1234000


def test_the_refusal_of_utf16_says_which_encoding_is_read(cli):
    assert "UTF-8" in cli.error("kernels", "-", stdin=table(RAW).encode("utf-16"))


WINDOW = [["ID", 0, 1], ["Function Name", "a", "b"], ["Demangled Name", "a(int)", "b(int)"],
          ["gpu__time_duration.sum [us]", "741.86", "2"], ["Block Size [block]", "  256,    1,    1", "  32,  1,  1"],
          ["inst_executed [inst]", "27770 {929}", "5 {1}"]]


@pytest.mark.parametrize("rows", [WINDOW, list(zip(*WINDOW))])
def test_the_windows_export(cli, save, rows):
    found = cli.rows("launches", save("\ufeff" + table(rows, quoting=csv.QUOTE_MINIMAL)), "--column", "block_size",
                     "--column", "inst_executed")
    assert [[row[key] for key in ("kernel", "duration_ns", "block_size", "inst_executed")] for row in found] == [
        ["a(int)", "741860", "256", "27770"], ["b(int)", "2000", "32", "5"]]


SPREAD = ["Metric Name", "Metric Unit", "Minimum", "Maximum", "Average"]


@pytest.mark.parametrize("content", [
    table([["Process ID", "Kernel Name", "Grid Size", "CC", "Invocations", "Section Name", *SPREAD],
           [77, NAME, "(1, 1, 1)", "8.0", "1,000", LIGHT, "Duration", "us", "1.00", "4.00", "2.00"],
           [77, NAME, "(2, 1, 1)", "8.0", "10", LIGHT, "Duration", "ms", "1.00", "1.50", "1.20"]]),
    "  Device 0, CC 8.0\n" + "".join(
        f"    {NAME} ({grid}, 1, 1)x(32, 1, 1), Invocations {count}\n    Section: {LIGHT}\n" + ruled([row], SPREAD)
        for grid, count, row in ((1, 1000, ("Duration", "us", "1.00", "4.00", "2.00")),
                                 (2, 10, ("Duration", "ms", "1.00", "1.50", "1.20")))),
], ids=["csv", "text"])
def test_summaries(cli, save, content):
    (row,) = cli.rows("kernels", save(content))
    assert [row[key] for key in ("launches", "total_ns", "min_ns", "max_ns", "median_ns")] == [
        "1010", "14000000", "1000", "1500000", ""]
    assert [launch["invocations"] for launch in cli.rows("launches", save(content))] == ["1000", "10"]
    assert "Calls" in cli.run("launches", save(content)).stdout


@pytest.mark.parametrize("content, cause", [
    (table([RAW[0]] + RAW[2:]), "line 2: the row of units is missing"),
    (table(RAW) + table(row[:11] + row[:10:-1] for row in RAW), "line 5: another export, with other columns"),
    (table(RAW) + table(row[:12] for row in RAW), "line 5: another export, with other columns"),
    (details().replace("Metric Unit", "Other"), "lacks the column “Metric Unit”"),
    (details().replace(',"usecond","741.86"', ""), "line 2, before this one, lacks"),
    ("==PROF== Connected\n==ERROR== ERR_NVGPUCTRPERM - no permission\n", "the profiler said: ERR_NVGPUCTRPERM"),
    ('"Kernel Name","a()",\n"Address","Source","# Samples"\n', "source page"),
], ids=range(7))
def test_refusals_name_the_cause(cli, save, content, cause):
    assert cause in cli.error("kernels", save(content))


@pytest.mark.parametrize("content, cause", [
    (details().replace("741.86", "#VALUE!"), "line 2: “#VALUE!” is not a number"),
    (details().replace("usecond", "parsec"), "“parsec” is not one of time"),
    (details().partition(".86")[0], "cut short in line 2"),
    (text().partition(".86")[0], "cut short at line"),
    (text().replace("usecond", "useconds and more"), "does not fit the columns"),
], ids=range(5))
def test_a_doubtful_value_is_missing_with_a_warning(cli, save, content, cause):
    assert cause in cli.run("launches", save(content)).stderr
    assert [row["duration_ns"] for row in cli.rows("launches", save(content))] in ([], [""])


@pytest.mark.parametrize("content", [details(launches=3), text(launches=3), table(RAW)], ids=["details", "text", "raw"])
def test_damage(cli, tmp_path, content):
    check_cuts(cli, tmp_path / "cut", content.encode(), may_lose=lambda launch: launch[2] == "")
    check_corruption(cli, tmp_path / "corrupt", content.encode())


def test_joined_runs_of_one_process_id_are_noticed(cli, save):
    assert "the same id and process" in cli.run("kernels", save(details() + details().replace("741.86", "5"))).stderr


def test_a_launch_without_a_shape_has_failed_unless_it_is_a_range(cli, save):
    rows = RAW[:2] + [identity(0)[:4] + [name, 1, 7, "(0, 0, 0)", "(0, 0, 0)", 0, "8.6", time, "0", "0", "RTX"]
                      for name, time in (("flash()", "nan"), ("range", "2.000000"))]
    found = cli.rows("launches", save(table(rows)), "--column", "dram_read_bytes")
    assert [(row["failure"], row["grid"], row["dram_read_bytes"]) for row in found] == [
        ("the launch failed", "", ""), ("", "", "0")]


def test_cells_of_text_that_go_on_in_the_next_line(cli, save):
    rows = [("Device (device__attribute_display_name)", "", "NVIDIA GeForce RTX"), ("", "", "3090"),
            ("Bytes that were read from the memory of the device (dram__bytes_re", "Mbyte", "2"), ("ad.sum)", "", ""),
            ("Instructions that were executed, by each of the warps (inst_execut", "inst", "30 (10;"),
            ("ed)", "", "20)"), ("Widgets (many)", "", "123,000,000,000,000,"), ("", "", "000")]
    values = cli.values(save(text([("Custom", *row) for row in rows])))
    assert [values.get(name) for name in ("device__attribute_display_name", "dram_read_bytes", "inst_executed",
                                          "Custom: Widgets (many)")] == ["NVIDIA GeForce RTX 3090", 2e6, 30, 123e15]
