"""The shape of the helper's source, as docs/architecture.md gives it."""

import re
from collections import Counter

import pytest
from support.machine import CHECKOUT

ROOT = CHECKOUT / "tools/accel-toolchain"
SOURCES = {str(file.relative_to(ROOT)): file.read_text() for file in ROOT.rglob("*") if file.suffix in (".h", ".cpp")}
CORE = "base model system probe vendors choose output"
MAY_INCLUDE = {
    "base": "",
    "model": "base",
    "system": "base",
    "vendors": "base model system probe",
    "choose": "base model vendors",
    "output": "base model vendors choose",
    "probe": "base model system vendors choose",
    "msvc": "base model system probe vendors choose",
    "record": CORE,
    "binaries": f"{CORE} record",
    "packaging": f"{CORE} record",
    "report": f"{CORE} record binaries",
    "install": CORE,
    "testing": f"{CORE} record binaries",
    "verify": f"{CORE} record binaries",
    "cli": f"{CORE} record binaries packaging report testing verify install",
    "main.cpp": "cli",
}
VENDOR_WORDS = """cuda nvcc nvidia nvml cublas ptx rocm hip hipcc amd ascend huawei bisheng cann musa mcc xpu intel
    oneapi sycl icpx ocloc mlu ipu kunlun hexagon adreno opencl vulkan metal"""
# An option, a CMake variable and a finding code that are released.
RELEASED_NAMES = r'nvml-library|NVML.LIBRARY|NVML library|"nvml"|ptx_newer_than_driver'
# Windows' name for the processor.
PROCESSOR = "amd64"


def includes(name):
    return re.findall(r'^#include "(.*)"', SOURCES[name], re.M)


def reached_from(names):
    reached, waiting = set(), list(names)
    while waiting:
        name = waiting.pop()
        if name not in reached:
            reached.add(name)
            waiting += includes(name)
    return reached


def top(name):
    return name.partition("/")[0]


def code_of(name):
    """Without comments."""
    return re.sub(r"(^|\s)//.*", "", SOURCES[name])


def is_pure(name):
    """In a vendor's folder, the probes end in _probe, and the file named after the folder wires them up."""
    parts = name.rpartition(".")[0].split("/")
    if len(parts) == 3 and parts[0] == "vendors":
        return not parts[2].endswith("_probe") and parts[2] != parts[1]
    if parts[0] == "msvc":
        return not parts[1].endswith("_probe") and parts[1] != "msvc"
    return parts[0] in ("base", "model", "choose", "output", "vendors")


def unit(name):
    patterns = re.search(rf"set\(\s*_accel_unit_{name}\s([^)]*)\)", (ROOT / "units.cmake").read_text())[1].split()
    return [str(file.relative_to(ROOT)) for pattern in patterns for file in ROOT.glob(pattern)]


def sources_of(*editions):
    text = (ROOT / "units.cmake").read_text()
    names = [name for edition in editions for name in re.search(rf"_accel_units_{edition} ([^)]*)", text)[1].split()]
    return ["main.cpp", *(source for name in names for source in unit(name))]


def test_each_folder_includes_only_those_beneath_it():
    for name in SOURCES:
        assert {top(included) for included in includes(name)} <= {top(name), *MAY_INCLUDE[top(name)].split()}, name


def test_rules_cannot_reach_the_machine():
    pure = list(filter(is_pure, SOURCES))
    assert "vendors/nvidia/cuda_settings.cpp" in pure
    for name in pure:
        assert not {top(reached) for reached in reached_from([name])} & {"system", "probe"}, name


def test_only_the_system_folder_calls_the_operating_system():
    # Not at the start of a line, it is in the source of a trial compile.
    outside = r"(?m)^#include <(\w+\.h|sys/.*|filesystem|fstream|iostream|thread)>|\b(getenv|popen|fopen|f?printf)\("
    assert {top(name) for name in SOURCES if re.search(outside, code_of(name))} == {"system"}


def test_a_vendor_includes_no_other_and_nothing_includes_a_vendor():
    for name in SOURCES:
        for included in includes(name):
            folder = included.rpartition("/")[0]
            assert not folder.startswith("vendors/") or name.startswith(f"{folder}/"), name


@pytest.mark.parametrize("word", VENDOR_WORDS.split())
def test_no_vendor_is_named_outside_its_folder(word):
    mention = re.compile(rf"(?<![a-z]){word}(?![a-z])", re.I)
    naming = {
        top(name) for name in SOURCES if mention.search(re.sub(f"{RELEASED_NAMES}|{PROCESSOR}", "", code_of(name)))
    }
    assert naming == {"vendors"}


def test_a_vendor_is_one_folder_and_one_line():
    listed = re.findall(r"^  VENDOR\w*\((\w+)\)", SOURCES["vendors/vendor_list.h"], re.M)
    assert sorted(listed) == sorted(folder.name for folder in (ROOT / "vendors").iterdir() if folder.is_dir())


def test_no_two_files_share_a_name():
    counts = Counter(name.rpartition("/")[2] for name in SOURCES)
    assert [name for name, count in counts.items() if count > 1] == []


def test_each_source_is_in_one_unit():
    sources = [*sources_of("core", "extended", "full"), *unit("posix"), *unit("windows"), *unit("msvc")]
    assert sorted(sources) == sorted(name for name in SOURCES if name.endswith(".cpp"))


def test_only_the_system_folder_is_compiled_differently_for_windows():
    conditional = {
        name
        for name in SOURCES
        if re.search(r"(?m)^#\s*(if|ifdef|ifndef)\b", re.sub(r'(?s)R"\(.*?\)"', "", SOURCES[name]))
    }
    assert {top(name) for name in conditional} == {"system", "main.cpp"}


def test_a_bare_checkout_compiles_only_what_cmake_calls():
    assert [
        name
        for name in reached_from(sources_of("core"))
        if name.startswith(("testing/", "install/", "binaries/", "cli/extended/", "msvc/"))
    ] == []
    reached = reached_from(sources_of("core", "extended"))
    assert [name for name in reached if name.startswith(("packaging/", "verify/", "report/", "cli/full/"))] == []
    cmake = "".join(file.read_text() for file in (CHECKOUT / "cmake").rglob("*.cmake"))
    tables = code_of("cli/core_edition.cpp") + code_of("cli/extended/extended_edition.cpp")
    commands = [name.replace("_", "-") for name in re.findall(r"(\w+)_command\(\)", tables)]
    # The helper calls the one that is left.
    assert [command for command in commands if not re.search(rf"\s{command}\s", cmake)] == ["ask-library"]


def test_only_exports_are_printed_without_the_step_that_removes_secrets():
    verbatim = {
        name for name in SOURCES if re.search(r"print_verbatim|write_stream|\bstd(out|err)\b[,)]", code_of(name))
    }
    assert {name for name in verbatim if top(name) != "system"} == {
        "cli/full/env_command.cpp",
        "cli/full/devices_command.cpp",
    }
