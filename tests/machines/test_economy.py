"""A slow program is not asked what cannot change the result."""

import json

import pytest
from support.toolkits import cuda, rocm, wrapper


def rocms(machine, *options):
    report = json.loads(machine.value("report", "--json", *options))
    return [each for each in report["candidates"] if each["backend"] == "rocm"]


@pytest.fixture
def both(machine):
    machine.torch("2.6.0", cuda="12.4")
    cuda(machine, "usr/local/cuda", "12.4.131")
    rocm(machine, "opt/rocm", "6.2.41133", "6.2.1")
    return machine


def test_hipcc_is_not_started_for_a_cuda_torch(both):
    assert both.check().codes == []
    listed = rocms(both)
    assert both.started("hipcc") == []
    assert [(each["version"], each["compiler_version"]) for each in listed] == [("6.2.1", "6.2.41133")]

    assert rocms(both, "--save=machine.json") == listed
    assert len(both.started("hipcc")) == 1


def test_a_report_follows_a_wrapper_of_hipcc_to_its_toolkit(both):
    wrapper(both, "tools/hipcc", rocm(both, "elsewhere", "6.4.43482", "6.4.0") / "bin/hipcc")
    both.add_path("tools")
    assert [each["root"] for each in rocms(both)] == [str(both / "elsewhere"), str(both / "opt/rocm")]


def test_a_toolkit_that_does_not_name_its_architectures_in_time_is_unknown(both):
    cuda(both, "usr/local/cuda-13.0", "13.0.88")
    nvcc = both / "usr/local/cuda/bin/nvcc"
    both.program(nvcc, '[ "$1" = --help ] && exec /bin/sleep 20\n' + nvcc.read_text().split("\n", 2)[2])
    assert {"answer-unknown", "arch-unsupported"} <= set(both.check("--arch=3.5", "--timeout=1").codes)


@pytest.mark.parametrize(("status", "version", "questions"), [(0, "12.3.0", ["-v"]), (1, None, ["-v", "-dM"])])
def test_gccs_banner_counts_only_if_its_cxx_part_starts(both, status, version, questions):
    both.program("usr/bin/g++", f'echo "gcc version 12.3.0 (GCC)" >&2; exit {status}')
    assert both.check()["host_compiler"]["version"] == version
    assert [arguments.split()[0] for arguments in both.started("g++")] == questions


@pytest.mark.parametrize(
    ("banner", "languages", "questions"),
    [
        ("gcc version 12.3.0 (Ubuntu 12.3.0-1ubuntu1)", "CXX", ["-v"]),
        ("gcc version 12.3.0 (Ubuntu 12.3.0-1ubuntu1)", "NONE", ["-dM"]),
        ("gcc version 12-win32 (GCC)", "CXX", ["-v", "-dM"]),
        ("icpc version 2021.10.0 (gcc version 11.4.0 compatibility)", "CXX", ["-v", "-dM"]),
    ],
)
def test_a_gcc_that_cmake_has_tried_is_only_asked_for_its_version(both, banner, languages, questions):
    macros = both.compiler("macros", gcc="12.3.0")
    compiler = both.program("project/c++", f'[ "$1" = -v ] && echo "{banner}" >&2 || {macros}')
    variables = {"CMAKE_CXX_COMPILER": str(compiler), "ENABLED_LANGUAGES": languages}
    options = [f"--cmake={name}={value.encode().hex()}" for name, value in variables.items()]
    assert both.check(*options)["host_compiler"]["version"] == "12.3.0"
    assert [arguments.split()[0] for arguments in both.started("c++")] == questions
