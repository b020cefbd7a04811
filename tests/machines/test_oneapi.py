"""Intel's oneAPI on simulated machines."""

import pytest
from support.machine import prints
from support.toolkits import cuda, oneapi, wrapper

COMPILERS = "opt/intel/oneapi/compiler"


def ocloc(machine, recent=True):
    usage = "<device_type> can be: dg2-g10, acm-g10, pvc, bmg-g21, bmg, xe2-hpg, ip version  or hexadecimal value\n"
    machine.program("usr/bin/ocloc", prints(usage + "-device_options <device_type> <options>\n" * recent))


def listing(gpus, numbered=True):
    devices = [("level_zero", "gpu", number, f"intel_gpu_{name}") for number, name in gpus.items()]
    devices.append(("opencl", "cpu", 0, "x86_64"))
    text = "".join(f"[{api}:{kind}]{f'[{api}:{at}]' * numbered} Platform, Chip [1.6]\n" for api, kind, at, _ in devices)
    for api, _, at, architecture in devices:
        text += f"Platform [#1]:\n    Name     : Platform\n        Device [#0]:\n        Name    : Model {at}\n"
        text += f"        UUID    : {api}-{at}\n        Architecture: {architecture}\n"
    return prints(text)


def sycl_ls(machine, *names, path="usr/bin/sycl-ls"):
    """Under a selector it shows the last GPU alone."""
    gpus = dict(enumerate(names))
    selected = listing(dict(list(gpus.items())[-1:]), numbered=False)
    machine.program(path, f'if [ "$ONEAPI_DEVICE_SELECTOR" ]; then {selected}; else {listing(gpus)}; fi')


def test_the_release_of_torch_is_chosen_over_the_latest(machine):
    machine.torch("2.8.0+xpu", xpu="20250101")
    fitting = oneapi(machine, f"{COMPILERS}/2025.1", "2025.1.1")
    machine.env["CMPLR_ROOT"] = str(oneapi(machine, f"{COMPILERS}/2025.3", "2025.3.2"))
    verdict = machine.check()
    assert (verdict.root, verdict["variant"], verdict.codes) == (fitting, "+xpu", ["hint-ignored"])
    assert verdict["torch"]["xpu"] == "20250101"
    exports = machine.json("env")["environment"]
    assert exports["SYCL_ROOT"] == exports["CMPLR_ROOT"] == str(fitting)
    assert exports["PATH"].startswith(f"{fitting}/bin:")
    assert exports["TORCH_XPU_ARCH_LIST"] == ""
    assert not {"LD_LIBRARY_PATH", "LD_RUN_PATH"} & exports.keys()


@pytest.mark.parametrize(("version", "code"), [("2025.3.2", "minor"), ("2026.1.0", "major")])
def test_year_and_minor_must_both_match(machine, version, code):
    machine.torch("2.8.0+xpu", xpu="20250101")
    oneapi(machine, f"{COMPILERS}/latest", version)
    verdict = machine.check()
    assert (verdict["status"], verdict.codes) == ("error", [f"toolkit-{code}-mismatch"])
    assert "install xpu-2025.1" in verdict.finding(verdict.codes[0])


def test_a_torch_that_names_its_runtime_only_as_a_requirement(machine):
    machine.torch("2.6.0+xpu")
    machine.write(machine.site / "torch-2.6.0+xpu.dist-info/METADATA", "Requires-Dist: intel-sycl-rt==2025.0.2\n")
    assert "oneAPI 2025.0 is needed" in machine.check().finding("no-toolkit")


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["variant", "--style=colossalai"], "+torch2.8xpu"),
        (["variant", "--style=flash-attn"], "+xputorch2.8cxx11abiTRUE"),
        (["variant", "--style=kernels"], "torch28-cxx11-xpu20251-"),
        (["package-name", "ops"], "ops-xpu"),
        (["package-version", "--base=1.0+cu121.gabc"], "1.0+xpu.gabc"),
        (["package-version", "--base=1.0+xpulse"], "1.0+xpu.xpulse"),
    ],
)
def test_names(machine, arguments, name):
    machine.torch("2.8.0+xpu", xpu="20250101", abi=True)
    oneapi(machine, f"{COMPILERS}/latest", "2025.1.1")
    assert machine.value(*arguments).startswith(name)


