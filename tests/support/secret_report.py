"""A report that holds an environment, which nothing that is shared may repeat."""

from ncu_files import entry
from programs import BEFORE
from wire import message
from zstd_files import unpack

SECRET = b"hunter2"
PROGRAM = b"/bin/app"


def write_secret_report(path):
    """The sample, and a further block whose header has the details of an executable."""
    path.write_bytes(unpack(BEFORE) + entry(message(f3=message(f9=message(f1=PROGRAM, f4=b"TOKEN=" + SECRET)))))
    return path
