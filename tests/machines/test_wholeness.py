"""A toolkit must have all that a build needs, wherever that lies, and the host must suit it and torch."""

import os
import shutil

import pytest
from support.machine import prints
from support.toolkits import TARGET, TORCH_LIBRARIES, cuda, cuda_headers, debian_cuda, rocm


@pytest.mark.parametrize("package", ["cuda-cccl-12-4", "cuda-cudart-dev-12-4"])
def test_a_toolkit_that_lacks_a_part_loses_to_a_whole_one(machine, package):
    machine.write("etc/os-release", "ID=ubuntu\n")
    machine.torch("2.6.0", cuda="12.4")
    root = cuda(machine, "usr/local/cuda-12.4", "12.4.131")
    if "cccl" in package:
        machine.write(root / TARGET / "include/cuda_fp16.h", "#include <nv/target>\n")
    else:
        (root / TARGET / "lib/libcudart_static.a").unlink()
    verdict = machine.check()
    assert (verdict["status"], package in verdict.finding("toolkit-incomplete")) == ("warning", True)
    whole = cuda(machine, "usr/local/cuda-12.8", "12.8.93")
    machine.env["CUDA_HOME"] = str(root)
    verdict = machine.check()
    assert (verdict.root, "lacks" in verdict.finding("hint-ignored")) == (whole, True)


@pytest.mark.parametrize(("nvvm", "status"), [("13.5.79", "error"), ("13.2.51", "ok"), ("13.0.88", "warning")])
def test_nvvm_of_another_release(machine, nvvm, status):
    cuda(machine, machine.site / "nvidia/cu13", "13.2.51", layout="pip")
    machine.write(machine.site / f"nvidia_nvvm-{nvvm}.dist-info/METADATA")
    verdict = machine.check()
    assert verdict["status"] == status
    assert ("cuda-toolkit[nvvm]==13.2.*" in verdict.finding("toolkit-incomplete")) == (status != "ok")


def test_a_toolkit_with_what_atens_headers_include_wins(machine):
    machine.write(machine.torch("2.6.0", cuda="12.4") / "include/ATen/cuda/CUDAContextLight.h")
    cuda(machine, "usr/local/cuda", "12.4.131")
    verdict = machine.check()
    assert (verdict["status"], "cusparse" in verdict.finding("library-missing")) == ("warning", True)
    whole = cuda(machine, "usr/local/cuda-12.6", "12.6.85", libraries=TORCH_LIBRARIES)
    assert machine.check().root == whole


def test_libraries_beside_torchs_runtime_come_without_that_runtimes_headers(machine):
    machine.write(machine.torch("2.16.0", cuda="13.2") / "include/ATen/cuda/CUDAContextLight.h")
    cuda(machine, "usr/local/cuda", "13.0.88")
    wheels = cuda(machine, machine.site / "nvidia/cu13", "13.2.51", layout="pip", libraries=TORCH_LIBRARIES)
    (wheels / "bin/nvcc").unlink()
    answer = machine.json("env", "--need=torch")
    assert answer.codes == ["toolkit-minor-mismatch"]
    headers = [name for folder in answer["environment"]["CPATH"].split(":") for name in os.listdir(folder)]
    assert sorted(headers) == ["cublas_v2.h", "cusolverDn.h", "cusparse.h", "nvrtc.h"]


def test_another_cudas_headers_in_usr_local_include_do_not_win(machine):
    debian_cuda(machine, "11.8.89")
    cuda_headers(machine, machine / "usr/local/include", "13.0")
    for folder in ("usr/include", "usr/local/include"):
        machine.write(f"{folder}/curl.h", f'#define CURL "{folder}"\n')
    machine.write("k.c", "#include <cuda_runtime_api.h>\n#include <curl.h>\nCUDART_VERSION CURL\n")
    command = [shutil.which("cc"), f"--sysroot={machine.root}", "-nostdlib", "-E", "-P", "k.c"]
    assert machine.run(*command).stdout.split() == ["13000", '"usr/local/include"']
    assert machine.value("exec", "--", *command).split() == ["11080", '"usr/local/include"']


def test_a_library_that_only_torchs_cmake_files_link(machine):
    torch = machine.torch("2.4.1", cuda="12.4")
    machine.write(torch / "share/cmake/Caffe2/public/cuda.cmake", "if(NOT TARGET CUDA::nvToolsExt)\nendif()\n")
    cuda(machine, "usr/local/cuda", "12.9.86", libraries=TORCH_LIBRARIES)
    configuring = ["--need=torch", f"--cmake=CMAKE_GENERATOR={b'Ninja'.hex()}"]
    assert "library-missing" not in machine.check("--need=torch").codes
    assert "lacks nvtx, which torch's CMake files link" in machine.check(*configuring).finding("library-missing")
    for name in ("include/nvtx3/nvToolsExt.h", "lib/libnvToolsExt.so.1"):
        machine.write(machine.site / "nvidia/nvtx" / name)
    assert "library-missing" not in machine.check(*configuring).codes


