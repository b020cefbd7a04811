"""The documented names. One may go only where users gain, with its upgrade step in CHANGELOG.md."""

import ast
import re

import pytest
from support.hardware import nvidia
from support.machine import CHECKOUT
from support.toolkits import cuda

COMMON = "backend python torch toolkit host-compiler arch need nvml-library search-path style label strict allow"
COMMON += " timeout fs-root supported-arch supported-toolkits launcher stable-abi install store shell trace"
COMMON += " assume-gpu"
OPTIONS = {
    "check": "json runtime compile save replay",
    "compare": "json",
    "variant": "replay properties",
    "package-requirements": "json",
    "generate": "out",
    "env": "json replay undo",
    "exec": "",
    "install": "json dry-run list remove",
    "completion": "",
    "package-version": "json base channel no-local source main-variant",
    "package-name": "json",
    "record": "from package-version exact prefix header c-file python-file flag",
    "verify": "json import ship",
    "pick": "json run list replay from",
    "release": "json torch pythons only out dry-run",
    "index": "out url",
    "report": "json markdown packages save replay",
    "devices": "json select env kind",
    "has": "json flag record",
}
VERDICT = """schema status backend variant architectures host_compiler.path host_compiler.version
    torch.xpu toolkit.language_compiler torch.version torch.path torch.cuda torch.hip torch.rocm torch.cxx11_abi
    toolkit.root toolkit.version toolkit.compiler toolkit.compiler_version toolkit.found_by toolkit.include_dirs
    toolkit.library_dirs candidates.backend candidates.root candidates.version candidates.compiler_version
    candidates.found_by candidates.rejected findings.code findings.severity findings.message findings.fix
    findings.commands framework.name framework.version framework.backend framework.runtime"""
DEVICES = "devices.kind devices.id devices.name devices.architecture devices.uuid devices.memory_mib apis findings"
KEYS = {
    "check": VERDICT,
    "env": f"{VERDICT} environment unset cmake_args definitions dll_dirs",
    "report": f"""{VERDICT} {DEVICES} python.executable python.version drivers.kind drivers.version drivers.api_version
        device_groups.kind device_groups.ids device_groups.name device_groups.architecture topology packages
        environment system.os system.kernel system.machine system.cpu system.hypervisor system.open_file_limit""",
    "devices": f"schema {DEVICES}",
    "install --list": "schema store entries unfinished",
    "devices --select=0": "schema kind selected environment",
    "has cuda": "schema capabilities.name capabilities.holds capabilities.required capabilities.reason",
    "package-version --base=1": "schema version findings",
    "package-requirements": "schema torch runtime libraries findings",
    "verify": "schema status findings targets.target targets.status targets.rows",
    "package-name ops": "schema name findings",
    "verify ops": "schema status answer target version source record"
    " rows.item rows.built_with rows.installed rows.status",
}
CODES = """abi-mismatch abi-unknown arch-default arch-invalid arch-rerouted arch-unsupported backend-ambiguous
    backend-unsupported build-dir-stale choice-overridden compile-failed device-order-unknown driver-too-old
    flags-conflict headers-mismatch hint-ignored hint-repaired host-compiler-changed host-compiler-unsupported
    import-failed library-missing limit-exceeded no-code-for-device no-device no-toolkit path-unsupported pin-conflict
    probe-failed ptx-newer-than-driver target-unreadable toolkit-major-mismatch toolkit-minor-mismatch toolkit-unpaired
    torch-backend-mismatch torch-cpu-only torch-isolated torch-missing torch-plugin-mismatch torch-unreadable
    torch-version-mismatch variant-mismatch answer-unknown cache-unusable toolkit-incomplete toolkit-too-old
    python-headers-missing cxx-library-too-old jobs-limited sysroot-mismatch store-unusable install-failed
    foreign-toolkit-file standard-too-old project-needs-device toolkit-unsupported launcher-missing torch-broken
    library-shadowed files-overlap runtimes-mixed driver-is-stub symbol-missing libc-too-old tag-mismatch
    binary-mismatch compiler-unsupported sdk-missing generator-mismatch path-too-long build-requirement-missing
    exports-stale toolkit-version-mismatch load-refused files-missing numpy-mismatch framework-missing
    framework-conflict no-torch-fits table-outdated ffi-too-new machine-path pin-mismatch library-unreachable
    runtime-bundled libc-too-new"""
CAPABILITIES = """gpu cuda rocm ascend musa kunlun mlu ipu opencl vulkan metal gpus:2+ compute:8.0+ cudagraph matrixcore
    nvptx hexagon adreno-opencl nvcc:11.4+ hipcc:6+ bisheng mcc llvm llvm:15+ hexagon-toolchain cudnn cublas nccl
    hipblas nvshmem cpu:avx2 cpu:avx512 cpu:vnni flag:USE_X xpu sycl icpx:2025.1+"""
MACROS = """BACKEND VARIANT BACKEND_CUDA BACKEND_ROCM BACKEND_ASCEND BACKEND_MUSA BACKEND_CPU TOOLKIT_VERSION
    TOOLKIT_VERSION_MAJOR TOOLKIT_VERSION_MINOR TORCH_VERSION TORCH_VERSION_MAJOR TORCH_VERSION_MINOR BACKEND_XPU"""
