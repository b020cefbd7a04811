"""The shape of the helper's source, as ARCHITECTURE.md gives it."""

import re
from collections import Counter

import pytest
from support.machine import CHECKOUT, run

ROOT = CHECKOUT / "tools/accel-toolchain"
SOURCES = {str(file.relative_to(ROOT)): file.read_text() for file in ROOT.rglob("*") if file.suffix in (".h", ".cpp")}
CORE = "base model system probe vendors extras choose output"
MAY_INCLUDE = {
    "base": "",
    "model": "base",
    "system": "base",
    "vendors": "base model system probe extras",
    "extras": "base model vendors",
    "choose": "base model vendors extras",
    "output": "base model vendors choose",
    "probe": "base model system vendors extras",
    "msvc": "base model system probe vendors choose",
    "record": CORE,
    "binaries": f"{CORE} record",
    "packaging": f"{CORE} record",
    "report": f"{CORE} record binaries",
    "install": CORE,
    "testing": f"{CORE} record binaries",
    "verify": f"{CORE} record binaries explain",
    "explain": "base model vendors extras choose",
    "watch": f"{CORE} binaries report install explain",
    "cli": f"{CORE} record binaries packaging report testing verify install explain watch",
    "main.cpp": "cli",
}
CORE_LINES = 16_500
VENDOR_WORDS = """cuda nvcc nvidia nvml cublas ptx rocm hip hipcc amd ascend huawei bisheng cann musa mcc xpu intel
    oneapi sycl icpx ocloc mlu ipu kunlun hexagon adreno opencl vulkan metal"""
# An option, a CMake variable and a finding code that are released.
RELEASED_NAMES = r'nvml-library|NVML.LIBRARY|NVML library|"nvml"|ptx_newer_than_driver'
# Windows' name for the processor.
PROCESSOR = "amd64"


def includes(name):
    return re.findall(r'^#include "(.*/.*)"', SOURCES[name], re.M)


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
    if len(parts) >= 3 and parts[0] == "vendors":
        return not parts[-1].endswith("_probe") and parts[-1] != parts[1]
    if parts[0] == "msvc":
        return not parts[1].endswith("_probe") and parts[1] != "msvc"
    return parts[0] in ("base", "model", "choose", "output", "vendors", "extras", "explain")


def sources_of(tmp_path, edition, for_windows=False):
    """Those that the edition adds, as CMake reads units.cmake."""
    script = tmp_path / "list.cmake"
    script.write_text(
        f'set(_accel_for_windows {int(for_windows)})\ninclude("{ROOT}/units.cmake")\n'
        f'foreach(unit IN LISTS _accel_units_{edition})\nmessage("${{_accel_unit_${{unit}}}}")\nendforeach()\n'
    )
    patterns = re.split(r"[;\n]", run(["cmake", "-P", script]).stderr.strip())
    return [str(file.relative_to(ROOT)) for pattern in patterns for file in ROOT.glob(pattern)]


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
            folder = included.rpartition("/")[0].removesuffix("/full")
            assert not folder.startswith("vendors/") or name.startswith(f"{folder}/"), name


@pytest.mark.parametrize("word", VENDOR_WORDS.split())
def test_no_vendor_is_named_outside_its_folder(word):
    mention = re.compile(rf"(?<![a-z]){word}(?![a-z])", re.I)
    naming = {
        top(name) for name in SOURCES if mention.search(re.sub(f"{RELEASED_NAMES}|{PROCESSOR}", "", code_of(name)))
    }
    assert naming == {"vendors"}


def test_a_vendor_is_one_folder_and_one_line():
    listed = re.findall(r"^  \w+\((\w+)\)", SOURCES["vendors/vendor_list.h"], re.M)
    assert sorted(listed) == sorted(folder.name for folder in (ROOT / "vendors").iterdir() if folder.is_dir())


def test_no_two_files_share_a_name():
    counts = Counter(name.rpartition("/")[2] for name in SOURCES)
    assert [name for name, count in counts.items() if count > 1] == []


def test_each_source_is_in_one_unit(tmp_path):
    for is_windows, foreign in ((False, "windows_"), (True, "posix_")):
        sources = ["main.cpp", *sources_of(tmp_path, "core", is_windows), *sources_of(tmp_path, "full", is_windows)]
        assert sorted(sources) == sorted(name for name in SOURCES if name.endswith(".cpp") and foreign not in name)


def test_only_the_system_folder_is_compiled_differently_for_windows():
    conditional = {
        name
        for name in SOURCES
        if re.search(r"(?m)^#\s*(if|ifdef|ifndef)\b", re.sub(r'(?s)R"\(.*?\)"', "", SOURCES[name]))
    }
    assert {top(name) for name in conditional} == {"system", "main.cpp"}


def test_the_core_edition_is_within_its_budget(tmp_path):
    core = reached_from(["main.cpp", *sources_of(tmp_path, "core")])
    assert [name for name in core if "/full/" in name] == []
    assert set(map(top, core)) == {*CORE.split(), "record", "cli", "main.cpp"} - {"extras"}
    programs = [ROOT / f"python/{word}.py" for name in core for word in re.findall(r'"-c", (\w+)_py', SOURCES[name])]
    texts = [*(SOURCES[name] for name in core), *(program.read_text() for program in programs)]
    assert programs
    assert sum(text.count("\n") for text in texts) <= CORE_LINES


def test_the_choice_the_variant_and_the_fixes_rest_on_the_demand_alone():
    rules = r"choose/(\w+_choice|assessment|ranking|variant|fixes)\.cpp"
    names = [name for name in SOURCES if re.fullmatch(rules, name)]
    assert len(names) == 10
    assert [name for name in names if re.search(r"\bTorch\b|(snapshot|plan)\.torch\b", code_of(name))] == []


def test_every_finding_comes_from_the_helper():
    codes = re.findall(r"  CODE\((\w+)\)", SOURCES["model/finding.h"])
    others = [*CHECKOUT.glob("cmake/**/*.cmake"), *CHECKOUT.glob("tools/**/*.py")]
    text = "".join(re.sub(r"#.*", "", file.read_text()) for file in others)
    assert [code for code in codes if code.replace("_", "-") in text] == []


def test_python_programs_are_in_files_of_their_own():
    assert [name for name in SOURCES if re.search(r"\bimport (sys|os)\b", code_of(name))] == []


def test_only_exports_are_printed_without_the_step_that_removes_secrets():
    verbatim = {
        name for name in SOURCES if re.search(r"print_verbatim|write_stream|\bstd(out|err)\b[,)]", code_of(name))
    }
    assert {name for name in verbatim if top(name) != "system"} == {
        "cli/full/env_command.cpp",
        "cli/full/devices_command.cpp",
    }
