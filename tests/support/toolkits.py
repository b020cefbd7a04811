"""Skeleton toolkits, written by hand after the real ones' layouts. Each function returns the root."""

import json
import shlex

from support.machine import CPU, prints

TARGET = f"targets/{CPU}-linux"
ARCHITECTURES = {
    11: "35 50 60 70 75 80 86",
    12: "50 60 70 75 80 86 89 90 90a 100 100a 100f 120 120a",
    13: "75 80 86 89 90 90a 100 100a 100f 110 120 120a",
}
HEADERS = {"cublas": "cublas_v2.h", "cusolver": "cusolverDn.h"}
TORCH_LIBRARIES = ("cublas", "cusolver", "cusparse", "nvrtc")


def nvcc(machine, folder, version, profile, architectures=None, compiles="exit 0"):
    release = version.rpartition(".")[0]
    names = architectures or ARCHITECTURES.get(int(version.partition(".")[0]), "90 140")
    listed = ",".join(f"'sm_{name}'" for name in names.split())
    banner = prints(f"Cuda compilation tools, release {release}, V{version}\n")
    usage = prints(f"--gpu-code, such as 'sm_13'\n\n  Allowed values for this option: {listed}.\n")
    cases = f'--version) {banner};;\n--help) {usage};;\n--dryrun) echo "#$ _HERE_=${{0%/*}}" >&2;;\n*) {compiles};;'
    machine.write(folder / "nvcc.profile", profile)
    return machine.program(folder / "nvcc", f"case $1 in\n{cases}\nesac")


def cuda_headers(machine, folder, version, gcc=99):
    major, minor = map(int, version.split(".")[:2])
    machine.write(folder / "cuda_runtime.h")
    machine.write(folder / "cuda_runtime_api.h", f"#define CUDART_VERSION {major * 1000 + minor * 10}\n")
    limits = f"#error gcc versions later than {gcc} are not supported\n"
    machine.write(folder / "crt/host_config.h", limits + "#error unsupported clang version! must be less than 17\n")


def cuda(machine, root, version, layout="installer", headers=True, libraries=(), gcc=99, **options):
    """`headers` may be False, or the version that they claim."""
    root = machine / root
    base = root if layout == "pip" else root / TARGET
    top = "$(_HERE_)/../$(_TARGET_DIR_)" if layout == "conda" else "$(_HERE_)/.."
    inside = "$(TOP)" if layout == "conda" else "$(TOP)/$(_TARGET_DIR_)"
    profile = f'TOP = {top}\nINCLUDES += "-I{inside}/include" $(_SPACE_)\n'
    profile += f'LIBRARIES =+ $(_SPACE_) "-L{inside}/lib$(_TARGET_SIZE_)/stubs" "-L{inside}/lib$(_TARGET_SIZE_)"\n'
    nvcc(machine, root / "bin", version, profile, **options)
    (base / "lib").mkdir(parents=True, exist_ok=True)
    if layout == "conda":
        machine.write(root / "conda-meta/history")
    if headers:
        cuda_headers(machine, base / "include", version if headers is True else headers, gcc)
        for name in ("cudart", *libraries):
            machine.write(base / f"lib/lib{name}.so{'.13' if layout == 'pip' else ''}")
        machine.write(base / "lib/libcudart_static.a")
        for name in libraries:
            machine.write(base / "include" / HEADERS.get(name, f"{name}.h"))
    return root


def wrapper(machine, path, target):
    return machine.program(path, f'exec {shlex.quote(str(target))} "$@"')


def debian_cuda(machine, version):
    libraries = machine / f"usr/lib/{CPU}-linux-gnu"
    real = nvcc(machine, machine / "usr/lib/nvidia-cuda-toolkit/bin", version, f"LIBRARIES =+ -L{libraries}\n")
    wrapper(machine, "usr/bin/nvcc", real)
    cuda_headers(machine, machine / "usr/include", version)
    machine.write(libraries / "libcudart.so")
    return machine / "usr"


def rocm(machine, root, hip, release=None, hipcc="bin", llvm="lib/llvm/bin", targets="gfx803 gfx90a gfx942 gfx1100"):
    root = machine / root
    clang = f"AMD clang version 18.0.0\nInstalledDir: {root / llvm}\n"
    machine.program(root / hipcc / "hipcc", prints(f"HIP version: {hip}-abcdef\n{clang}"))
    machine.program(root / llvm / "clang++", f"echo generic {targets} >&2")
    parts = zip(("MAJOR", "MINOR", "PATCH"), hip.split("."))
    machine.write(root / "include/hip/hip_version.h", "".join(f"#define HIP_VERSION_{k} {v}\n" for k, v in parts))
    machine.write(root / "include/hip/hip_runtime.h")
    machine.write(root / "lib/libamdhip64.so")
    if release:
        machine.write(root / ".info/version", f"{release}-99\n")
    return root


def cann(machine, root, release, bisheng="compiler/ccec_compiler/bin"):
    root = machine / root
    machine.program(root / bisheng / "bisheng", prints("2026-02-03T04:05:06+08:00 clang version 15.0.5 (clang-1)\n"))
    machine.write(root / "include/acl/acl.h")
    machine.write(root / "lib64/libascendcl.so")
    if release:
        machine.write(root / f"{CPU}-linux/ascend_toolkit_install.info", f"innerversion=V100\nversion={release}\n")
    return root


def musa(machine, root, release):
    root = machine / root
    machine.program(root / "bin/mcc", prints("clang version 14.0.0\nmcc version 3.1.0\n"))
    machine.write(root / "include/musa_runtime.h")
    machine.write(root / "lib/libmusart.so")
    if release:
        parts = {"mccl": {"version": "2.0.0"}, "musa_toolkits": {"version": release}}
        machine.write(root / "version.json", json.dumps(parts))
    return root


def oneapi(machine, root, version):
    root = machine / root
    banner = f"Intel(R) oneAPI DPC++/C++ Compiler {version} ({version}.20250101)\nInstalledDir: {root}/bin/compiler\n"
    machine.program(root / "bin/icpx", prints(banner))
    machine.write(root / "include/sycl/sycl.hpp")
    machine.write(root / "lib/libsycl.so")
    return root
