"""verify on small real libraries. Wherever it can, the real loader judges the answer."""

import os
import struct
import zipfile
import zlib

import pytest
from support.binaries import CHECK, PYTHON, library, loadable_torch, metadata, wheel_of
from support.hardware import amd, nvidia
from support.installing import pasted_remedies
from support.machine import CPU

USES_TORCH = CHECK + 'void use() { c10::check(""); }\n'
NEWER = "namespace c10 { void added(int); }\nvoid use() { c10::added(1); }\n"


@pytest.fixture
def c10(machine):
    return loadable_torch(machine)


def package(machine, source, *options, name="ops", version="1.0", **fields):
    file = library(machine.site / name / "_C.so", source, *options)
    metadata(machine.site, name, version, [file], **fields)
    return file


def loads(machine, file, first="torch"):
    code = f"import ctypes, sys, {first}; ctypes.CDLL(sys.argv[1])"
    return machine.run(machine / "venv/bin/python", "-c", code, file, status=None).returncode == 0


def verdict(machine, file, first="torch"):
    return machine.json("verify", "ops", status=int(not loads(machine, file, first)))


@pytest.mark.parametrize(
    ("source", "options", "code", "shown"),
    [
        (USES_TORCH, [], None, ""),
        (USES_TORCH, ["-Wl,--hash-style=sysv"], None, ""),
        (NEWER, [], "torch-version-mismatch", "c10::added(int)"),
        (NEWER, ["-Wl,--hash-style=sysv"], "torch-version-mismatch", "c10::added(int)"),
        (
            NEWER.replace("void use", "__attribute__((used)) static void use"),
            [],
            "torch-version-mismatch",
            "c10::added",
        ),
        (NEWER.replace("added(int)", "added(int) __attribute__((weak))"), [], None, ""),
        (USES_TORCH, ["-D_GLIBCXX_USE_CXX11_ABI=0"], "abi-mismatch", "old C++ ABI"),
        (
            'extern "C" void aoti_torch_new();\nvoid use() { aoti_torch_new(); }',
            [],
            "torch-version-mismatch",
            "a later torch",
        ),
        ('extern "C" void PyLong_FromLong();\nvoid use() { PyLong_FromLong(); }', [], None, ""),
        ('extern "C" void PyFuture_New();\nvoid use() { PyFuture_New(); }', [], "tag-mismatch", "another Python"),
        ('extern "C" void cudaMallod();\nvoid use() { cudaMallod(); }', [], "symbol-missing", "cudaMallod"),
    ],
)
def test_symbols(machine, c10, source, options, code, shown):
    answer = verdict(machine, package(machine, source, c10, *options))
    assert answer.codes == ([code] if code else [])
    assert shown in answer.finding(code)


@pytest.mark.parametrize(
    ("needed", "code"),
    [
        ("libcudart.so.11", "toolkit-major-mismatch"),
        ("libc10_hip.so", "torch-backend-mismatch"),
        ("libodd.so.3", "library-missing"),
    ],
)
def test_a_library_that_is_not_there(machine, c10, needed, code):
    assert verdict(machine, package(machine, "", c10, library(machine / "gone" / needed))).codes == [code]


@pytest.mark.parametrize(
    ("name", "version", "code"),
    [("libc.so.6", "GLIBC_2.99", "libc-too-old"), ("libstdc++.so.6", "GLIBCXX_3.4.99", "cxx-library-too-old")],
)
def test_a_newer_system_library(machine, name, version, code):
    script = machine.write("versions", f"{version} {{ global: added; }};")
    newer = library(
        machine / "newer" / name, 'extern "C" void added() {}', "-nostdlib", f"-Wl,--version-script={script}"
    )
    file = package(machine, 'extern "C" void added();\nvoid use() { added(); }', "-nostdlib", newer)
    assert version in verdict(machine, file, "os").finding(code)


def test_without_torch_only_a_runpath_finds_pips_runtime(machine, c10):
    runtime = machine.site / "nvidia/cuda_runtime/lib/libcudart.so.12"
    assert verdict(machine, package(machine, "", runtime), "os").codes == ["library-missing"]
    file = package(machine, "", runtime, "-Wl,-rpath,$ORIGIN/../nvidia/cuda_runtime/lib")
    assert verdict(machine, file, "os").codes == []
    wheel = wheel_of(machine / "ops.whl", machine.site, file.parent, machine.site / "ops-1.0.dist-info")
    assert machine.json("verify", wheel).codes == []


