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
    """A launch is a kernel and its duration, and perhaps its operator and its registers."""
    events = []
    for i, (kernel, duration, operator, registers) in enumerate((*launch, None, None)[:4] for launch in launches):
        link = {"External id": i + 1}
        events.append(event("kernel", kernel, 10000 * i, duration,
                            link | ({"registers per thread": registers} if registers else {})))
        if operator:
            events.append(event("cpu_op", operator, 10000 * i, 1, link))
    return save_trace(path, events)
