"""Pins, hints and ranking, and what a toolkit must be able to do to win."""

import pytest
from support.hardware import amd, nvidia
from support.toolkits import TARGET, TORCH_LIBRARIES, cuda, rocm


@pytest.fixture
def root(machine):
    """A toolkit that matches torch exactly."""
    machine.torch("2.8.0", cuda="12.8", abi=True)
    return cuda(machine, "usr/local/cuda-12.8", "12.8.93", gcc=14)


def test_places_in_order(machine):
    machine.torch("2.9.0", cuda="13.0")
    places = [machine.site / "nvidia/cu13", "on-path", "searched/13", "usr/local/cuda", "opt/cuda", "envs/other"]
    roots = [cuda(machine, place, "13.0.88") for place in places]
    machine.add_path("on-path/bin")
    machine.env["ACCEL_SEARCH_PATH"] = f"{machine / 'absent'}:{machine / 'searched'}"
    machine.write("home/.conda/environments.txt", f"{roots[-1]}\r\n")
    for root in roots:
        assert machine.check().root == root
        (root / "bin/nvcc").unlink()


def test_standard_folders_go_by_version_not_by_name(machine):
    cuda(machine, "usr/local/cuda-12.9", "12.9.1")
    newest = cuda(machine, "opt/cuda", "12.10.1")
    assert machine.check().root == newest


def test_exact_then_lower_then_higher_minor(machine):
    machine.torch("2.6.0", cuda="12.6")
    for root in [cuda(machine, f"usr/local/cuda-12.{minor}", f"12.{minor}.1") for minor in (6, 4, 1, 8, 9)]:
        assert machine.check().root == root
        (root / "bin/nvcc").unlink()


@pytest.mark.parametrize("typed", ['"{}"', "{}/bin", "{}/bin/nvcc", "/absent:{}", " {}\r", "~/../sw"])
def test_a_hint_as_people_type_it(machine, typed):
    cuda(machine, "usr/local/cuda", "12.8.93")
    root = cuda(machine, "sw", "12.4.131")
    machine.env["CUDA_HOME"] = typed.format(root)
    verdict = machine.check()
    assert (verdict.root, verdict.codes) == (root, ["hint-repaired"])


def test_hints_in_order(machine, root):
    second = cuda(machine, "sw", "12.4.131")
    machine.env.update(CUDA_HOME="", CUDA_PATH="/stale", CUDA_BIN_PATH=str(second), CUDAToolkit_ROOT="/unread")
    verdict = machine.check()
    assert (verdict.root, verdict.codes) == (second, ["hint-ignored", "toolkit-minor-mismatch"])
    assert machine.check("--strict").root == root


def test_a_stale_hint_is_reported_when_the_backend_falls_to_cpu(machine):
    machine.env["CUDA_HOME"] = "/stale"
    verdict = machine.check()
    assert (verdict["backend"], verdict.codes) == ("cpu", ["hint-ignored"])


def test_cudacxx_binds_and_the_fix_names_what_would_do(machine, root):
    machine.env["CUDACXX"] = f"{cuda(machine, 'sw', '13.0.88')}/bin/nvcc -std=c++17"
    assert str(root) in machine.check().finding("toolkit-major-mismatch")
    assert machine.check("--toolkit", root).codes == []


def test_cudacxx_does_not_bind_another_backend(machine):
    machine.torch("2.6.0+rocm6.2", hip="6.2.1")
    rocm(machine, "opt/rocm", "6.2.1")
    machine.env["CUDACXX"] = "/absent/nvcc"
    assert machine.check().codes == []


def test_an_error_without_a_variant_cannot_be_allowed(machine):
    assert machine.check("--backend", "cuda", "--allow", "no-toolkit")["status"] == "error"


def test_torch_implies_its_libraries(machine):
    machine.torch("2.8.0", cuda="12.8")
    cuda(machine, "usr/local/cuda", "12.8.93", layout="conda", libraries=["cublas"])
    assert "libcusolver-dev libcusparse-dev cuda-nvrtc-dev" in machine.check("--need", "torch").finding(
        "library-missing"
    )
    complete = cuda(machine, "opt/cuda", "12.6.85", libraries=TORCH_LIBRARIES)
    assert machine.check("--need", "torch").root == complete


def test_a_library_for_another_backend_is_not_missed(machine, root):
    assert machine.check("--need", "rocm:hipblas").codes == []
    assert "did you mean cublas" in machine.check("--need", "cuda:cubals").finding("library-missing")


def test_a_needed_library_forbids_a_silent_cpu_build(machine):
    assert machine.check("--need", "cublas").codes == ["library-missing"]
    assert machine.check("--need", "cublas", "--backend", "cpu").codes == []


def test_nvml_found_or_given(machine, root):
    assert "ACCEL_NVML_LIBRARY" in machine.check("--need", "nvml").finding("library-missing")
    stub = machine.write(root / TARGET / "lib/stubs/libnvidia-ml.so")
    assert f"-DNVML_LIB_PATH={stub}" in machine.json("env")["cmake_args"]
    given = machine.write("odd/libnvidia-ml.so.1")
    assert f"-DNVML_LIB_PATH={given}" in machine.json("env", "--nvml-library", given)["cmake_args"]
    assert "/absent" in machine.check("--nvml-library", "/absent").finding("library-missing")


