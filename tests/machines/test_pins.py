"""Requirements and versions, with packaging as the judge."""

import subprocess
from itertools import product

from packaging.markers import default_environment
from packaging.requirements import InvalidRequirement, Requirement
from support.machine import HELPER

VERSIONS = [
    "1",
    "2",
    "2.0",
    "2.0.0",
    "2.5",
    "2.5.0",
    "2.5.1",
    "2.10.0",
    "2.5.1+cu124",
    "2.5.1+CU.124",
    "2.5.0+cpu",
    "2.5.1.post1",
    "2.5.1-1",
    "2.5.1.post2.dev3",
    "2.6.0a0+git1234",
    "2.6.0rc1",
    "2.6.0.dev20250101",
    "2.6.0.dev20250101+cu126",
    "2.6.0b2.post1",
    "2.6.0",
    "1!1.0",
    "v2.5.1",
    "02.05",
]
MARKERS = """python_version < "3"
    python_version >= '3.8' and sys_platform != "win32"
    python_full_version ~= "3.9"
    (os_name == "nt" or platform_system == "Linux") and "linux" in sys_platform
    os_name == "nt" and os_name == "posix" or os_name == "posix"
    platform_machine not in "arm64 s390x"
    '3.4' < python_version
    extra == "gpu"
    nonsense == "1"
    python_version <""".splitlines()


def judged_by_packaging(text, version):
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        return "invalid"
    if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
        return "skipped"
    return "admitted" if requirement.specifier.contains(version, prereleases=True) else "refused"


def differences(cases):
    variables = [f"{name}={value}" for name, value in {**default_environment(), "extra": ""}.items()]
    lines = "".join(f"{text}\t{version}\n" for text, version in cases)
    ours = subprocess.check_output([HELPER.with_name("judge_pins"), *variables], input=lines, text=True).split()
    return [(*case, answer) for case, answer in zip(cases, ours, strict=True) if answer != judged_by_packaging(*case)]


def test_every_relation_between_two_versions():
    pins = [*VERSIONS, "2.*", "2.5.*", "2.5.1.*", "1!1.*"]
    relations = ["==", "!=", "<", "<=", ">", ">=", "~="]
    assert differences([(f"torch{r}{pin}", version) for r, pin, version in product(relations, pins, VERSIONS)]) == []


def test_spellings_and_markers():
    texts = ["torch", "torch (>=2, <2.6)", "torch[a,b] >= 2.5 , != 2.5.1", "torch===2.5.1", "torch>=", "torch 2", "-x"]
    texts += ["torch @ https://example.invalid/t.whl ; os_name == 'nt'", *(f"torch>2;{marker}" for marker in MARKERS)]
    assert differences(list(product(texts, ["2.5.1", "2.6.0"]))) == []