@pytest.mark.parametrize(("release", "codes"), [("7.13", []), ("7.14", ["library-missing"])])
def test_what_torchs_cmake_files_require_from_some_rocm_on(machine, release, codes):
    torch = machine.torch(f"2.16.0+rocm{release}", hip=f"{release}.1")
    rule = 'if(ROCM_VERSION_DEV VERSION_GREATER_EQUAL "7.14.0")\n  find_package_and_print_version(amd_smi REQUIRED)\n'
    machine.write(torch / "share/cmake/Caffe2/public/LoadHIP.cmake", rule + "endif()\nfind_package(other REQUIRED)\n")
    machine.write(torch / "share/cmake/Torch/TorchConfig.cmake")
    rocm(machine, "opt/rocm", f"{release}.1", f"{release}.0")
    assert machine.check("--need=torch", f"--cmake=CMAKE_GENERATOR={b'Ninja'.hex()}").codes == codes


def test_a_pinned_clang_from_a_tree_without_hipcc_is_not_replaced(machine):
    rocm(machine, "", "6.4.1", "6.4.0")
    clang = machine.program("a/b/bin/clang++", "exit 0")
    assert machine.check("--backend=rocm", f"--toolkit={clang}").codes == ["no-toolkit"]


def test_the_users_language_flags_stay_in_cmakes_arguments(machine):
    rocm(machine, "opt/rocm", "6.4.1", "6.4.0")
    machine.env["HIPFLAGS"] = "-DMINE"
    assert f"-DCMAKE_HIP_FLAGS=-DMINE --rocm-path={machine / 'opt/rocm'}" in machine.json("env")["cmake_args"]


def test_the_floor_in_torchs_cmake_files(machine):
    rule = 'find_package(CUDA)\nif(CUDA_VERSION VERSION_LESS 12.6)\n  message(FATAL_ERROR "no")\nendif()\n'
    machine.write(machine.torch("2.16.0", cuda="12.6") / "share/cmake/Caffe2/public/cuda.cmake", rule)
    cuda(machine, "usr/local/cuda-12.4", "12.4.131")
    assert "from 12.6 on" in machine.check().finding("toolkit-too-old")
    newer = cuda(machine, "usr/local/cuda-12.9", "12.9.86")
    assert machine.check().root == newer


def test_the_exact_toolkit_beside_torch_beats_a_hint_of_another_minor(machine):
    machine.torch("2.16.0", cuda="13.2")
    hinted = cuda(machine, "usr/local/cuda-13.0", "13.0.88")
    machine.env["CUDA_HOME"] = str(hinted)
    cuda(machine, "usr/local/cuda-13.2", "13.2.51")
    assert machine.check().root == hinted
    beside = cuda(machine, machine.site / "nvidia/cu13", "13.2.51", layout="pip")
    verdict = machine.check()
    assert (verdict.root, verdict.codes) == (beside, ["hint-ignored"])


def test_each_entry_of_a_hint_counts(machine):
    machine.torch("2.6.0", cuda="12.4")
    roots = [cuda(machine, "one", "13.0.88"), cuda(machine, "two", "12.4.131")]
    machine.env["CUDA_PATH"] = ":".join(map(str, roots))
    verdict = machine.check()
    assert (verdict.root, verdict.codes) == (roots[1], ["hint-repaired"])


def test_a_runtime_in_a_prefix_of_its_own(machine):
    root = cuda(machine, "store/nvcc", "12.4.131", headers=False)
    for name, version in (("other", "12.8"), ("runtime", "12.4")):
        cuda_headers(machine, machine / f"store/{name}/include", version)
        machine.write(f"store/{name}/lib/libcudart_static.a")
    machine.add_path(root / "bin")
    machine.env["CMAKE_PREFIX_PATH"] = f"{machine / 'store/other'}:{machine / 'store/runtime'}"
    answer = machine.json("env")
    assert (answer.root, answer.codes) == (root, [])
    assert answer["environment"]["CPATH"] == str(machine / "store/runtime/include")


@pytest.mark.parametrize("variable", ["CUDNN_ROOT", "CUDNN_HOME", "CMAKE_PREFIX_PATH", None])
def test_a_library_from_elsewhere_reaches_a_real_link(machine, variable):
    machine.use_real("cc", "as", "ld")
    machine.torch("2.6.0", cuda="12.4")
    cuda(machine, "usr/local/cuda", "12.4.131")
    assert machine.check("--need=cudnn").codes == ["library-missing"]
    prefix = machine / "apart" if variable else machine.site / "nvidia/cudnn"
    machine.env.update({variable: str(prefix)} if variable else {})
    machine.write(prefix / "include/cudnn.h", "int only_in_this_cudnn(void);\n")
    source = machine.write("library.c", "int only_in_this_cudnn(void) { return 0; }\n")
    machine.run("cc", "-shared", "-fPIC", source, "-o", machine.write(prefix / "lib/libcudnn.so.9"))
    user = machine.write("user.c", "#include <cudnn.h>\nint main(void) { return only_in_this_cudnn(); }\n")
    machine.accel("exec", "--need=cudnn", "--", "cc", user, "-lcudnn", "-o", "user")


