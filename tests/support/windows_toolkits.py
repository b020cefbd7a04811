"""Skeletons of what is installed on Windows, written by hand after the real layouts."""

import shutil

from support.machine import run
from support.toolkits import ARCHITECTURES
from support.wine import native, tool

STUDIO_2022 = "Program Files/Microsoft Visual Studio/2022/Community"
STUDIO_2026 = "Program Files/Microsoft Visual Studio/18/Community"
INSTALLER = "Program Files (x86)/Microsoft Visual Studio/Installer"
SDK = "Program Files (x86)/Windows Kits/10"
SDK_RELEASE = "10.0.26100.0"
# The oldest CUDA and clang that each toolset's library takes.
FLOORS = {"14.29": ("10.1 Update 2", 11), "14.39": ("11.6", 16), "14.44": ("12.4", 19), "14.50": ("12.4", 19)}
FLOORS["14.51"] = ("13.2", 20)
# The first _MSC_VER that each CUDA refuses.
CEILINGS = {"11.8": 1940, "12.1": 1940, "12.4": 1950, "12.9": 1950, "13.0": 1950, "13.2": 1960}


def sdk(machine):
    for header in ("um/Windows.h", "ucrt/corecrt.h"):
        machine.write(f"{SDK}/Include/{SDK_RELEASE}/{header}")
    machine.write(f"{SDK}/Lib/{SDK_RELEASE}/um/x64/kernel32.lib")
    return machine / SDK


def toolset(machine, release, instance=STUDIO_2022, target="x64"):
    """Returns its cl.exe, which is the real clang-cl under this toolset's version number."""
    number = 1900 + int(release.partition(".")[2])
    folder = machine / instance / f"VC/Tools/MSVC/{release}.35207"
    cuda, clang = FLOORS[release]
    errors = [f"CUDA {cuda}", f"Clang {clang}.0.0", f"MSVC 19.{number % 100}"]
    lines = [f'_EMIT_STL_ERROR(STL1002, "Unexpected compiler version, expected {each} or newer.");' for each in errors]
    machine.write(folder / "include/yvals_core.h", "\r\n".join(lines) + "\r\n")
    machine.write(folder / "include/vcruntime.h")
    machine.write(f"{instance}/VC/Auxiliary/Build/vcvarsall.bat", "@echo off\r\n")
    machine.write(f"{instance}/VC/Auxiliary/Build/Microsoft.VCToolsVersion.default.txt", f"{folder.name}\r\n")
    clang_cl = (
        f'run "{native(tool("zig"))}" clang --driver-mode=cl --target=x86_64-pc-windows-msvc -fmsc-version={number}'
    )
    return machine.program(folder / f"bin/Host{target}/{target}/cl.exe", clang_cl)


def studio(machine, *releases):
    """With the SDK and the installer. Returns each toolset's cl.exe."""
    sdk(machine)
    machine.program(f"{INSTALLER}/setup.exe")
    return [toolset(machine, each, STUDIO_2026 if each >= "14.50" else STUDIO_2022) for each in releases]


def cuda(machine, release, root=None, msbuild=True):
    root = machine / (root or f"Program Files/NVIDIA GPU Computing Toolkit/CUDA/v{release}")
    major, minor = map(int, release.split("."))
    listed = ",".join(f"'sm_{name}'" for name in ARCHITECTURES[major].split())
    banner = f"out Cuda compilation tools, release {release}, V{release}.88"
    usage = ["out --gpu-code, such as 'sm_13'", f"out   Allowed values for this option: {listed}."]
    machine.program(root / "bin/nvcc.exe", "when --version", banner, "when --help", *usage)
    profile = ["TOP = $(_HERE_)/..", 'INCLUDES += "-I$(TOP)/include" $(_SPACE_)']
    profile += ['LIBRARIES =+ $(_SPACE_) "/LIBPATH:$(TOP)/lib/$(_WIN_PLATFORM_)"']
    machine.write(root / "bin/nvcc.profile", "\r\n".join(profile) + "\r\n")
    machine.write(root / "include/cuda_runtime.h")
    machine.write(root / "include/cuda_runtime_api.h", f"#define CUDART_VERSION {major * 1000 + minor * 10}\r\n")
    limits = f"#if _MSC_VER < {1920 if major > 12 else 1910} || _MSC_VER >= {CEILINGS[release]}\r\n"
    machine.write(root / "include/crt/host_config.h", limits)
    for name in ("cudart", "cudart_static", "cuda", "cublas", "cusolver", "cusparse", "nvrtc"):
        machine.write(root / f"lib/x64/{name}.lib")
    for name in ("cublas_v2", "cusolverDn", "cusparse", "nvrtc"):
        machine.write(root / f"include/{name}.h")
    machine.write(root / ("bin/x64" if major > 12 else "bin") / f"cudart64_{major}.dll")
    if msbuild:
        machine.write(root / f"extras/visual_studio_integration/MSBuildExtensions/CUDA {release}.props")
    return root


def hip_sdk(machine, release, clang=20):
    root = machine / f"Program Files/AMD/ROCm/{release}"
    banner = [f"HIP version: {release}.50101-9a6572ae7", f"clang version {clang}.0.0git"]
    banner += ["Target: x86_64-pc-windows-msvc", f"InstalledDir: {native(root / 'bin')}"]
    machine.program(root / "bin/hipcc.exe", *(f"out {line}" for line in banner))
    machine.program(root / "bin/clang++.exe", "err generic gfx1030 gfx1100 gfx1201")
    parts = zip(("MAJOR", "MINOR", "PATCH"), [*release.split("."), "50101"])
    machine.write(root / "include/hip/hip_version.h", "".join(f"#define HIP_VERSION_{k} {v}\r\n" for k, v in parts))
    machine.write(root / "include/hip/hip_runtime.h")
    machine.write(root / "lib/amdhip64.lib")
    return root


STARTUP = """#pragma comment(lib, "kernel32")
int main(void);
__declspec(dllimport) void __stdcall ExitProcess(unsigned status);
void mainCRTStartup(void) { ExitProcess(main()); }
"""


def linking_toolset(machine, release):
    """One that also links, with the real lld-link, programs and DLLs that need nothing of Microsoft's C library."""
    [cl] = studio(machine, release)
    for name in ("link", "lld-link"):
        machine.program(cl.parent / f"{name}.exe", f'run "{native(tool("zig"))}" lld-link')
    machine.program(f"{SDK}/bin/{SDK_RELEASE}/x64/rc.exe")
    machine.env["LDFLAGS"] = "/MANIFEST:NO"
    folder = cl.parents[3] / "lib/x64"
    parts = {"program": STARTUP, "library": "int _DllMainCRTStartup(void) { return 1; }"}
    for name, source in parts.items():
        compile_only = [
            "clang-19",
            "--target=x86_64-pc-windows-msvc",
            "-c",
            machine.write(folder / f"{name}.c", source),
        ]
        run(compile_only, cwd=folder)
    for name in ("msvcrt", "msvcrtd", "libcmt", "oldnames"):
        run(["llvm-ar-19", "rc", f"{name}.lib", "program.o", "library.o"], cwd=folder)
    for name in [
        "kernel32",
        "user32",
        "gdi32",
        "winspool",
        "shell32",
        "ole32",
        "oleaut32",
        "uuid",
        "comdlg32",
        "advapi32",
    ]:
        imports = f"/usr/x86_64-w64-mingw32/lib/lib{name}.a"
        shutil.copy(imports, machine / f"{SDK}/Lib/{SDK_RELEASE}/um/x64/{name}.lib")
    return cl
