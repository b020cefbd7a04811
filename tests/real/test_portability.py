"""The helper on other compilers and processors, without a warning, and its unit tests there."""

import pytest
from support.hardware import nvidia
from support.lab import cmake, installed
from support.machine import CHECKOUT, run
from support.projects import BUILD_PROGRAMS, Project
from support.sharing import share_out

SANITIZERS = "-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"


def build(tmp_path, compiler, flags, *arguments):
    settings = [f"-DCMAKE_CXX_COMPILER={compiler}", f"-DCMAKE_CXX_FLAGS=-Werror {flags}", "-DCMAKE_BUILD_TYPE=None"]
    run(["cmake", "-GNinja", "-S", CHECKOUT, "-B", tmp_path, *settings, "-DCMAKE_UNITY_BUILD=ON", *arguments])
    run(["cmake", "--build", tmp_path])


@pytest.mark.parametrize(("name", "flags"), [("gcc-oldest", "-O0"), ("gcc-newest", "-O2")])
def test_gcc(tmp_path, name, flags):
    build(tmp_path, installed(name, "bin/x86_64-conda-linux-gnu-g++"), flags, "-DBUILD_TESTING=OFF")
    assert run([tmp_path / "bin/accel-toolchain", "variant", "--backend=cpu", "--torch=none"]).stdout == "+cpu\n"


def test_clang_under_sanitizers(tmp_path):
    build(tmp_path, "clang++", SANITIZERS, "-DBUILD_TESTING=ON")
    assert "PASSED" in run([tmp_path / "tests/unit_tests"]).stdout
    assert "Toolkits" in run([tmp_path / "bin/accel-toolchain", "report"]).stdout


def test_aarch64_under_qemu(tmp_path):
    cross = [
        "-DCMAKE_SYSTEM_NAME=Linux",
        "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
        "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc",
    ]
    build(
        tmp_path,
        "aarch64-linux-gnu-g++",
        "",
        *cross,
        "-DBUILD_TESTING=ON",
        "-DACCEL_TEST_GOOGLETEST=/usr/src/googletest",
    )
    assert "PASSED" in run(["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", tmp_path / "tests/unit_tests"]).stdout


@pytest.mark.parametrize("which", ["oldest", "newest"])
def test_ctest_shares_devices(machine, env, which):
    machine.use_real(*BUILD_PROGRAMS)
    machine.env["ACCEL_HELPER"] = env["ACCEL_HELPER"]
    nvidia(machine, ["8.0"] * 2)
    project = Project(machine / "source", machine / "build", machine.env, cmake(which))
    assert share_out(machine, project, [(1, 50, "cuda")] * 6 + [(2, 100, "cuda")])[1] == {"0": 100, "1": 100}