def test_no_fault_of_the_package(machine, c10):
    """A missing driver, an alternative for another CUDA or vendor, an optional codec, and a bundled library."""
    gone, ops = machine / "gone", machine.site / "ops"
    driver = library(gone / "libcuda.so.1", 'extern "C" void cuInit() {}')
    bundled = library(machine.site / "ops.libs/libpng-1a2b.so.16", "void png() {}")
    source = CHECK + 'extern "C" void cuInit();\nvoid png();\nvoid use() { cuInit(); png(); c10::check(""); }'
    files = [bundled, library(ops / "_C.so", source, c10, driver, bundled, "-Wl,-rpath,$ORIGIN/../ops.libs")]
    files.append(library(ops / "libops_cuda118.so", "", library(gone / "libcudart.so.11")))
    files.append(library(ops / "libops_cuda124.so", "", machine.site / "nvidia/cuda_runtime/lib/libcudart.so.12"))
    files.append(library(ops / "libops_rocm64.so", "", library(gone / "libamdhip64.so.6")))
    files.append(library(ops / "codec.so", "", c10, library(gone / "libavutil.so.1")))
    metadata(machine.site, "ops", "1.0", files)
    assert machine.json("verify", "ops").codes == []


@pytest.mark.parametrize(
    ("pin", "fits"),
    [
        ("torch (==2.6.0)", True),
        ("torch==2.6.*", True),
        ("Torch<3,>=2.4", True),
        ("torch~=2.5", True),
        ("torch~=2.5.0", False),
        ("torch>2.6", False),
        ('torch==2.1; extra == "old"', True),
        ("torchvision==0.1", True),
        ("torch[x]==2.5.1+cu121", False),
    ],
)
def test_a_pin_alone_warns(machine, c10, pin, fits):
    package(machine, USES_TORCH, c10, requires=[pin])
    assert machine.json("verify", "ops").codes == ([] if fits else ["torch-version-mismatch"])


def test_a_package_of_python_alone_is_judged_by_its_metadata(machine):
    machine.torch("2.8.0+cpu")
    machine.package("plain", "1.0")
    machine.write(machine.site / "plain-1.0.dist-info/METADATA", "Name: plain\nVersion: 1.0\nRequires-Dist: torch>=2\n")
    machine.write(machine.site / "plain-1.0.dist-info/RECORD", "plain/__init__.py,,\n")
    assert "built with (its metadata)" in machine.accel("verify", "plain").stdout


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_a_pin_is_read_whatever_ends_its_line(machine, c10, line_end):
    package(machine, USES_TORCH, c10, requires=["torch==2.5.1"])
    file = machine.site / "ops-1.0.dist-info/METADATA"
    file.write_bytes(file.read_bytes().replace(b"\n", line_end))
    assert machine.json("verify", "ops").codes == ["torch-version-mismatch"]
    assert machine.json("report", "--packages=ops")["packages"] == {"ops": "1.0"}


@pytest.mark.parametrize(
    ("tag", "fits"),
    [
        (f"cp39-abi3-manylinux2014_{CPU}", True),
        ("py2.py3-none-any", True),
        (f"{PYTHON}-{PYTHON}-manylinux_2_99_{CPU}", False),
        (f"cp38-cp38-linux_{CPU}", False),
        (f"cp399-abi3-linux_{CPU}", False),
        ("py3-none-win_amd64", False),
        (f"py3-none-musllinux_1_2_{CPU}", False),
    ],
)
def test_a_wheels_tags(machine, tag, fits):
    file = package(machine, "")
    wheel = wheel_of(machine / f"ops-1.0-{tag}.whl", machine.site, file.parent, machine.site / "ops-1.0.dist-info")
    assert machine.json("verify", wheel, status=int(not fits)).codes == ([] if fits else ["tag-mismatch"])


def in_section(name, content):
    numbers = ",".join(map(str, content))
    return f'__attribute__((used, section("{name}"))) static const unsigned char code[] = {{{numbers}}};'


def fat_binary(*entries):
    """Each is a kind, 1 for PTX or 2 for machine code, and an architecture."""
    body = b"".join(
        struct.pack("<HHIQ8xHHI8xQ16x", kind, 1, 64, 8, 8, 8, number, 0) + bytes(8) for kind, number in entries
    )
    return in_section(".nv_fatbin", struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(body)) + body)


