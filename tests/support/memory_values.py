"""Reads the rows of the command "memory"."""

from programs import parse_cell


def read_values(rows):
    return {row["metric"]: parse_cell(row["value"]) for row in rows}


def by_id(rows):
    return {row["id"]: parse_cell(row["value"]) for row in rows}
