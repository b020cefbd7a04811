import pytest
from support.cures import assert_curable
from support.machine import Machine


@pytest.fixture(autouse=True)
def _every_error_is_curable(monkeypatch):
    """Whatever a test here checks, its errors' fixes are tried too."""
    check = Machine.check

    def check_and_cure(machine, *arguments):
        verdict = check(machine, *arguments)
        assert_curable(machine, arguments, verdict)
        return verdict

    monkeypatch.setattr(Machine, "check", check_and_cure)
