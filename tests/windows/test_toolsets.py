"""Choosing the toolkit and the MSVC toolset together, and the failures that people most often meet without that."""

import json

import pytest
from support.installing import pasted_remedies
from support.windows_toolkits import FLOORS, STUDIO_2022, cuda, hip_sdk, studio, toolset
from support.wine import WINDOWS_HELPER, forward, native, tool


def toolset_taken(verdict):
    return verdict["host_compiler"]["path"].split("/MSVC/")[1][:5]


@pytest.mark.parametrize(("release", "taken"), [("11.8", "14.39"), ("12.4", "14.44"), ("13.2", "14.51")])
def test_each_cuda_gets_the_newest_toolset_that_it_takes(machine, release, taken):
    studio(machine, *FLOORS)
    cuda(machine, release)
    verdict = machine.check("--backend=cuda")
    assert (verdict["status"], toolset_taken(verdict)) == ("ok", taken)


def test_without_torch_the_toolkit_follows_the_only_toolset(machine):
    studio(machine, "14.44")
    machine.env["CUDA_PATH"] = native(cuda(machine, "12.1"))
    cuda(machine, "12.9")
    verdict = machine.check("--backend=cuda")
    assert (verdict["variant"], verdict.codes) == ("+cu129", ["hint-ignored"])


def test_a_2022_that_is_too_new_for_cuda_gets_an_older_toolset_added(machine):
    studio(machine, "14.44")
    cuda(machine, "12.1")
    verdict = machine.check("--backend=cuda")
    assert "takes MSVC up to 14.39, but this is MSVC 14.44" in verdict.finding("host-compiler-unsupported")
    [[command]] = pasted_remedies(verdict, "host-compiler-unsupported")
    assert "--add Microsoft.VisualStudio.Component.VC.14.39.17.9.x86.x64" in command
    toolset(machine, "14.39")
    assert toolset_taken(machine.check("--backend=cuda")) == "14.39"


def test_the_installers_command_arrives_whole_through_cmd(plain_machine):
    machine = plain_machine
    studio(machine, "14.44")
    cuda(machine, "12.1")
    [[command]] = pasted_remedies(machine.check("--backend=cuda", "--shell=cmd"), "host-compiler-unsupported")
    machine.run("cmd", "/c", machine.write("fix.bat", f"{command}\r\n"))
    [arguments] = machine.started("Program Files (x86)/Microsoft Visual Studio/Installer/setup.exe")
    assert arguments.startswith(f'modify --installPath "{native(machine / STUDIO_2022)}" ')


def test_each_flag_lifts_only_its_own_limit(machine):
    studio(machine, "14.44")
    cuda(machine, "12.1")
    machine.env["NVCC_APPEND_FLAGS"] = "-allow-unsupported-compiler"
    verdict = machine.check("--backend=cuda")
    assert verdict["status"] == "error"
    assert "takes CUDA from 12.4 on" in verdict.finding("host-compiler-unsupported")
    machine.env["NVCC_APPEND_FLAGS"] += " -D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH"
    assert machine.check("--backend=cuda")["status"] == "warning"


@pytest.mark.parametrize("name", ["cuda130", "cuda132"])
def test_the_real_header_agrees_with_the_verdict(plain_machine, name):
    machine = plain_machine
    machine.python()
    header = machine.wheels(name) / "nvidia/cu13/include/crt/host_config.h"
    accepted = []
    for cl in studio(machine, "14.44", "14.50"):
        done = machine.run(cl, "/E", "/D__CUDACC__", "/U__clang__", "/TP", header, status=None)
        accepted.append("unsupported Microsoft Visual Studio" not in done.stderr)
        assert (machine.check("--backend=cuda", "--host-compiler", cl)["status"] == "ok") == accepted[-1]
    assert accepted == [True, name == "cuda132"]


def test_a_pinned_toolset_binds_and_its_fix_cures(machine):
    studio(machine, "14.39", "14.44")
    cuda(machine, "12.4")
    assert toolset_taken(machine.check("--backend=cuda", "--host-compiler=14.39")) == "14.39"
    machine.env["ACCEL_HOST_COMPILER"] = "14.29"
    verdict = machine.check("--backend=cuda")
    assert pasted_remedies(verdict, "host-compiler-unsupported") == [["$env:ACCEL_HOST_COMPILER = $null"]]


def test_no_visual_studio_and_no_sdk(machine):
    cuda(machine, "12.9")
    assert "winget install" in machine.check("--backend=cuda").finding("host-compiler-unsupported")
    toolset(machine, "14.44")
    assert machine.check("--backend=cuda").codes == ["sdk-missing"]


