"""Each vendor's layouts."""

import pytest
from support.machine import CPU, prints
from support.toolkits import TARGET, cann, cuda, debian_cuda, musa, rocm, wrapper


@pytest.mark.parametrize("root", ["usr/local/cuda-12.4", "opt/cuda", f"opt/nvidia/hpc_sdk/Linux_{CPU}/25.1/cuda/12.4"])
def test_cuda_in_its_standard_folders(machine, root):
    cuda(machine, root, "12.4.131")
    toolkit = machine.check()["toolkit"]
    assert (toolkit["root"], toolkit["found_by"]) == (str(machine / root), "standard folder")
    assert toolkit["include_dirs"] == [str(machine / root / TARGET / "include")]
    assert toolkit["library_dirs"] == [str(machine / root / TARGET / "lib")]


def test_hpc_sdk_launcher_and_math_libraries(machine):
    root = cuda(machine, "sdk/25.1/cuda/12.6", "12.6.85")
    wrapper(machine, "sdk/25.1/compilers/bin/nvcc", root / "bin/nvcc")
    machine.add_path("sdk/25.1/compilers/bin")
    machine.write("sdk/25.1/math_libs/12.6/include/cublas_v2.h")
    machine.write("sdk/25.1/math_libs/12.6/lib64/libcublas.so")
    verdict = machine.check("--need", "cublas")
    assert (verdict.root, verdict.codes) == (root, [])


def test_debians_script_stays_the_compiler(machine):
    root = debian_cuda(machine, "11.8.89")
    machine.add_path("usr/lib/nvidia-cuda-toolkit/bin")
    verdict = machine.check()
    assert (verdict.root, verdict["toolkit"]["compiler"]) == (root, str(root / "bin/nvcc"))
    assert len(verdict["candidates"]) == 1


def test_a_ccache_link_stands_for_the_toolkit_behind_it(machine):
    machine.link("usr/lib/ccache/nvcc", "usr/bin/ccache")
    machine.add_path("usr/lib/ccache")
    for version in ("12.4.131", "12.6.85"):
        root = cuda(machine, f"sw/{version}", version)
        wrapper(machine, "usr/bin/ccache", root / "bin/nvcc")
        assert machine.check()["toolkit"]["compiler"] == str(root / "bin/nvcc")


def test_a_moved_link_changes_the_next_answer(machine):
    for version, variant in (("12.4.131", "+cu124"), ("13.0.88", "+cu130")):
        machine.link("usr/local/cuda", cuda(machine, f"sw/{version}", version))
        assert machine.value("variant") == variant


def test_cudnn_in_its_own_wheel(machine):
    cuda(machine, machine.site / "nvidia/cu13", "13.0.88", layout="pip")
    assert "cudnn" in machine.check("--need", "cudnn").finding("library-missing")
    machine.write(machine.site / "nvidia/cudnn/include/cudnn.h")
    machine.write(machine.site / "nvidia/cudnn/lib/libcudnn.so.9")
    assert machine.check("--need", "cuDNN").codes == []
    assert str(machine.site / "nvidia/cudnn/include") in machine.json("env", "--need=cudnn")["environment"]["CPATH"]


def test_nccl_beside_condas_toolkit_reaches_the_build(machine):
    root = cuda(machine, "conda", "12.4.131", layout="conda")
    machine.write(root / "include/nccl.h")
    machine.write(root / "include/zlib.h")
    machine.write(root / "lib/libnccl.so")
    exports = machine.json("env", "--need=nccl", "--toolkit", root)["environment"]
    assert [file.name for file in (machine / exports["NCCL_ROOT"] / "include").iterdir()] == ["nccl.h"]


def test_next_years_cuda(machine):
    machine.torch("3.0.0", cuda="14.1")
    cuda(machine, "usr/local/cuda", "14.1.7")
    assert machine.value("variant", "--arch", "14.0") == "+cu141"


@pytest.mark.parametrize(
    ("root", "options"),
    [
        ("opt/rocm-4.5.0", {"hipcc": "hip/bin", "llvm": "llvm/bin"}),
        ("opt/rocm/core-7.14", {}),
        ("usr", {"llvm": "bin"}),
    ],
)
def test_rocm_layouts(machine, root, options):
    rocm(machine, root, "4.4.21401", "4.5.0", **options)
    verdict = machine.check()
    toolkit = verdict["toolkit"]
    assert (verdict.root, toolkit["version"], toolkit["compiler_version"]) == (machine / root, "4.5.0", "4.4.21401")


def test_rocm_wheels_behind_their_launcher(machine):
    root = rocm(machine, machine.site / "_rocm_sdk_core", "7.15.1", "10.0.0")
    wrapper(machine, "venv/bin/hipcc", root / "bin/hipcc")
    machine.add_path("venv/bin")
    verdict = machine.check()
    assert (verdict.root, len(verdict["candidates"]), verdict["variant"]) == (root, 1, "+rocm10.0")


