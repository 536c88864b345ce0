"""A view that follows the selection and the baseline."""

import gi

gi.require_versions({"Gtk": "4.0", "Ridgeline": "1", "RidgelineUi": "1"})
from gi.repository import GObject, Gtk, Ridgeline, RidgelineUi  # noqa: E402

METRICS = {"duration_ns": "Duration", "dram_bytes": "DRAM traffic", "occupancy_pct": "Occupancy"}


class Glance(GObject.Object, RidgelineUi.View):
    def do_build(self, bus: Ridgeline.Bus) -> Gtk.Widget:
        self.bus = bus
        self.label = Gtk.Label(wrap=True, selectable=True)
        return self.label

    def do_update(self, changes: Ridgeline.Change) -> None:
        selection = self.bus.get_selection()
        lines = [selection.get_label(), *map(self.describe, METRICS)] if selection else ["Nothing is selected"]
        self.label.set_text("\n".join(lines))

    def describe(self, metric: str) -> str:
        formatter, baseline = self.bus.get_formatter(), self.bus.get_baseline()
        text = f"{METRICS[metric]}: {formatter.dup_value(self.bus.get_selection().evaluate(metric))}"
        return f"{text}, was {formatter.dup_value(baseline.evaluate(metric))}" if baseline else text