def test_being_installed_does_not_make_it_the_backend(machine):
    root = oneapi(machine, f"{COMPILERS}/latest", "2025.3.2")
    assert (machine.check()["status"], machine.check()["backend"]) == ("ok", "cpu")
    assert machine.check("--backend=sycl").root == root
    sycl_ls(machine, "bmg_g21")
    assert machine.check().root == root
    nvidias = cuda(machine, "usr/local/cuda", "12.4.131")
    assert (machine.check().root, machine.check().codes) == (nvidias, [])


def test_a_cpu_torch_draws_no_warning(machine):
    oneapi(machine, f"{COMPILERS}/latest", "2025.3.2")
    machine.torch("2.8.0+cpu", xpu=None)
    assert machine.check()["status"] == "ok"


def test_a_wrapper_stands_for_its_installation(machine):
    root = oneapi(machine, "sw/oneapi", "2025.3.2")
    wrapper(machine, "usr/bin/icpx", root / "bin/icpx")
    assert machine.check("--backend=xpu")["toolkit"]["compiler"] == str(root / "bin/icpx")
    (root / "lib/libsycl.so").unlink()
    assert "no libsycl.so" in machine.check("--backend=xpu").finding("no-toolkit")


def test_compiling_ahead_of_time_takes_a_recent_ocloc(machine):
    oneapi(machine, f"{COMPILERS}/latest", "2025.3.2")
    machine.env.update(ACCEL_BACKEND="xpu", TORCH_XPU_ARCH_LIST="pvc, intel_gpu_bmg_g21")
    assert "ocloc" in machine.check().finding("arch-unsupported")
    ocloc(machine, recent=False)
    assert machine.check().codes == ["arch-unsupported"]
    ocloc(machine)
    assert machine.check()["architectures"] == ["pvc", "bmg-g21", "spir64"]
    assert machine.json("env")["environment"]["TORCH_XPU_ARCH_LIST"] == "pvc,bmg-g21"
    assert machine.check("--arch=all")["architectures"] == ["pvc", "bmg", "spir64"]
    assert machine.check("--arch=8.0").codes == ["arch-invalid"]


def test_a_device_gets_its_own_code_or_else_spirv(machine):
    root = oneapi(machine, "sw/oneapi", "2025.3.2")
    sycl_ls(machine, "bmg_g21", path=root / "bin/sycl-ls")
    machine.env.update(ACCEL_SEARCH_PATH=str(root), ACCEL_BACKEND="xpu")
    verdict = machine.check("--runtime")
    assert (verdict["status"], verdict["architectures"]) == ("ok", ["spir64"])
    ocloc(machine)
    assert machine.check("--runtime")["architectures"] == ["bmg-g21", "spir64"]


def test_devices_and_the_selector(machine):
    sycl_ls(machine, "pvc", "acm_g10")
    answer = machine.json("devices")
    assert [(each["name"], each["architecture"]) for each in answer["devices"]] == [
        ("Model 0", "pvc"),
        ("Model 1", "acm-g10"),
    ]
    assert [each["gpu"] for each in answer["apis"]] == [True, True, False]
    assert "ONEAPI_DEVICE_SELECTOR=level_zero:0,1\n" in machine.accel("devices", "--select=1,0", "--env").stdout
    machine.env["ONEAPI_DEVICE_SELECTOR"] = "level_zero:1"
    assert machine.devices() == ["xpu:1"]
    assert machine.has("xpu", "gpus:1", "sycl")


def test_a_processor_is_no_xpu(machine):
    sycl_ls(machine)
    assert (machine.has("sycl"), machine.has("xpu"), machine.has("gpu")) == (True, False, False)


@pytest.mark.parametrize(
    ("output", "codes"),
    [("No platforms found - run with '--verbose'\n", set()), ("Platforms: 0\n", set()), ("Hello\n", {"probe-failed"})],
)
def test_status_zero_is_no_device(machine, output, codes):
    machine.program("usr/bin/sycl-ls", prints(output))
    answer = machine.json("devices")
    assert (answer["devices"], answer["apis"], set(answer.codes)) == ([], [], codes)
