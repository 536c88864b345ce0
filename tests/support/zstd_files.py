"""Packs and unpacks with zstd's own program, which shares nothing with our reading of it."""

import struct
import subprocess


def zstd(data):
    return subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


def unpack(path):
    return subprocess.run(["zstd", "-dc", path], capture_output=True, check=True).stdout


def skippable(size):
    """A frame that only takes room."""
    return struct.pack("<II", 0x184D2A50, size) + bytes(size)
