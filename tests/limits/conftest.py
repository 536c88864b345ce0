import pytest

from bounded import is_refused, opens


@pytest.fixture
def path(tmp_path):
    yield tmp_path / "input"
    if (tmp_path / "input").is_file():
        (tmp_path / "input").unlink()


@pytest.fixture
def check(cli, path):
    """`make` writes the input for a size, or returns its bytes."""
    def check_limit(make, most, words, step=1):
        for size in most, most + step:
            if isinstance(made := make(size), bytes):
                path.write_bytes(made)
            if size == most:
                assert "no kernel launches" not in opens(cli, "kernels", path).stderr
            else:
                is_refused(cli, words, "kernels", path)
    return check_limit
