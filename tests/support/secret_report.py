"""A report that holds an environment, which nothing that is shared may repeat."""

import struct
import subprocess

from programs import BEFORE

SECRET = b"hunter2"
PROGRAM = b"/bin/app"


def field(number, content):
    return bytes([number << 3 | 2, len(content)]) + content


def write_secret_report(path):
    """The sample, and a further block whose header has the details of an executable."""
    header = field(3, field(9, field(1, PROGRAM) + field(4, b"TOKEN=" + SECRET)))
    sample = subprocess.run(["zstd", "-dc", BEFORE], capture_output=True, check=True).stdout
    path.write_bytes(sample + struct.pack("<I", len(header)) + header)
    return path
