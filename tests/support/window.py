"""Drives the real window on a private X server: AT-SPI to read it, a real pointer and keyboard to use it.

    def test_something(open_window):
        window = open_window(BEFORE, "--arrangement", "overview")
        window.click(window.find("page tab", "Source"))
        window.wait_for_text("tour.cu", within=window.view("Source"))
"""

import math
import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import islice

from programs import BUILD, environment

PATIENCE = 40

# The tests know Debian 12's GTK 4.8 and Debian 13's 4.18, which describe the same window differently.
IS_NEW_GTK = subprocess.run(["pkg-config", "--atleast-version", "4.10", "gtk4"], check=False).returncode == 0
NO_OPENGL = {"GDK_DISABLE": "gl,vulkan"} if IS_NEW_GTK else {"GDK_DEBUG": "gl-disable"}
FORMER_ROLES = {"grouping": "panel", "switch": "check box", "button": "push button",
                "toggle button": "push button"}


def wait_until(condition, what):
    """Returns the first true result."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.05)
    return result


class Desktop:
    """An X server and a session bus. A process can have only one, since pyatspi connects once."""

    def __init__(self, compositor=False):
        self.runtime = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.processes = []
        self.env = {"XDG_RUNTIME_DIR": self.runtime.name}
        self.env["DISPLAY"] = ":" + self.start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0",
                                               "1920x1200x24").stdout.readline().strip()
        self.env["DBUS_SESSION_BUS_ADDRESS"] = self.start("dbus-daemon", "--session", "--nofork",
                                                          "--print-address").stdout.readline().strip()
        if compositor:
            self.start("xcompmgr", "-n")
        os.environ.update(self.env)

    def start(self, *command):
        env = environment(self.runtime.name) | self.env | {"G_DEBUG": "", "GSETTINGS_BACKEND": "memory"}
        self.processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                                               env=env, start_new_session=True))
        return self.processes[-1]

    def stop(self, process):
        self.processes.remove(process)
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
        process.stdout.close()

    def close(self):
        while self.processes:
            self.stop(self.processes[-1])
        self.runtime.cleanup()


def window_environment(desktop, home):
    return environment(home) | desktop.env | {
        "GSK_RENDERER": "cairo", **NO_OPENGL, "GSETTINGS_BACKEND": "keyfile",
        "GIO_USE_VFS": "local", "ADW_DISABLE_PORTAL": "1", "GTK_USE_PORTAL": "0",
        # The toolkit leaks a little; window-rounds.c looks for leaks of ours.
        "ASAN_OPTIONS": "detect_leaks=0"}


class Window:
    """One run of ridgeline. Closing it checks that it ends well and printed no warning."""

    # GTK leaves the window's border of 5 pixels out of the places that it reports, and current GTK does so twice.
    frame_offset = 10 if IS_NEW_GTK else 5

    def __init__(self, desktop, home, *arguments, size=(1400, 900), env=None, program=None):
        self.env = window_environment(desktop, home) | (env or {})
        self.output = tempfile.TemporaryFile("w+")
        self.last_click = None
        self.expected_output = None  # a pattern
        self.process = subprocess.Popen([program or BUILD / "app/ridgeline", *map(str, arguments)], env=self.env,
                                        cwd=home, stdout=self.output, stderr=self.output)
        try:
            self.settle(size)
        except BaseException:
            self.process.kill()
            raise

    def settle(self, size):
        self.id = self.wait(lambda: self.list_x_windows()[:1], "the window")[0]
        self.xdotool("windowmove", self.id, 0, 0)
        if size:
            self.resize(*size)
        self.xdotool("mousemove", 1919, 1199)
        self.focus()
        self.root = self.wait(self.find_application, "the accessible application")

    def wait(self, condition, what):
        def check():
            assert self.process.poll() is None, f"the window ended: {self.printed()}"
            return condition()
        return wait_until(check, what)

    def wait_for_value(self, read, expected):
        """Views fill in from workers, so that one shows a change says nothing of the others."""
        self.wait(lambda: read() == expected, lambda: f"{expected}, in place of {read()}")

    def catch_up(self):
        """An answer shows that the window has come round to the input that was waiting for it."""
        self.root.getRoleName()

    def printed(self):
        self.output.seek(0)
        text = self.output.read()
        return re.sub(self.expected_output, "", text) if self.expected_output else text

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True,
                              timeout=PATIENCE, check=False).stdout

    def list_x_windows(self):
        return self.xdotool("search", "--onlyvisible", "--pid", self.process.pid).split()

    def has_popup(self):
        return len(self.list_x_windows()) > 1

    def focus(self, window_id=None):
        """With no window manager, a dialog gets the keyboard only this way."""
        self.xdotool("windowfocus", window_id or self.id)

    def focus_dialog(self):
        self.focus(self.wait(lambda: [other for other in self.list_x_windows() if other != self.id], "a dialog")[-1])

    def answer(self, name):
        """Gives the dialog that asks for one a name."""
        self.focus_dialog()
        self.find(None, "Name")
        self.type(name)
        self.key("Return")
        self.wait(lambda: len(self.list_x_windows()) == 1, "the dialog to close")
        self.focus()

    def choose_file(self, path):
        """Gives the file chooser that is opening a path. It is not in the accessible tree."""
        def list_choosers():
            return self.xdotool("search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name",
                                "Import|Export|Open|Save").split()

        def is_accepted():
            self.catch_up()
            self.key("Return")
            for _ in range(20):
                time.sleep(0.1)
                self.catch_up()
                if not list_choosers():
                    return True
            return False

        self.focus(self.wait(list_choosers, "a file chooser")[0])
        self.catch_up()
        self.key("ctrl+l", "ctrl+a")
        # Before a letter that matches no file, the path is safe from completion, which races with the keys.
        self.key("asciicircum", "Home")
        self.type(str(path))
        self.key("Delete")
        # It ignores Return until it has looked the path up. One too many may open a menu behind it, or interrupt
        # GTK 4.18 as it fills its path bar, which it does not survive.
        self.wait(is_accepted, "the file chooser to close")
        self.focus()
        self.close_menu()

    def size(self):
        shell = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self.id).split())
        return int(shell["WIDTH"]), int(shell["HEIGHT"])

    def resize(self, width, height):
        self.xdotool("windowsize", self.id, width, height)

    def wait_for_layout(self):
        """The widgets follow a new size some frames later."""
        self.wait(lambda: any(math.dist(self.box(top)[2:], self.size()) < 50 for top in self.root),
                  "the layout to fill the window")

    def find_application(self):
        import pyatspi
        pyatspi.Atspi.set_timeout(PATIENCE * 1000, -1)
        for application in pyatspi.Registry.getDesktop(0):
            if application and application.get_process_id() == self.process.pid and application.childCount:
                application.set_cache_mask(pyatspi.Atspi.Cache.NONE)
                return application
        return None

    def walk(self, within=None, tables=False, last_first=False):
        """Yields each node with its role. A node costs milliseconds, so a table is entered only as `within`."""
        from gi.repository import GLib
        pending = [self.root if within is None else within]
        is_start = True
        while pending:
            node = pending.pop()
            try:
                role = node.getRoleName()
                role = FORMER_ROLES.get(role, role)
                if is_start or (role != "scroll bar" and (tables or role not in ("table", "tree table"))):
                    children = map(node.getChildAtIndex, range(node.childCount)[::1 if last_first else -1])
                    pending.extend(child for child in children if child is not None)
                yield node, role, node.name
            except GLib.Error:
                pass  # it went away meanwhile
            is_start = False

    def find_all(self, role=None, name=None, within=None):
        """Nodes with this role and exactly this name, as they are now."""
        return [node for node, its_role, its_name in self.walk(within)
                if role in (None, its_role) and name in (None, its_name)]

    def find(self, role=None, name=None, within=None):
        """Waits for such a node."""
        # In GTK 4.8 the button inside a menu button says its name twice. In current GTK it says it once.
        if IS_NEW_GTK and (twice := re.fullmatch(r"(.+) \1", name or "")):
            return self.find(role, twice[1], within)[0]

        def first():
            return next(([node] for node, its_role, its_name in self.walk(within)
                         if role in (None, its_role) and name in (None, its_name)), None)
        return self.wait(first, lambda: f"{role} “{name}” among {self.texts(within)}")[0]

    def view(self, title):
        page = self.find("panel", title)
        # A notebook's page has the name of its view, but no place.
        return page[0] if page.childCount == 1 and page[0].name == title else page

    def texts(self, within=None):
        return [name for _, _, name in self.walk(within) if name]

    def wait_for_text(self, part, within=None):
        """Returns the first accessible name that contains `part`."""
        return self.wait(lambda: next((name for _, _, name in self.walk(within) if part in name), None),
                         lambda: f"“{part}” among {self.texts(within)}")

    def wait_for_toast(self, text):
        """A toast is the last node, and would be gone before a busy machine has walked through the others."""
        self.wait(lambda: any(text in name for _, _, name in islice(self.walk(last_first=True), 40)), f"“{text}”")

    def rows(self, table):
        """The names of a sheet's rows in sight, from the top. Each holds its cells, joined by commas."""
        from gi.repository import GLib
        try:
            rows = [(self.extents(row), row.name) for row in self.find_all("table row", within=table)]
        except (GLib.Error, NotImplementedError):
            return []
        return [name for (x, y, *_), name in sorted(rows, key=lambda row: row[0][1::-1])]

    def wait_for_rows(self, table, *starts, count=None):
        """Waits until the first rows begin with these texts, and there are `count` in all."""
        def matches():
            rows = self.rows(table)
            is_whole = len(rows) >= len(starts) and count in (None, len(rows))
            return is_whole and all(map(str.startswith, rows, starts)) and rows
        return self.wait(matches, lambda: f"{starts} in {self.rows(table)}")

    def wait_for_rows_without(self, table, part):
        """No rows at all would only mean that the sheet is being filled."""
        return self.wait(lambda: (rows := self.rows(table)) and not any(part in row for row in rows) and rows,
                         lambda: f"no “{part}” in {self.rows(table)}")

    def row(self, table, start):
        return self.wait(lambda: [row for row, role, name in self.walk(table)
                                  if role == "table row" and name.startswith(start)],
                         lambda: f"“{start}” in {self.rows(table)}")[0]

    def wait_for_menu(self):
        # On a busy machine the steps of click() merge into one, and GTK 4.8 then loses a click after a popover.
        deadline = time.monotonic() + PATIENCE / 4
        while self.last_click and not self.has_popup():
            if time.monotonic() > deadline:
                self.click(*self.last_click)
                break
            time.sleep(0.05)

    def choose(self, *items):
        """Activates the items of a menu that is opening, one after another."""
        self.wait_for_menu()
        for item in items:
            self.press(self.wait(lambda: [node for node, role, name in self.walk(tables=True)
                                          if "menu item" in role and name == item], f"the menu item “{item}”")[0])

    def choose_profile(self, name):
        """Files open one after another, and the menu lists those that were open when it came up."""
        def is_listed():
            self.click(self.find("push button", "Open Profiles"))
            self.wait_for_menu()
            if name in self.wait(self.list_menu_items, "the menu"):
                return True
            self.close_menu()
            return False

        self.wait(is_listed, f"“{name}” to open")
        self.choose(name)

    def list_menu_items(self):
        return [name for _, role, name in self.walk() if "menu item" in role]

    def close_menu(self):
        self.key("Escape")
        self.wait(lambda: not self.has_popup(), "the menu to close")

    def clipboard(self):
        return subprocess.run(["xclip", "-out", "-selection", "clipboard"], env=self.env, capture_output=True,
                              text=True, timeout=PATIENCE, check=False).stdout

    def extents(self, node):
        import pyatspi
        extents = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        return extents.x + self.frame_offset, extents.y + self.frame_offset, extents.width, extents.height

    def box(self, node):
        """x, y, width and height in the window. They are wrong inside a popover."""
        return self.wait(lambda: (extents := self.extents(node))[2] > 0 and extents, f"“{node.name}” to have a size")

    def point(self, target, across=0.5, down=0.5):
        if isinstance(target, tuple):
            return target
        x, y, width, height = self.box(target)
        return round(x + across * width), round(y + down * height)

    def hover(self, target):
        """A target is a node, or a point of the window."""
        self.xdotool("mousemove", "--window", self.id, *self.point(target))

    def click(self, target, button=1, times=1):
        x, y = self.point(target)
        self.last_click = (x, y), button
        # In steps, as a hand does: after a popover closes, GTK 4.8 credits the first move or two to it.
        for offset in (3, 2, 1, 0):
            self.xdotool("mousemove", "--window", self.id, x + offset, y, "sleep", 0.04)
            self.catch_up()
        self.xdotool("click", "--repeat", times, "--delay", 60, button)

    @contextmanager
    def holding(self, button):
        """Other tests share the pointer, so the button comes up whatever happens."""
        self.xdotool("mousedown", button, "sleep", 0.3)
        try:
            self.catch_up()
            yield
        finally:
            self.xdotool("mouseup", button, "sleep", 0.3)

    def click_into(self, entry):
        """The click that follows a popover may only close it, and what is typed would then go elsewhere."""
        import pyatspi

        def takes_the_keyboard():
            self.click(entry)
            for _ in range(20):
                if entry.getState().contains(pyatspi.STATE_FOCUSED):
                    return True
                time.sleep(0.05)
            return False

        self.wait(takes_the_keyboard, f"“{entry.name}” to get the keyboard")

    def drag(self, start, end, source=None):
        """`source` is another program, from which the drag starts. Steps that a busy one missed would merge."""
        def pause(seconds):
            time.sleep(seconds)
            (source or self).catch_up()
            self.catch_up()

        (x, y), (last_x, last_y) = self.point(start), self.point(end)
        self.hover((x, y))
        pause(0.04)
        self.xdotool("mousedown", 1)
        for step in range(1, 9):
            pause(0.04)
            self.hover((x + (last_x - x) * step // 8, y + (last_y - y) * step // 8))
        # The source asks, the target answers, and the source hears it.
        for _ in range(3):
            pause(0.07)
        self.xdotool("mouseup", 1)

    def press(self, node):
        """Activates a button or a menu's item without the pointer."""
        node.queryAction().doAction(0)

    def key(self, *keys):
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def screenshot(self, path):
        time.sleep(0.7)
        subprocess.run(["import", "-window", "root", "-crop", "%dx%d+0+0" % self.size(), "+repage", path],
                       env=self.env, check=True)

    def close(self):
        if self.output.closed:
            return
        self.process.terminate()
        try:
            status = self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        printed = self.printed()
        self.output.close()
        assert (status, printed) == (0, ""), f"status {status}: {printed}"