@pytest.mark.parametrize(
    ("version", "fields", "variant"),
    [
        ("2.9.1+rocm7.2.0.git7e19", {"rocm": "7.1.0"}, "+rocm7.2"),
        ("2.13.0a0+git1", {"rocm": "10.2.0"}, "+rocm10.2"),
        ("2.9.1+rocmsdk20260116", {}, "+rocm7.17"),
    ],
)
def test_rocm_variant_prefers_torchs_label_then_its_rocm_then_its_hip(machine, version, fields, variant):
    machine.torch(version, hip="7.17.0", **fields)
    rocm(machine, "opt/rocm", "7.17.5", "10.2.0")
    assert (machine.check().codes, machine.value("variant")) == ([], variant)


def test_a_release_file_as_an_editor_saves_it(machine):
    root = rocm(machine, "opt/rocm", "7.16.1")
    machine.write(root / ".info/version", "\ufeff# patched\r\n\r\n  10.1.0-5  # by hand\r\n")
    assert machine.value("variant") == "+rocm10.1"


def test_hipcc_without_its_clang(machine):
    root = rocm(machine, "opt/rocm", "6.2.1")
    (root / "lib/llvm/bin/clang++").unlink()
    assert "clang" in machine.check("--backend", "rocm").finding("no-toolkit")


def test_hipcc_that_prints_its_built_in_version(machine):
    root = rocm(machine, "opt/rocm", "6.0.32831", "6.0.2")
    machine.program(root / "bin/hipcc", prints("HIP version: 5.7.0-0\nAMD clang version 17.0.0\n"))
    assert machine.check()["toolkit"]["compiler_version"] == "6.0.32831"


def test_hipcxx_pins_the_rocm_around_it(machine):
    rocm(machine, "opt/rocm", "6.2.1")
    root = rocm(machine, "sw/rocm", "6.1.1")
    machine.env["HIPCXX"] = str(root / "lib/llvm/bin/clang++")
    assert machine.check().root == root


def test_a_rocm_torch_needs_the_packages_that_its_cmake_file_asks_for(machine):
    torch = machine.torch("2.6.0+rocm6.2", hip="6.2.1")
    machine.write(torch / "share/cmake/Torch/TorchConfig.cmake")
    machine.write(torch / "share/cmake/Caffe2/public/LoadHIP.cmake", "find(hipblas REQUIRED)\nfind(rccl)\n")
    machine.write("etc/os-release", "ID=ubuntu\n")
    rocm(machine, "opt/rocm", "6.2.1")
    assert machine.check("--need", "torch").finding("library-missing").endswith("apt install -y hipblas-dev")


@pytest.mark.parametrize(
    "bisheng",
    [
        "bin",
        "compiler/ccec_compiler/bin",
        "tools/bisheng_compiler/bin",
        f"{CPU}-linux/ccec_compiler/bin",
        f"{CPU}-linux/bin",
    ],
)
def test_each_place_of_bisheng(machine, bisheng):
    root = cann(machine, "usr/local/Ascend/cann-9.1.0", "9.1.0", bisheng)
    verdict = machine.check()
    assert (verdict.root, verdict["variant"]) == (root, "+cann9.1")


def test_latest_is_a_folder_of_links_with_version_cfg(machine):
    root = cann(machine, "usr/local/Ascend/ascend-toolkit/8.0.RC3", None)
    machine.link("usr/local/Ascend/ascend-toolkit/latest/compiler", root / "compiler")
    machine.write("usr/local/Ascend/ascend-toolkit/latest/version.cfg", "toolkit_running_version=[7.5.0.1:8.0.RC3]\n")
    verdict = machine.check()
    assert (verdict["toolkit"]["version"], len(verdict["candidates"])) == ("8.0.RC3", 1)


def test_cann_where_its_installer_says(machine):
    root = cann(machine, "data/npu/ascend-toolkit/latest", "8.2.RC1")
    machine.write("etc/Ascend/ascend_cann_install.info", f"Install_Path={machine / 'data/npu'}\n")
    assert machine.check().root == root


def test_the_paired_cann_is_preferred(machine):
    machine.torch("2.7.1+cpu")
    machine.package("torch_npu", "2.7.1.post2+git1234567")
    cann(machine, "usr/local/Ascend/cann", "9.1.0")
    paired = cann(machine, "usr/local/Ascend/cann-8.5.0", "8.5.0")
    verdict = machine.check()
    assert (verdict.root, verdict.codes) == (paired, [])


def test_a_release_is_never_guessed_from_a_folders_name(machine):
    cann(machine, "usr/local/Ascend/cann-9.2.0", None)
    musa(machine, "usr/local/musa-4.0.0", None)
    verdict = machine.check()
    assert [(each["version"], bool(each["rejected"])) for each in verdict["candidates"]] == [(None, True)] * 2


def test_musa_from_its_version_tool(machine):
    root = musa(machine, "usr/local/musa", None)
    machine.program(root / "bin/musa_toolkits_version", prints('musa_toolkits:\n{\n"version":\t"4.3.0"\n}\n'))
    toolkit = machine.check()["toolkit"]
    assert (toolkit["version"], toolkit["compiler_version"]) == ("4.3.0", "3.1.0")
