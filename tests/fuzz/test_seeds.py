from programs import SEEDS
from seeds import add_shipped


def test_shipped_files_become_seeds(cli):
    add_shipped(SEEDS, cli.program)
    assert float(cli.rows("kernels", SEEDS / "export/sample")[0]["total_ns"]) > 0
    assert cli.rows("kernels", SEEDS / "database/export-1")
