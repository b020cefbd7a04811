"""What a device really runs, and other tools' words for it."""

import zipfile

import pytest
from support.hardware import amd, ascend
from support.machine import prints
from support.toolkits import cann, cuda, rocm


def test_thor_is_built_under_the_toolkits_number(machine):
    cuda(machine, "usr/local/cuda", "13.0.88")
    verdict = machine.check("--arch=9.0;10.1+PTX")
    assert (verdict["architectures"], "renamed" in verdict.finding("arch-rerouted")) == (["90-real", "110"], True)


def test_jetpack_5s_module_is_no_old_driver(machine):
    cuda(machine, "usr/local/cuda", "11.4.315")
    machine.write("proc/driver/nvidia/version", "NVRM version: NVIDIA UNIX Open Kernel Module for aarch64  35.4.1\n")
    assert machine.check().codes == []


def test_spirv_serves_any_amd_device_where_it_can_be_built(machine):
    root = rocm(machine, "opt/rocm", "6.4.43483", "6.4.1")
    amd(machine, [110000])
    assert machine.check("--arch=amdgcnspirv").codes == ["arch-unsupported"]
    machine.program(root / "lib/llvm/bin/amd-llvm-spirv", "")
    assert machine.check("--arch=amdgcnspirv", "--runtime").codes == []
    assert "amdgcnspirv" not in machine.check("--arch=all")["architectures"]


def test_the_hsa_override_for_all_devices_and_for_one(machine):
    amd(machine, [100301, 110003])
    machine.env.update(HSA_OVERRIDE_GFX_VERSION="11.0.0", HSA_OVERRIDE_GFX_VERSION_1="9.0.10")
    assert [device["architecture"] for device in machine.json("devices")["devices"]] == ["gfx90a", "gfx1100"]


def test_a_device_that_a_rocm_torch_lacks_can_be_hidden(machine):
    torch = machine.torch("2.8.0", hip="6.4.43482")
    machine.write(torch / "lib/rocblas/library/TensileLibrary_lazy_gfx1100.dat")
    rocm(machine, "opt/rocm", "6.4.43483", "6.4.1")
    amd(machine, [100306, 110000])
    assert "export HIP_VISIBLE_DEVICES=1" in machine.check("--runtime", "--arch=gfx1100").finding("no-code-for-device")
    machine.env["HIP_VISIBLE_DEVICES"] = "1"
    assert machine.check("--runtime").codes == []


def test_amds_launcher_is_not_started_and_its_libraries_are_wheels(machine):
    machine.write("etc/os-release", "ID=debian\n")
    root = rocm(machine, machine.site / "_rocm_sdk_core", "7.13.1", "7.13.0")
    machine.program("venv/bin/hipcc", "# from rocm_sdk_core._cli import hipcc\n: > unpacked")
    machine.add_path("venv/bin")
    assert machine.check().root == root
    assert not (machine / "unpacked").exists()
    assert "rocm[devel]==7.13.0" in machine.check("--need=hipblas").finding("library-missing")


def test_cann_in_the_home_folder_with_its_chips_and_families(machine):
    root = cann(machine, "home/Ascend/cann", "8.5.0")
    chips = "set(ascend910b_list ascend910b1 ascend910b4)\nset(all_product ${ascend910b_list})\n"
    machine.write(root / "tools/tikcpp/ascendc_kernel_cmake/host_config.cmake", chips)
    ascend(machine, [0])
    assert machine.check("--backend=npu", "--runtime", "--arch=Ascend910B1").codes == []
    verdict = machine.check("--arch=Ascend310P3")
    assert (verdict["status"], verdict.codes) == ("warning", ["arch-unsupported"])
    machine.program("usr/local/bin/npu-smi", prints("dcmi module initialize failed. ret is -8005\n") + "; exit 187")
    assert "Another container" in machine.check("--runtime").finding("probe-failed")
    machine.torch("2.7.1+cpu")
    assert "torch_npu==2.7.1.post2" in machine.check().finding("torch-cpu-only")


def test_other_tools_words(machine):
    cuda(machine, "usr/local/cuda", "12.4.131")
    rocm(machine, "opt/rocm", "6.4.43483", "6.4.1")
    machine.env["AMDGPU_TARGETS"] = "gfx90a"
    assert machine.check("--backend=HIP")["architectures"] == ["gfx90a"]
    assert machine.check("--backend=cuda", "--arch=SM90a")["architectures"] == ["90a-real"]
    assert "follow torch" in machine.accel("check", "--backend=gpu", status=2).stderr
    machine.env["ACCEL_STRICT"] = "never"
    assert "ACCEL_STRICT" in machine.accel("check", status=2).stderr


@pytest.mark.parametrize(
    ("label", "other", "codes"),
    [
        ("cu124", "variant=+cu124;toolkit=12.4;torch=2.6.0", []),
        ("cu124", "variant=+cpu", []),
        ("cu124", "variant=+cu124;toolkit=12.4;torch=2.5.1", ["variant-mismatch"]),
        ("cu124", "variant=+cu118;toolkit=11.8", ["variant-mismatch"]),
        ("cu126", "variant=+cu124;toolkit=12.4;torch=2.6.0", ["variant-mismatch"]),
    ],
)
def test_all_records_in_a_wheel_agree_with_its_label(machine, label, other, codes):
    machine.torch("2.6.0", cuda="12.4")
    with zipfile.ZipFile(machine / "ops.whl", "w") as wheel:
        wheel.writestr("ops-1.dist-info/METADATA", f"Version: 1+{label}\n")
        wheel.writestr("ops/v.py", "ACCEL_BUILD_RECORD:1;backend=cuda;variant=+cu124;toolkit=12.4;torch=2.6.0;end")
        wheel.writestr("ops/_C.so", f"\0ACCEL_BUILD_RECORD:1;backend=cuda;{other};end\0")
    assert machine.json("verify", "ops.whl", status=len(codes)).codes == codes


def test_a_build_without_torch_is_not_held_against_it(machine):
    machine.torch("2.6.0+cpu")
    machine.write("plain.so", "ACCEL_BUILD_RECORD:1;backend=cuda;variant=+cu124;toolkit=12.4;end")
    assert machine.json("verify", "./plain.so").codes == []


def test_a_generation_means_what_the_installed_torch_says(machine):
    table = "named_arches = collections.OrderedDict([\n  ('Ada', '8.9+PTX'),\n  ('Blackwell', '10.0;12.0+PTX'),\n])\n"
    machine.write(machine.torch("2.7.1", cuda="12.8") / "utils/cpp_extension.py", table)
    cuda(machine, "usr/local/cuda", "12.8.93")
    assert machine.check("--arch=Blackwell")["architectures"] == ["100-real", "120"]


def test_arguments_and_launchers_around_nvcc_are_kept(machine):
    nvcc = cuda(machine, "usr/local/cuda", "12.1.105", gcc=11) / "bin/nvcc"
    machine.env.update(CUDACXX=f"{nvcc} -allow-unsupported-compiler", PYTORCH_NVCC="ccache /another/bin/nvcc")
    exports = machine.json("env")["environment"]
    assert exports["NVCC_APPEND_FLAGS"].split().count("-allow-unsupported-compiler") == 1
    assert exports["PYTORCH_NVCC"] == f"ccache {nvcc}"
