"""What --fs-root hides: the system drive, the registry, the driver and the processor. And how files are written."""

import shutil
from pathlib import Path

import pytest
from support.machine import CHECKOUT, run
from support.windows_toolkits import SDK, cuda, sdk, toolset
from support.wine import MINGW, WINE_PREFIX, forward, native

DRIVE = WINE_PREFIX / "drive_c"
KITS = r"HKLM\SOFTWARE\WOW6432Node\Microsoft\Windows Kits"


@pytest.fixture
def system(machine):
    del machine.env["ACCEL_FS_ROOT"]
    yield machine
    shutil.rmtree(DRIVE / "Program Files/NVIDIA GPU Computing Toolkit", ignore_errors=True)
    shutil.rmtree(DRIVE / "Program Files/Microsoft Visual Studio", ignore_errors=True)
    (DRIVE / "windows/system32/nvcuda.dll").unlink(missing_ok=True)
    machine.run("reg", "delete", KITS, "/f", status=None)


def test_program_files_and_an_sdk_that_only_the_registry_knows(system):
    cuda(system, "12.9", DRIVE / "Program Files/NVIDIA GPU Computing Toolkit/CUDA/v12.9")
    toolset(system, "14.44", DRIVE / "Program Files/Microsoft Visual Studio/2022/BuildTools")
    assert system.check("--torch=none").codes == ["sdk-missing"]
    system.run("reg", "add", KITS + r"\Installed Roots", "/v", "KitsRoot10", "/d", sdk(system), "/f")
    answer = system.json("env", "--torch=none")
    assert answer["toolkit"]["root"] == "C:/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v12.9"
    assert answer["environment"]["WindowsSdkDir"] == native(system / SDK) + "\\"


def test_the_drivers_dll_is_asked_and_only_the_systems(system):
    library = system / "nvcuda.dll"
    run([MINGW, "-shared", "-static", CHECKOUT / "tests/support/simulated_libcuda.cpp", "-o", library])
    system.add_path(system.root)
    assert system.devices() == []
    shutil.copy(library, DRIVE / "windows/system32")
    system.env["CUDA_VISIBLE_DEVICES"] = "2,0"
    assert system.devices() == ["cuda:2", "cuda:0"]
    system.env["SIMULATED_CUINIT"] = "crash"
    assert system.json("devices", "--kind=cuda").codes == ["probe-failed"]


def test_the_processor_has_what_linux_says_it_has(system):
    flags = Path("/proc/cpuinfo").read_text().split()
    for name, flag in {"sse4.2": "sse4_2", "avx2": "avx2", "fma": "fma", "neon": "asimd"}.items():
        assert system.has(f"cpu:{name}") == (flag in flags), name


def test_files_are_written_beyond_260_characters_and_only_when_they_change(machine):
    folder = machine / ("d" * 120) / ("e" * 120)
    machine.accel("generate", f"--out={forward(folder)}")
    written = {file: file.stat().st_mtime_ns for file in folder.rglob("*") if file.is_file()}
    machine.accel("generate", "--out", folder)
    assert '#define ACCEL_VARIANT "+cpu"' in (folder / "accel/version.h").read_text()
    assert {file: file.stat().st_mtime_ns for file in folder.rglob("*") if file.is_file()} == written


def test_a_file_that_cannot_be_written_is_named_and_leaves_no_draft(machine):
    (machine / "out/accel/version.h").mkdir(parents=True)
    assert "version.h" in machine.accel("generate", "--out=out", status=1).stderr
    assert list((machine / "out").rglob("*.tmp")) == []
