from contextlib import ExitStack, closing

import pytest

from programs import Cli
from window import Desktop, Window


@pytest.fixture
def cli(tmp_path_factory):
    return Cli(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def desktop():
    desktop = Desktop()
    yield desktop
    desktop.close()


@pytest.fixture
def open_window(desktop, cli):
    """Starts windows that share the home of `cli`, and closes them after the test."""
    def start(*arguments, **keywords):
        window = stack.enter_context(closing(Window(desktop, cli.home, *arguments, **keywords)))
        window.wait_for_layout()
        return window

    with ExitStack() as stack:
        yield start