def test_a_rocm_library_in_a_prefix_of_its_own(machine):
    rocm(machine, "opt/rocm", "6.4.43483", "6.4.1")
    machine.write("store/rocprim/include/rocprim/rocprim.hpp")
    machine.env["CMAKE_PREFIX_PATH"] = str(machine / "store/rocprim")
    assert machine.check("--need=rocprim").codes == []
    assert machine.check("--need=hipcub").codes == ["library-missing"]


def test_the_drivers_stub_is_for_the_linker_alone(machine):
    stub = machine.write(cuda(machine, "usr/local/cuda", "12.4.131") / TARGET / "lib/stubs/libcuda.so")
    exports = machine.json("env", "--need=cuda")["environment"]
    assert [name for name, value in exports.items() if str(stub.parent) in value and name[0] != "_"] == ["LIBRARY_PATH"]


def test_the_floors_of_nvcc_and_of_torch(machine):
    cuda(machine, "usr/local/cuda", "12.4.131")
    machine.compiler("usr/bin/g++", gcc="4.8.5")
    assert "from 6 on" in machine.check().finding("host-compiler-unsupported")
    machine.compiler("usr/bin/g++", gcc="8.5.0")
    assert machine.check().codes == []
    machine.write(machine.torch("2.6.0", cuda="12.4") / "include/c10/util/C++17.h", "#if __GNUC__ < 9\n#error\n")
    verdict = machine.check()
    assert (verdict["status"], "from 9 on" in verdict.finding("host-compiler-unsupported")) == ("warning", True)
    newer = machine.compiler("usr/bin/g++-11", gcc="11.4.0")
    assert machine.json("env")["environment"]["CXX"] == str(newer)


def test_nvccs_own_override_is_honoured(machine):
    cuda(machine, "usr/local/cuda", "12.1.105", gcc=11)
    assert machine.check()["status"] == "error"
    machine.env["NVCC_PREPEND_FLAGS"] = "--allow-unsupported-compiler"
    assert machine.check()["status"] == "warning"


def simulated_python(machine, headers):
    facts = ["", "accel-python", "3.12.1", machine / "conda", machine.site, headers, machine / "conda"]
    facts += [machine.site / "torch", "", ""]
    script = "; printf '\\0'; ".join(prints(str(fact)) for fact in [*facts, ""])
    machine.env["ACCEL_PYTHON"] = str(machine.program("conda/bin/python", script))


def test_pythons_headers_and_cxx_library(machine):
    machine.torch("2.6.0", cuda="12.4")
    cuda(machine, "usr/local/cuda", "12.4.131", libraries=TORCH_LIBRARIES)
    simulated_python(machine, machine / "conda/include/python3.12")
    assert (machine.check().codes, machine.check("--need=torch").codes) == ([], ["python-headers-missing"])

    machine.write("conda/include/python3.12/Python.h")
    machine.write("conda/conda-meta/history")
    linked = machine.write("usr/lib/libstdc++.so.6.0.30")
    macros = (machine / "usr/bin/g++").read_text().split("\n", 2)[2]
    machine.program("usr/bin/g++", f"case $1 in -print-file-name*) echo {linked}; exit;; esac\n{macros}")
    for loaded, codes in (("6.0.29", ["cxx-library-too-old"]), ("6.0.33", [])):
        machine.link("conda/lib/libstdc++.so.6", machine.write(f"conda/lib/libstdc++.so.{loaded}"))
        assert machine.check("--need=torch").codes == codes


@pytest.mark.parametrize(
    ("groups", "file", "limit", "jobs"),
    [
        ("0::/job/step", "job/memory.max", 8 << 30, "4"),
        ("3:memory:/", "memory/memory.limit_in_bytes", 1 << 30, "1"),
        ("3:memory:/", "memory/memory.limit_in_bytes", 2**63 - 4096, None),
        ("0::/", "memory.max", "max", None),
        ("0::/", "memory.max", 64 << 30, None),
    ],
)
def test_jobs_fit_the_memory_limit(machine, groups, file, limit, jobs):
    cuda(machine, "usr/local/cuda", "12.4.131")
    machine.write("proc/self/status", "Cpus_allowed_list:\t0-7,16-23\n")
    machine.write("proc/self/cgroup", groups + "\n")
    machine.write(f"sys/fs/cgroup/{file}", f"{limit}\n")
    exports = machine.json("env")["environment"]
    assert (exports.get("MAX_JOBS"), exports.get("CMAKE_BUILD_PARALLEL_LEVEL")) == (jobs, jobs)
    machine.env["MAX_JOBS"] = "12"
    assert "MAX_JOBS" not in machine.json("env")["environment"]


def test_jobs_fit_the_machines_memory_too(machine):
    cuda(machine, "usr/local/cuda", "12.4.131")
    machine.write("proc/self/status", "Cpus_allowed_list:\t0-15\n")
    machine.write("proc/meminfo", f"MemTotal:       {12 << 20} kB\n")
    assert machine.json("env")["environment"]["MAX_JOBS"] == "6"
