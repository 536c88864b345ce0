"""A format and a command in Python. The format is the line "TALLY", then a kernel and its nanoseconds on each line."""

import gi

gi.require_version("Ridgeline", "1")
from gi.repository import GLib, GObject, Ridgeline  # noqa: E402


class Importer(GObject.Object, Ridgeline.Importer):
    def do_probe(self, source):
        return Ridgeline.Match.CERTAIN if source.get_head().startswith(b"TALLY\n") else Ridgeline.Match.NO

    def do_load(self, source, load):
        profile = load.add_profile(None)
        for number, line in enumerate(source.read_all(1 << 20).get_data().decode().splitlines()[1:], 2):
            kernel, _, duration = line.partition(" ")
            if not duration.isdigit():
                raise GLib.Error(f"line {number}: expected nanoseconds", "tally", 0)
            profile.add_launch(profile.add_kernel(kernel, -1), number, int(duration))
        return True


class Command(GObject.Object, Ridgeline.Command):
    def do_run(self, invocation):
        table = Ridgeline.Table.new()
        for column in "kernel", "total_ns":
            table.add_column(column, None, Ridgeline.TableColumnFlags.PLAIN)
        for kernel in invocation.load(0).get_kernels():
            table.add_row([kernel.evaluate("kernel"), kernel.evaluate("SUM(duration_ns)")])
        return table
