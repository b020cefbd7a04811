import signal

import pytest

# A shell starts a background job with this ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

pytest.register_assert_rewrite("support")

from support.machine import Machine  # noqa: E402


@pytest.fixture
def machine(tmp_path):
    """A simulated machine, reached through a link as many home folders are."""
    (tmp_path / "real").mkdir()
    (tmp_path / "link").symlink_to("real")
    return Machine(tmp_path / "real", fs_root=tmp_path / "link")
