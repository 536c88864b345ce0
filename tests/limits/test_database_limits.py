"""The limits in docs/formats.md on what a database may make its reader do."""

import sqlite3
from contextlib import closing

import pytest

from bounded import MIB, is_refused


def write_database(path, script):
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript("CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value);"
                               "INSERT INTO StringIds VALUES (1, 'k');" + script)


def launches_view(source, name="1"):
    return f'CREATE VIEW CUPTI_ACTIVITY_KIND_KERNEL AS SELECT 1 AS start, 2 AS "end", {name} AS demangledName {source}'


def counting(condition=""):
    return f"FROM (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n {condition}) SELECT max(i) FROM n)"


def test_launches_in_a_database(cli, path):
    write_database(path, "CREATE TABLE n AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n"
                   " WHERE i < 5000) SELECT i FROM n;"
                   "CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL AS SELECT 1 AS demangledName FROM n a, n b;"
                   "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1);")
    is_refused(cli, "limit of 25000000 launches", "info", path)


def test_value_in_a_database(check, path):
    check(lambda size: write_database(path, f"CREATE TABLE big AS SELECT zeroblob({size}) AS value;"
                                      + launches_view("FROM big WHERE value != x'01'")), 32 * MIB, "limit of 32 MiB")


def test_steps_of_a_query(check, path):
    # A round takes 17 steps or so.
    check(lambda rounds: write_database(path, launches_view(counting(f"WHERE i < {rounds}"))), 500000,
          "limit of 10", step=300000)


@pytest.mark.parametrize("source", [
    counting(),
    counting("WHERE length(hex(zeroblob(30000 + i % 2)))"),
    counting("WHERE length(hex(zeroblob(9000000 + i % 2)))"),
    "FROM (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n)",
    "FROM (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i, zeroblob(1e3) FROM n ORDER BY 1)",
], ids=["no rows", "slow steps", "large values", "rows", "sorting"])
def test_a_view_that_never_finishes(cli, path, source):
    write_database(path, launches_view(source))
    is_refused(cli, "limit of", "kernels", path)


ZEROS = "hex(zeroblob(30000))"


@pytest.mark.parametrize("script", [
    launches_view("", f"1 + 0 * length(trim({ZEROS}, printf('%.3000c0', '1')))"),
    launches_view("", f"1 + ({ZEROS} LIKE '%' || hex(zeroblob(20000)) || '1')"),
    "DROP TABLE StringIds; CREATE TABLE StringIds (id, value AS (ltrim(id, '0'))); INSERT INTO StringIds VALUES (1);"
    + launches_view(""),
], ids=["trim", "like", "generated column"])
def test_one_step_that_could_take_minutes(cli, path, script):
    write_database(path, script)
    is_refused(cli, "searches texts", "kernels", path)


def test_many_queries_that_each_stay_within_the_limit(cli, path):
    write_database(path, "CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL"
                   " SELECT i + 1 FROM n WHERE i < 500) SELECT i AS deviceId FROM n;"
                   f"CREATE VIEW TARGET_INFO_GPU (id) AS SELECT * {counting('WHERE i < 400000')};")
    is_refused(cli, "limit of", "kernels", path)
