"""Packs and unpacks with zstd's own program, which shares nothing with our reading of it."""

import subprocess


def zstd(data):
    return subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


def unpack(path):
    return subprocess.run(["zstd", "-dc", path], capture_output=True, check=True).stdout
