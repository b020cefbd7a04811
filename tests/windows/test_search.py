"""Finding toolkits, toolsets and Python where Windows keeps them."""

import json

import pytest
from support.windows_toolkits import INSTALLER, cuda, hip_sdk, sdk, studio, toolset
from support.wine import forward, native


def chosen(verdict):
    return verdict["toolkit"]["root"]


def test_the_installers_cuda_that_fits_torch_without_a_prompt(machine):
    machine.python()
    machine.torch("2.7.1+cu124", cuda="12.4")
    [cl] = studio(machine, "14.44")
    roots = {release: cuda(machine, release) for release in ("11.8", "12.4", "13.0")}
    machine.env["CUDA_PATH"] = native(roots["13.0"])
    verdict = machine.check()
    assert (verdict["variant"], chosen(verdict)) == ("+cu124", forward(roots["12.4"]))
    assert verdict["host_compiler"]["path"] == forward(cl)


def test_a_cuda_on_another_drive_is_found_by_its_installers_variable(machine):
    studio(machine, "14.44")
    root = cuda(machine, "12.9", "D/tools/cuda")
    assert machine.check("--backend=cuda").codes == ["no-toolkit"]
    machine.env["CUDA_PATH_V12_9"] = native(root)
    assert chosen(machine.check("--backend=cuda")) == forward(root)


@pytest.mark.parametrize(
    "typed",
    [
        native,
        forward,
        lambda root: native(root) + "\\",
        lambda root: f'"{native(root)}"',
        lambda root: native(root).lower(),
        lambda root: native(root.parent) + "/" + root.name.upper(),
        lambda root: native(root / "BIN/NVCC.EXE"),
    ],
)
def test_a_hint_in_any_spelling_is_one_toolkit(machine, typed):
    studio(machine, "14.44")
    root = cuda(machine, "12.4")
    cuda(machine, "12.9")
    machine.env["cuda_home"] = typed(root)
    machine.path.append(native(root / "bin").upper())
    verdict = machine.check("--backend=cuda")
    assert (verdict["variant"], chosen(verdict).lower()) == ("+cu124", forward(root).lower())
    assert len(verdict["candidates"]) == 2


@pytest.mark.parametrize("inside", ["Library", ""])
def test_condas_layouts(machine, inside):
    studio(machine, "14.44")
    prefix = machine.python("envs/ml").parent
    machine.write(prefix / "conda-meta/history")
    machine.torch("2.7.1", cuda="12.9")
    root = cuda(machine, "12.9", prefix / inside, msbuild=False)
    machine.path.clear()
    machine.env["CONDA_PREFIX"] = native(prefix)
    verdict = machine.check()
    assert (verdict["variant"], chosen(verdict)) == ("+cu129", forward(root))


def test_a_real_virtual_environment_and_the_stores_placeholder(machine):
    python = machine.python()
    machine.torch("2.5.1+cpu")
    machine.program("AppData/Microsoft/WindowsApps/python.exe", "err Python was not found", "exit 9009")
    machine.add_path("AppData/Microsoft/WindowsApps")
    assert machine.check()["torch"]["version"] == "2.5.1+cpu"

    machine.run(python, "-m", "venv", "--without-pip", machine / "venv")
    machine.torch("2.6.0+cpu", site=machine / "venv/Lib/site-packages")
    assert machine.check("--python", machine / "venv")["torch"]["version"] == "2.6.0+cpu"
    machine.env["VIRTUAL_ENV"] = native(machine / "venv")
    assert machine.check()["torch"]["version"] == "2.6.0+cpu"

    del machine.env["VIRTUAL_ENV"]
    del machine.path[1:]
    assert (machine.check()["variant"], machine.check()["torch"]) == ("+cpu", None)


@pytest.mark.parametrize("record", ["vswhere", "state", "prompt", "path"])
def test_an_instance_in_a_folder_of_its_own(machine, record):
    cuda(machine, "12.9")
    sdk(machine)
    cl = toolset(machine, "14.44", "D/VS é")
    instance = native(machine / "D/VS é")
    assert machine.check("--backend=cuda").codes == ["host-compiler-unsupported"]
    if record == "vswhere":
        machine.program(f"{INSTALLER}/vswhere.exe", "when -utf8", f"out {instance}")
    elif record == "state":
        state = json.dumps({"installationName": "VisualStudio/17.14", "installationPath": instance})
        machine.write("ProgramData/Microsoft/VisualStudio/Packages/_Instances/1a2b3c4d/state.json", state)
    elif record == "prompt":
        machine.env["VSINSTALLDIR"] = instance + "\\"
    else:
        machine.add_path(cl.parent)
    assert machine.check("--backend=cuda")["host_compiler"]["path"] == forward(cl)


def test_a_vswhere_that_hangs_is_not_no_visual_studio(machine):
    cuda(machine, "12.9")
    machine.program(f"{INSTALLER}/vswhere.exe", "hang")
    verdict = machine.check("--backend=cuda", "--timeout=2")
    assert verdict.codes == ["answer-unknown"]
    assert "vswhere.exe" in verdict.finding("answer-unknown")


def test_the_hip_sdk_and_its_devices(machine):
    studio(machine, "14.44")
    root = hip_sdk(machine, "6.4")
    verdict = machine.check("--backend=rocm", "--arch=gfx1100")
    assert (verdict["variant"], chosen(verdict)) == ("+rocm6.4", forward(root))
    lines = []
    for number, target in enumerate(("gfx1036", "gfx1100")):
        lines += ["out " + "-" * 40, f"out device#      {number}", "out Name:   Radeon", f"out gcnArchName:   {target}"]
    machine.program(root / "bin/hipInfo.exe", *lines)
    assert machine.devices() == ["rocm:0", "rocm:1"]
    machine.env["HIP_VISIBLE_DEVICES"] = "1"
    assert machine.devices() == ["rocm:1"]
    assert machine.check("--backend=rocm")["architectures"] == ["gfx1100"]
    assert (machine.has("rocm", "matrixcore", "hipcc:6.4"), machine.has("cuda")) == (True, False)


def test_real_wheels_beside_the_real_python(plain_machine):
    machine = plain_machine
    machine.python()
    studio(machine, "14.44")
    site = machine.wheels("cuda130")
    machine.torch("2.12.0+cu130", cuda="13.0")
    verdict = machine.check()
    assert (verdict["variant"], chosen(verdict)) == ("+cu130", forward(site / "nvidia/cu13"))
    assert verdict["toolkit"]["compiler_version"] == "13.0.88"
