import pytest

from programs import Cli


@pytest.fixture
def cli(tmp_path_factory):
    return Cli(tmp_path_factory.mktemp("home"))
