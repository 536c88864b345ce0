"""Writes small Nsight Compute reports."""

import struct

from wire import message

DURATION = "gpu__time_duration.sum"
H100 = {"device__attribute_display_name": "NVIDIA H100", "device__attribute_compute_capability_major": 9,
        "device__attribute_compute_capability_minor": 0, "device__attribute_device_index": 0}
# The field of a block's header that counts each kind of result.
KERNEL, RANGE, COMMAND_LIST, GRAPH = 2, 7, 8, 9


def entry(content):
    return struct.pack("<I", len(content)) + content


def scalar(value):
    """Bytes are a value that is already encoded."""
    return value if isinstance(value, bytes) else message(**{{str: "f1", float: "f3", int: "f5"}[type(value)]: value})


class Report:
    """Each call of `block` also writes the metric names that are new, unless it is told to hold them back."""

    def __init__(self, version=7):
        self.data = b"NVR\0" + entry(message(f1=version))
        self.names = []
        self.names_written = 0

    def metric(self, name, value, instances=None):
        if name not in self.names:
            self.names.append(name)
        return message(f1=self.names.index(name), f2=[] if value is None else scalar(value),
                       f3=[message(f1=scalar(key), f2=scalar(part)) for key, part in (instances or {}).items()])

    def metrics(self, values):
        return [self.metric(name, value) for name, value in values.items()]

    def block(self, *results, kind=KERNEL, pid=100, holds_names=False, **header):
        names = [] if holds_names else self.names[self.names_written:]
        self.names_written += len(names)
        payload = b"".join(map(entry, results))
        process = message(f1=pid, f2="node", f3="/opt/bin/demo") if pid else []
        self.data += entry(message(**{f"f{kind}": len(results)}, f4=message(f1=names), f5=len(payload), f6=process,
                                   **header)) + payload
        return self

    def kernel(self, name, duration, values=None, grid=(4, 2, 1), more=(), **fields):
        metrics = self.metrics({DURATION: float(duration)} | H100 | (values or {})) + list(more)
        return message(**{"f1": 1, "f5": "_Z1kv", "f6": "k", "f7": name, "f13": metrics, "f23": 7,
                          "f10": message(f1=grid[0], f2=grid[1], f3=grid[2]),
                          "f11": message(f1=128, f2=1, f3=1)} | fields)

    def launch(self, *arguments, **keywords):
        return self.block(self.kernel(*arguments, **keywords))

    def save(self, path):
        path.write_bytes(self.data)
        return path
