"""``@pytest.mark.accel("cuda", "compute:8.0+")``: skip, with the reason, where a capability is lacking."""

from __future__ import annotations

import pytest

from ._helper import AccelError, ask
from ._results import Answer, Capability, from_json


def _needs(item: pytest.Item) -> list[str]:
    return [str(name) for mark in item.iter_markers("accel") for name in mark.args]


def _probe(session: pytest.Session, own: list[str]) -> dict[str, Capability]:
    """Asks about every marked test at once. If the helper fails, each of those tests fails with its message."""
    names = sorted({*own, *(name for item in session.items for name in _needs(item))})
    try:
        answer = from_json(Answer, ask("has", {"record": session.config.getini("accel_record") or None}, names))
    except AccelError as error:
        return {name: Capability(name, None, True, str(error)) for name in names}
    answers = {name: Capability(name, None, True, "give each capability as an argument of its own") for name in names}
    return {**answers, **{capability.name: capability for capability in answer.capabilities}}


class _Gate:
    def __init__(self) -> None:
        self._answers: dict[str, Capability] = {}

    # Before pytest's own hook, which acts on the mark and reports the test's place rather than this file's.
    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if item.get_closest_marker("accel") is None:
            return
        needs = _needs(item)
        if not needs or any(mark.kwargs for mark in item.iter_markers("accel")):
            pytest.fail('the accel mark takes capabilities alone, as in accel("cuda")', pytrace=False)
        if not self._answers.keys() >= set(needs):
            self._answers.update(_probe(item.session, needs))
        answer = Answer(tuple(self._answers[name] for name in needs))
        if any(capability.required for capability in answer.capabilities):
            pytest.fail(answer.reason, pytrace=False)
        if not answer:
            reasons = dict.fromkeys(str(each.reason) for each in answer.capabilities if not each.holds)
            lacking = [each.name for each in answer.capabilities if not each.holds]
            item.add_marker(pytest.mark.skip(reason=f"needs {', '.join(lacking)}, but {'; '.join(reasons)}"))


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("accel_record", "the package or binary whose build record answers flag: capabilities")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "accel(*capabilities): run only where all of these hold, such as cuda")
    config.pluginmanager.register(_Gate())
