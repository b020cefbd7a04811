"""The table of published torches, against the wheels on PyPI. PyTorch's own indexes are not asked."""

import json
import re
from email import message_from_bytes

import pytest
from packaging.requirements import Requirement
from support.machine import HELPER, run
from support.remote_wheels import open_wheel, wheels_of

TABLE = json.loads(run([HELPER, "pick", "torch", "--list"]).stdout)["builds"]
ON_PYPI = [build for build in TABLE if build["on_pypi"]]
PLATFORMS = {
    "linux-x86_64": "manylinux.*x86_64",
    "linux-aarch64": "manylinux.*aarch64",
    "windows-x86_64": "win_amd64",
    "darwin-aarch64": "macosx.*arm64",
    "darwin-x86_64": "macosx.*x86_64",
}


def files_of(project, version, platform):
    """(tag, address) for each."""
    files = [(tag, address) for own, tags, address in wheels_of(project) if own == version for tag in tags]
    return [(tag, address) for tag, address in files if re.fullmatch(PLATFORMS[platform], tag.platform)]


def python_of(tag):
    return "3." + tag.interpreter.removeprefix("cp3") + "t" * tag.abi.endswith("t")


def name_of(build):
    return f"{build['version']}-{build['platform']}"


@pytest.mark.parametrize("build", ON_PYPI, ids=name_of)
def test_each_python_has_a_wheel_that_its_glibc_takes(build):
    tags = [tag for tag, _ in files_of("torch", build["version"], build["platform"])]
    assert set(build["pythons"]) <= set(map(python_of, tags))
    needed = {int(minor) for tag in tags for minor in re.findall(r"manylinux_2_(\d+)", tag.platform)} or {17}
    assert build["glibc"] == (f"2.{max(needed)}" if "linux" in build["platform"] else None)


@pytest.mark.parametrize("build", [build for build in ON_PYPI if build["runtime"]], ids=name_of)
def test_the_runtime_and_the_architectures_are_the_wheels_own(build):
    wheel = open_wheel(files_of("torch", build["version"], build["platform"])[0][1])
    assert re.search(rf"(?m)^cuda\b.* = '{build['runtime']}'", wheel.read("torch/version.py").decode())
    codes = re.findall(r"code=sm_(\d+)(\d)", wheel.read("torch/include/ATen/cuda/CUDAConfig.h").decode())
    assert {".".join(code) for code in codes} == set(build["architectures"])


@pytest.mark.parametrize("build", [build for build in ON_PYPI if build["platform"] == "linux-x86_64"], ids=name_of)
@pytest.mark.parametrize("companion", ["torchvision", "torchaudio"])
def test_its_companions_take_it(build, companion):
    wheel = open_wheel(files_of(companion, build[companion], build["platform"])[0][1])
    [name] = [name for name in wheel.namelist() if name.endswith(".dist-info/METADATA")]
    requirements = map(Requirement, message_from_bytes(wheel.read(name)).get_all("Requires-Dist", []))
    assert all(build["version"] in each.specifier for each in requirements if each.name == "torch")
