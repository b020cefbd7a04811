"""Our versions, held against `packaging` and setuptools-scm."""

import pytest
import setuptools_scm
from hypothesis import given, settings
from hypothesis import strategies as st
from packaging.version import VERSION_PATTERN, InvalidVersion, Version
from support.machine import GIT, HELPER, run

seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)
valid = st.from_regex(f"(?aix){VERSION_PATTERN.replace('*+', '*').replace('?+', '?')}", fullmatch=True)
PIECES = "0 1 01 10 . . - _ + ! v a b c rc r pre post rev dev alpha x"
pieces = st.sampled_from([*PIECES.split(), " "])


def ours(base):
    done = run(
        [HELPER, "package-version", f"--base={base}", "--backend=cpu", "--torch=none", "--python=/absent"],
        status=None,
        env={},
    )
    assert done.returncode in (0, 2), done.text
    return done.stdout.strip()


@seeded
@given(valid)
def test_a_valid_base_gets_the_variant_first_and_once(base):
    version, made = Version(base), ours(base)
    assert made == str(Version(made)) == ours(made)
    assert Version(made).public == version.public
    if "cpu" not in (version.local or "") and "cu" not in (version.local or ""):
        assert Version(made).local == ".".join(filter(None, ["cpu", version.local]))


@seeded
@given(st.lists(pieces, max_size=6).map(lambda parts: "1" + "".join(parts)))
def test_we_refuse_what_packaging_refuses(base):
    try:
        expected = Version(base).public
    except InvalidVersion:
        expected = ""
    assert ours(base).partition("+")[0] == expected


@pytest.mark.parametrize("tag", ["v1.2.9", "1.0rc1", "name-2.0", "1.0.dev0"])
@pytest.mark.parametrize("commits", [0, 2])
def test_git_versions_are_setuptools_scms(tmp_path, tag, commits):
    git = [*GIT, "-C", tmp_path]
    run([*git, "init"])
    for step in range(commits + 1):
        run([*git, "commit", "--allow-empty", "-m", step])
        if step == 0:
            run([*git, "tag", tag])
    made = run([HELPER, "package-version", "--no-local", "--source", tmp_path]).stdout.strip()
    assert made == Version(setuptools_scm.get_version(tmp_path)).public
