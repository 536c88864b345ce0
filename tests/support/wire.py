"""Writes protobuf messages without a schema."""

import struct


def varint(number):
    number &= (1 << 64) - 1
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(**fields):
    """f8=5 is field 8, and a list repeats its field."""
    out = bytearray()
    for name, values in fields.items():
        key = int(name[1:]) << 3
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, int):
                out += varint(key) + varint(value)
            elif isinstance(value, float):
                out += varint(key | 1) + struct.pack("<d", value)
            else:
                value = value.encode() if isinstance(value, str) else value
                out += varint(key | 2) + varint(len(value)) + value
    return bytes(out)
