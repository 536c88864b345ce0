"""A profile whose texts look like markup, formulas, SQL and control codes."""

import sqlite3
from contextlib import closing

from programs import BEFORE

MARKUP = "=<q>\"'&amp;|**b**_[l](u)`c`~~s~~"
CONTROL = "\x1b[31m\x9b\u202e\n"
LINKS = "- www.a.invalid ftp://a.invalid ```"


def write_odd_profile(cli):
    """Three of the sample's kernels, with all their counters."""
    path = cli.home / "odd.db"
    cli.run("export", BEFORE, "--filter", "duration > 1ms", "-o", path)
    with closing(sqlite3.connect(path)) as database, database:
        # A short name keeps what stands in angle brackets only to tell it from another.
        database.executemany("UPDATE kernels SET kernel = ? WHERE short_name = ?", [
            (MARKUP, "histogram"), (MARKUP.replace("<q>", "<script>"), "square_all"), ("@" + CONTROL, "blas::matmul")])
        database.execute("UPDATE devices SET name = ?", ("+" + MARKUP + CONTROL,))
        database.execute("UPDATE catalogue SET text = ? WHERE text IS NOT NULL", ("-" + MARKUP + CONTROL,))
        database.execute("INSERT INTO facts VALUES ('odd', ?, ?)", (LINKS, MARKUP))
        database.execute("INSERT INTO warnings VALUES (?)", (MARKUP + CONTROL + LINKS,))
    return path