def test_the_real_nvcc_finds_the_chosen_cl_outside_a_prompt(plain_machine):
    machine = plain_machine
    machine.python()
    nvcc = machine.wheels("cuda130") / "nvidia/cu13/bin/nvcc.exe"
    fitting, too_new = studio(machine, "14.44", "14.51")
    machine.write("kernel.cu")
    assert "Cannot find compiler 'cl.exe'" in machine.run(nvcc, "--dryrun", "-c", "kernel.cu", status=1).text
    # torch passes that option too.
    steps = machine.accel("exec", "--backend=cuda", "--", "nvcc", "--use-local-env", "--dryrun", "-c", "kernel.cu").text
    assert "--microsoft_version=1944" in steps
    assert (bool(machine.started(fitting)), machine.started(too_new)) == (True, [])


def test_the_x86_prompt_is_replaced(machine):
    [cl] = studio(machine, "14.44")
    x86 = toolset(machine, "14.44", target="x86")
    cuda(machine, "12.9")
    machine.add_path(x86.parent)
    machine.env.update(VSCMD_ARG_TGT_ARCH="x86", LIB=native(cl.parents[3] / "lib/x86") + r";C:\mine")
    assert "builds for x86" in machine.check("--backend=cuda").finding("host-compiler-changed")
    variables = machine.variables_under(WINDOWS_HELPER, "exec", "--backend=cuda", "--")
    assert variables["PATH"].startswith(native(cl.parent) + ";")
    assert (variables["VSCMD_ARG_TGT_ARCH"], variables["DISTUTILS_USE_SDK"]) == ("x64", "1")
    assert "Hostx86" not in variables["PATH"]
    assert r"lib\x86" not in variables["LIB"]
    assert r"C:\mine" in variables["LIB"].split(";")


def test_pypis_torch_is_named_as_cpu_only(plain_machine):
    machine = plain_machine
    python = machine.python()
    machine.wheels("torch")
    machine.wheels("cuda130")
    studio(machine, "14.44")
    verdict = machine.check()
    assert (verdict["variant"], verdict.codes) == ("+cpu", ["torch-cpu-only"])
    assert "download.pytorch.org/whl/cu1" in verdict.finding("torch-cpu-only")
    assert machine.check("--backend=cuda").codes == ["torch-backend-mismatch"]
    abi = machine.run(python, "-c", "import torch; print(torch._C._GLIBCXX_USE_CXX11_ABI)").stdout.strip()
    assert machine.value("variant", "--style=flash-attn").endswith("cxx11abi" + abi.upper())


@pytest.mark.parametrize(
    ("torch", "release", "flags"),
    [("2.7.1", "12.9", ""), ("2.9.0", "12.9", " -DUSE_CUDA"), ("2.12.0", "13.2", " -Xcompiler=/Zc:preprocessor")],
)
def test_nvcc_gets_the_flags_that_these_releases_need(machine, torch, release, flags):
    machine.python()
    machine.torch(torch, cuda=release)
    studio(machine, "14.44")
    cuda(machine, release)
    assert machine.json("env")["environment"]["NVCC_APPEND_FLAGS"] == "--use-local-env" + flags


def test_a_folder_too_deep_for_an_object_file(machine):
    studio(machine, "14.44")
    cuda(machine, "12.9")
    pip = machine.program("Scripts/pip.exe")
    deep = machine / ("Temp" + "x" * 30)
    deep.mkdir()
    machine.add_path(pip.parent)
    # Wine takes this variable from its registry.
    build = [WINDOWS_HELPER, "exec", "--backend=cuda", "--", "pip", "install", "x"]
    text = machine.run(tool("cmake"), "-E", "env", f"TMP={native(deep)}", *build).text
    assert "warning [path-too-long]" in text
    assert r"$env:TMP = 'Z:\t'" in text
    assert "path-too-long" not in machine.run(tool("cmake"), "-E", "env", r"TMP=Z:\tmp", *build).text


@pytest.mark.parametrize(("release", "folder"), [("12.9", "bin"), ("13.0", "bin/x64")])
def test_the_runtimes_dll_is_on_the_path(machine, release, folder):
    studio(machine, "14.44")
    root = cuda(machine, release)
    answer = machine.json("env", "--backend=cuda")
    assert answer["dll_dirs"] == [forward(root / folder)]
    assert native(root / folder) in answer["environment"]["PATH"].split(";")


@pytest.mark.parametrize(("release", "taken"), [("7.1", "14.44"), ("7.2", "14.51")])
def test_the_hip_sdk_gets_a_toolset_whose_headers_it_compiles(machine, release, taken):
    studio(machine, "14.44", "14.51")
    hip_sdk(machine, release)
    assert toolset_taken(machine.check("--backend=rocm", "--arch=gfx1100")) == taken


def test_the_report_and_a_comparison_name_the_toolset(machine):
    studio(machine, "14.44")
    cuda(machine, "12.9")
    report = machine.json("report", "--backend=cuda")
    assert "Windows" in json.dumps(report["system"])
    assert "14.44.35207" in machine.value("report", "--markdown", "--backend=cuda")