OWN_MACROS = "VERSION VERSION_MAJOR VERSION_MINOR VERSION_PATCH"
VERSION_FILE = "__version__ variant backend toolkit_version torch_version cxx11_abi architectures build_record"
CMAKE_VARIABLES = """FOUND BACKEND VARIANT LANGUAGE TOOLKIT_ROOT TOOLKIT_VERSION COMPILER HOST_COMPILER ARCHITECTURES
    TORCH_VERSION TORCH_CXX11_ABI NVML_LIBRARY DLL_DIRS"""
CMAKE_COMMANDS = """accel_add_test accel_enable_language accel_kernel_sources accel_version_header
    accel_kernel_architectures accel_wheel_runpath accel_export_runtime"""
PYTHON = {
    "__init__": """AccelError Answer Candidate Capability Comparison Device Finding HostCompiler Toolkit Torch Verdict
        Verification check cmake_args cmake_dir devices environment has helper_path package_name package_version variant
        verify activate kernel_architectures KernelArchitectures verify_all Verifications""",
    "metadata": "Provider",
    "setuptools": "Build prepare",
}


def missing(wanted, present):
    return sorted(set(wanted.split()) - set(present))


def key_paths(value, start=""):
    if isinstance(value, list):
        return [path for item in value for path in key_paths(item, start)]
    pairs = value.items() if isinstance(value, dict) else ()
    return [path for key, item in pairs for path in (start + key, *key_paths(item, f"{start}{key}."))]


@pytest.mark.parametrize("command", OPTIONS)
def test_commands_and_options(machine, command):
    assert f"  {command} " in machine.value("--help")
    assert missing(f"{COMMON} {OPTIONS[command]}", re.findall(r"  --([a-z-]+)", machine.value(command, "--help"))) == []


def test_exit_statuses(machine):
    assert [machine.accel(*words.split(), status=None).returncode for words in ("has cpu", "has gpu", "has x")] == [
        0,
        1,
        2,
    ]


@pytest.mark.parametrize("command", KEYS)
def test_json_keys(machine, command):
    machine.torch("2.6.0", cuda="12.4")
    machine.package("ops", "1.0+cu124")
    cuda(machine, "usr/local/cuda", "12.6.85")
    nvidia(machine, ["8.0"])
    answer = machine.json(*command.split())
    assert (answer["schema"], missing(KEYS[command], key_paths(answer))) == (1, [])


def test_finding_codes_are_known_raised_and_documented(machine):
    machine.accel("check", "--allow", CODES)
    text = "".join(file.read_text() for file in CHECKOUT.glob("tools/accel-toolchain/*/**/*.cpp"))
    raised = [name.replace("_", "-") for name in re.findall(r"Code::(\w+)", text)]
    declared = re.findall(r"  CODE\((\w+)\)", (CHECKOUT / "tools/accel-toolchain/model/finding.h").read_text())
    codes = " ".join([CODES, *declared]).replace("_", "-")
    assert missing(codes, raised) == []
    assert missing(codes, re.findall(r"^\| `([a-z-]+)`", (CHECKOUT / "docs/findings.md").read_text(), re.M)) == []


def test_capabilities(machine):
    assert [
        each["name"] for each in machine.json("has", CAPABILITIES, status=1)["capabilities"]
    ] == CAPABILITIES.split()


def test_generated_names(machine):
    machine.accel("generate", "--out=.")
    machine.accel("record", "--from=.", "--package-version=1", "--prefix=OPS", "--header=ops.h", "--python-file=v.py")
    assert missing(MACROS, re.findall(r"#define ACCEL_(\w+) ", (machine / "accel/version.h").read_text())) == []
    assert missing(f"{MACROS} {OWN_MACROS}", re.findall(r"#define OPS_(\w+) ", (machine / "ops.h").read_text())) == []
    assert missing(VERSION_FILE, re.findall(r"^(\w+) =", (machine / "v.py").read_text(), re.M)) == []


def test_cmake_names(machine, project):
    cuda(machine, "usr/local/cuda", "12.6.85")
    conditions = [f"DEFINED AccelToolchain_{name}" for name in CMAKE_VARIABLES.split()]
    conditions += [f"COMMAND {name}" for name in CMAKE_COMMANDS.split()]
    conditions += [f"TARGET AccelToolchain::{name}" for name in ("Version", "Runtime", "NVML", "TorchFlags")]
    call = "find_package(AccelToolchain REQUIRED)\n"
    call += "".join(f'if(NOT {condition})\n  list(APPEND absent "{condition}")\nendif()\n' for condition in conditions)
    assert project.values("absent", call=call, arguments=[f"-DACCEL_NVML_LIBRARY={machine.write('nvml.so')}"]) == [""]


@pytest.mark.parametrize("module", PYTHON)
def test_python_names(module):
    tree = ast.parse((CHECKOUT / f"tools/python/accel_toolchain/{module}.py").read_text())
    names = [node.name for node in ast.walk(tree) if isinstance(node, ast.alias | ast.ClassDef | ast.FunctionDef)]
    assert missing(PYTHON[module], names) == []
