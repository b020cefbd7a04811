"""Whose torch counts."""

import shutil

import pytest
from support.machine import HELPER
from support.toolkits import cuda

SHOW = "import os; print(os.path.realpath(os.environ['CUDA_HOME'] + '/libexec/nvcc').removesuffix('/bin/nvcc'))"


@pytest.fixture
def other(machine):
    """The bin of an environment that is not active, whose torch is for another CUDA than the active one's."""
    machine.torch("2.6.0", cuda="12.4")
    machine.torch("2.9.0", site=machine.python("other"), cuda="13.0")
    for version in ("12.4.131", "13.0.88"):
        cuda(machine, f"usr/local/cuda-{version[:4]}", version)
    return machine / "other/bin"


def script(machine, path, start):
    file = machine.write(path, f"{start}\n{SHOW}\n")
    file.chmod(0o755)
    return file


def test_the_commands_own_python_beats_the_active_one(machine, other):
    assert machine.value("exec", "--", other / "python3", "-c", SHOW).endswith("13.0")
    assert machine.value("exec", f"--python={machine / 'venv'}", "--", other / "python3", "-c", SHOW).endswith("12.4")


@pytest.mark.parametrize("name", ["pip", "pytest"])
@pytest.mark.parametrize("start", ["#!{}", "#!/bin/sh\n'''exec' \"{}\" \"$0\" \"$@\"\n' '''"])
def test_so_does_that_of_a_script(machine, other, name, start):
    assert machine.value("exec", "--", script(machine, other / name, start.format(other / "python"))).endswith("13.0")


def test_a_tools_own_environment_without_torch_does_not(machine, other):
    machine.python("pipx")
    tool = script(machine, "pipx/bin/meson", f"#!{machine / 'pipx/bin/python'}")
    assert machine.value("exec", "--", tool).endswith("12.4")


def test_the_helpers_environment_comes_after_the_active_one_and_before_path(machine, other):
    helper = shutil.copy(HELPER, other)
    assert machine.run(helper, "variant").stdout == "+cu124\n"
    machine.add_path(f"{machine.env.pop('VIRTUAL_ENV')}/bin")
    assert machine.run(helper, "variant").stdout == "+cu130\n"