def bundle(*targets):
    names = [b"host-x86_64-unknown-linux-gnu-", *(f"hipv4-amdgcn-amd-amdhsa--{target}".encode() for target in targets)]
    entries = b"".join(struct.pack("<QQQ", 512, 0, len(name)) + name for name in names)
    return (b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", len(names)) + entries).ljust(512, b"\0")


@pytest.mark.parametrize(
    ("entries", "api", "codes"),
    [
        ([(2, 80)], "12.9", []),
        ([(2, 90)], "12.9", ["no-code-for-device"]),
        ([(2, 70), (1, 70)], "12.9", []),
        ([(1, 70)], "12.4", ["ptx-newer-than-driver"]),
    ],
)
def test_cuda_code_against_the_devices(machine, entries, api, codes):
    package(machine, fat_binary(*entries))
    nvidia(machine, ["8.6"], api=api)
    assert machine.json("verify", "ops", status=len(codes)).codes == codes


@pytest.mark.parametrize("is_compressed", [False, True])
@pytest.mark.parametrize(("target", "codes"), [("gfx942:xnack-", []), ("gfx1100", ["no-code-for-device"])])
def test_rocm_code_against_the_devices(machine, is_compressed, target, codes):
    content = bundle("gfx90a", target)
    if is_compressed:
        data = zlib.compress(content)
        content = b"CCOB" + struct.pack("<HHQQQ", 3, 0, 32 + len(data), len(content), 0) + data
    package(machine, in_section(".hip_fatbin", content))
    amd(machine, [90402])
    assert machine.json("verify", "ops", status=len(codes)).codes == codes


def with_record(machine, source, fields, *options):
    file = package(machine, source, *options)
    version = machine.write(file.with_name("_version.py"), f"build_record = 'ACCEL_BUILD_RECORD:1;{fields};end'")
    metadata(machine.site, "ops", "1.0", [file, version])


@pytest.mark.parametrize(
    ("source", "fields", "shown"),
    [
        (fat_binary((2, 90)), "backend=cuda;architectures=80-real", "hold only 90-real"),
        (fat_binary((2, 90)), "backend=cpu", "holds code for cuda"),
        (USES_TORCH, "backend=cuda;torch=2.6.0;torch_stable_abi=2.5", "C++ symbols"),
    ],
)
def test_a_record_that_the_binary_contradicts(machine, c10, source, fields, shown):
    with_record(machine, source, fields, c10)
    assert shown in machine.json("verify", "ops", status=1).finding("binary-mismatch")


def test_a_label_that_the_binary_contradicts(machine, c10):
    package(machine, "", c10, library(machine / "gone/libcudart.so.11"), version="1.0+cu124")
    assert "links the runtime of 11" in machine.json("verify", "ops", status=1).finding("binary-mismatch")


@pytest.mark.parametrize(("target", "status"), [("torch_stable_abi=2.6;", 0), ("torch_stable_abi=2.7;", 1), ("", 0)])
def test_the_stable_abi_holds_from_its_target_on(machine, c10, target, status):
    source = 'extern "C" void aoti_torch_old();\nvoid use() { aoti_torch_old(); }'
    with_record(machine, source, f"backend=cuda;{target}cxx11_abi=false;torch=2.9.0", c10)
    assert machine.json("verify", "ops", status=status).codes == ["torch-version-mismatch"] * status


def test_the_whole_environment_and_one_cause(machine, c10):
    package(machine, USES_TORCH, c10, name="fine")
    package(machine, "", name="unrelated")
    assert [target["target"] for target in machine.json("verify")["targets"]] == ["torch", "fine"]
    for name in ("one", "two"):
        package(machine, NEWER, c10, name=name, requires=["torch==2.8.0"])
    text = machine.accel("verify", status=1).stdout
    assert (text.count("error ["), "one, two were all built" in text, "install torch==2.8.0" in text) == (1, True, True)
    several = machine.json("verify", "fine", "one", status=1)
    assert [target["status"] for target in several["targets"]] == ["ok", "error"]


def imports_torch(machine):
    return machine.run(machine / "venv/bin/python", "-c", "import torch", status=None).returncode == 0


def test_a_shadowed_library_is_named_and_its_fix_cures(machine, c10):
    package(machine, USES_TORCH, c10)
    old = library(machine / "old/libcudart.so.12").parent
    machine.env["LD_LIBRARY_PATH"] = f"/harmless:{old}/"
    assert not imports_torch(machine)
    assert machine.accel("verify", status=1).stdout.count("error [") == 1
    for answer in (machine.json("verify", "torch", status=1), machine.check("--runtime"), machine.json("report")):
        assert pasted_remedies(answer, "library-shadowed") == [["export LD_LIBRARY_PATH=/harmless"]]
    machine.env["LD_LIBRARY_PATH"] = "/harmless"
    assert imports_torch(machine)
    assert machine.json("verify").codes == []


def test_a_torch_whose_wheel_is_gone(machine, c10):
    (machine.site / "nvidia/cuda_runtime/lib/libcudart.so.12").unlink()
    assert not imports_torch(machine)
    assert "libcudart.so.12" in machine.json("verify", status=1).finding("torch-broken")


def test_wheels_of_two_majors_that_share_a_file(machine, c10):
    shared = library(machine.site / "nvidia/nccl/lib/libnccl.so.2")
    for major in (12, 13):
        metadata(machine.site, f"nvidia-nccl-cu{major}", "2.1", [shared])
    answer = machine.json("verify")
    assert answer.codes == ["files-overlap", "runtimes-mixed"]
    [[removal, restoring]] = pasted_remedies(answer, "runtimes-mixed")
    assert removal.endswith("pip uninstall -y nvidia-nccl-cu13")
    assert restoring.endswith("--force-reinstall --no-deps nvidia-nccl-cu12==2.1")
    metadata(machine.site, "jaxish", "1", [], requires=["nvidia-nccl-cu13"])
    answer = machine.json("verify")
    assert (answer.codes, "Keep jaxish" in answer.finding("files-overlap")) == (["files-overlap"], True)


def test_a_stub_in_the_drivers_place(machine, c10):
    machine.env["LD_LIBRARY_PATH"] = str(library(machine / "cuda/lib64/stubs/libcuda.so.1").parent)
    assert pasted_remedies(machine.json("verify"), "driver-is-stub") == [["unset LD_LIBRARY_PATH"]]


def test_no_code_runs_without_import_and_a_swallowed_error_is_seen(machine, c10):
    source = '#include <cstdio>\n__attribute__((constructor)) void start() { fopen("ran", "w"); }\n'
    file = package(machine, source + USES_TORCH, c10)
    start = "import ctypes, torch\ntry:\n    ctypes.CDLL(__path__[0] + '/_C.so')\nexcept OSError:\n    pass\n"
    machine.write(file.with_name("__init__.py"), start)
    machine.accel("verify", "ops")
    assert not (machine / "ran").exists()
    assert machine.json("verify", "ops", "--import=ops").codes == []
    assert (machine / "ran").exists()
    package(machine, NEWER, c10)
    assert "native code did not load" in machine.json("verify", "ops", "--import=ops", status=1).finding(
        "import-failed"
    )


def test_an_editable_install(machine, c10):
    file = library(machine / "source/ops/_C.so", NEWER, c10)
    machine.write("source/ops/__init__.py")
    machine.write(machine.site / "ops.pth", str(machine / "source"))
    machine.write(metadata(machine.site, "ops", "1.0", []) / "direct_url.json", '{"dir_info": {"editable": true}}')
    assert verdict(machine, file).codes == ["torch-version-mismatch"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda whole: whole[:3000], "cut short"),
        (lambda whole: whole[:18] + b"\xf3\0" + whole[20:], "is for riscv64"),
        (lambda whole: whole[:4] + b"\1" + whole[5:], "32-bit"),
        (lambda whole: b"MZ" + whole[2:], "not an ELF file"),
    ],
)
def test_a_damaged_library(machine, damage, cause):
    file = package(machine, "")
    file.write_bytes(damage(file.read_bytes()))
    for target in ("ops", file):
        assert cause in machine.json("verify", target, status=1).finding("target-unreadable")


def test_a_pipe(machine):
    for name in ("pipe.so", "pipe.whl"):
        os.mkfifo(machine / name)
        assert "not a regular file" in machine.json("verify", name, status=1).finding("target-unreadable")


def test_a_bad_crc_and_a_wheel_that_unpacks_to_too_much(machine):
    with zipfile.ZipFile(machine / "crc.whl", "w") as wheel:
        wheel.writestr("ops-1.0.dist-info/METADATA", "Name: ops\n")
        wheel.writestr("ops/data.txt", "sound")
    (machine / "crc.whl").write_bytes((machine / "crc.whl").read_bytes().replace(b"sound", b"wound"))
    assert "Bad CRC" in machine.json("verify", "crc.whl", status=1).finding("target-unreadable")
    with (
        zipfile.ZipFile(machine / "big.whl", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as wheel,
        wheel.open("ops/_C.so", "w") as member,
    ):
        for _ in range(300):
            member.write(bytes(1 << 20))
    assert "would unpack to 314 MB" in machine.json("verify", "big.whl", status=1).finding("target-unreadable")
