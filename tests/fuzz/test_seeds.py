import sqlite3
from contextlib import closing

from ncu_files import Report
from programs import SEEDS
from seeds import add_shipped, store


def test_shipped_files_become_seeds(cli):
    add_shipped(SEEDS, cli.program)
    assert float(cli.rows("kernels", SEEDS / "export/sample")[0]["total_ns"]) > 0
    assert cli.rows("kernels", SEEDS / "database/export-1")


def test_an_export_with_instances_becomes_a_seed(cli):
    report = Report()
    opcodes = report.metric("sass__inst_executed_per_opcode", 7, {"FADD": 3, "EXIT": 4})
    report.block(report.kernel("k", 5, more=[opcodes]))
    cli.run("export", report.save(cli.home / "run"), "-o", "out.db")
    with closing(sqlite3.connect(cli.home / "out.db")) as database:
        assert database.execute("SELECT count(*) FROM instances").fetchone() == (2,)
        database.executescript("PRAGMA page_size = 512; VACUUM")
    store(SEEDS, "database", "export-with-instances", (cli.home / "out.db").read_bytes())
    assert "FADD" in cli.run("sections", SEEDS / "database/export-with-instances").stdout