def test_the_projects_compiler_is_preferred_when_it_fits(machine, root):
    machine.env["CXX"] = f"ccache {machine.compiler('sw/clang++', clang='16.0.6')}"
    assert machine.check()["host_compiler"] == {"path": str(machine / "sw/clang++"), "version": "16.0.6"}
    machine.compiler("sw/clang++", clang="17.0.1")
    verdict = machine.check()
    assert verdict["host_compiler"]["version"] == "12.2.0"
    assert "clang up to 16" in verdict.finding("host-compiler-changed")


def test_the_newest_gcc_that_fits(machine, root):
    for name, version in (("g++", "16.1.0"), ("g++-9", "9.5.0"), ("g++-13", "13.3.0"), ("g++-15", "15.1.0")):
        machine.compiler(f"usr/bin/{name}", gcc=version)
    assert machine.check()["host_compiler"]["version"] == "13.3.0"
    assert machine.check("--host-compiler", "g++-15").codes == ["host-compiler-unsupported"]


def test_the_compiler_in_nvccs_own_flags_is_a_candidate(machine, root):
    machine.compiler("usr/bin/g++", gcc="15.1.0")
    machine.env["NVCC_PREPEND_FLAGS"] = f"-ccbin={machine.compiler('sw/gcc/bin/g++', gcc='11.4.0')} -O2"
    assert machine.check()["host_compiler"]["version"] == "11.4.0"


def test_a_toolkit_without_a_host_compiler_loses(machine, root):
    machine.compiler("usr/bin/g++", gcc="15.1.0")
    other = cuda(machine, "opt/cuda", "12.9.86", gcc=15)
    assert machine.check().root == other


def test_no_host_compiler(machine, root):
    (machine / "usr/bin/g++").unlink()
    assert "none is on PATH" in machine.check().finding("host-compiler-unsupported")


def test_flags_that_conflict(machine, root):
    machine.env["LDFLAGS"] = f"-L{root / TARGET}/lib"
    assert machine.check().codes == []
    other = cuda(machine, "sw", "13.0.88")
    machine.env["LDFLAGS"] = f"-Wl,-rpath,{other / TARGET}/lib"
    machine.env["CXXFLAGS"] = "-D_GLIBCXX_USE_CXX11_ABI=0"
    assert machine.check().codes == ["flags-conflict"] * 2


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        ("all-major", "50-real 60-real 70-real 80-real 90-real 100-real 120"),
        ('"sm_90a, compute_80"', "80-virtual 90a-real"),
        ("hopper Ampere+PTX", "80-real 86 90"),
        ("80-real;80-virtual", "80"),
        ("OFF", "70-real 80-real 90-real 100-real 120"),
    ],
)
def test_architecture_spellings(machine, root, asked, meant):
    assert machine.check("--arch", asked)["architectures"] == meant.split()


def test_architectures_by_precedence(machine, root):
    machine.torch("2.8.0", cuda="12.8", architectures=["sm_37", "sm_75", "compute_75"])
    assert machine.check()["architectures"] == ["75"]
    nvidia(machine, ["9.0", "8.0"])
    assert machine.check()["architectures"] == ["80-real", "90-real"]
    for variable, value in (("CUDAARCHS", "86"), ("TORCH_CUDA_ARCH_LIST", "89"), ("ACCEL_ARCH", "100")):
        machine.env[variable] = value
        assert machine.check()["architectures"] == [value]


def test_a_device_that_the_toolkit_dropped(machine):
    cuda(machine, "usr/local/cuda", "13.0.88")
    nvidia(machine, ["7.0"], driver="580.1", api="13.0")
    assert "7.0 (sm_70), from a visible device" in machine.check().finding("arch-unsupported")


def test_plain_and_family_forms_exclude_each_other(machine, root):
    assert "Drop 10.0" in machine.check("--arch", "10.0;10.0f").finding("arch-unsupported")


def test_a_rocm_target_needs_its_device_library(machine):
    root = rocm(machine, "opt/rocm", "6.2.1")
    machine.write(root / "amdgcn/bitcode/oclc_isa_version_90a.bc")
    assert machine.check("--arch", "all")["architectures"] == ["gfx90a"]
    assert machine.check("--arch", "gfx942").codes == ["arch-unsupported"]
    assert machine.check("--arch", "8.0").codes == ["arch-invalid"]


def test_two_vendors_are_settled_by_the_kernel_when_architectures_are_given(machine):
    cuda(machine, "usr/local/cuda", "12.8.93")
    rocm(machine, "opt/rocm", "6.2.1")
    machine.program("usr/bin/nvidia-smi", "exit 9")
    amd(machine, [90402])
    verdict = machine.check("--arch", "gfx942")
    assert (verdict["backend"], verdict.codes, machine.started("nvidia-smi")) == ("rocm", [], [])
    machine.env["TORCH_CUDA_ARCH_LIST"] = "8.0"
    assert (machine.check()["backend"], machine.started("nvidia-smi")) == ("rocm", [])


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ('mathcalls.h(79): error: exception specification is incompatible with "cospi"', "glibc is too new"),
        ("/usr/include/c++/14/type_traits(9): error: type name is not allowed", "C++ library is too new"),
        ("ptxas fatal : Unsupported .version 9.3", "different releases"),
        ("x.cu(1): error: never seen before", "never seen before"),
    ],
)
def test_a_failed_trial_is_reduced_to_its_cause(machine, said, cause):
    cuda(machine, "usr/local/cuda", "12.8.93", compiles=f"for n in 1 2 3 4 5 6; do echo '{said}' >&2; done; exit 2")
    assert machine.check().codes == []
    finding = machine.check("--compile").finding("compile-failed")
    assert cause in finding
    assert finding.count(said) == 1
