"""Writes small PyTorch traces. Times are in microseconds."""

import json


def event(category, name, start, duration, arguments=None, pid=1, tid=1):
    return {"ph": "X", "cat": category, "name": name, "pid": pid, "tid": tid, "ts": start, "dur": duration,
            "args": arguments or {}}


def encode_trace(events, indent=None, **members):
    return json.dumps(members | {"traceEvents": events}, indent=indent).encode()


def save_trace(path, events, **members):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode_trace(events, **members))
    return path


def write_trace(path, *launches):
    """A launch is a kernel and its duration, and perhaps its operator, its registers and its number of blocks."""
    events = []
    for i, launch in enumerate(launches):
        kernel, duration, operator, registers, blocks = (*launch, None, None, None)[:5]
        shape = {"grid": [blocks, 1, 1], "block": [32, 1, 1]} if blocks else {}
        link = {"External id": i + 1}
        events.append(event("kernel", kernel, 10000 * i, duration,
                            link | shape | ({"registers per thread": registers} if registers else {})))
        if operator:
            events.append(event("cpu_op", operator, 10000 * i, 1, link))
    return save_trace(path, events)
