"""What a package's Python code, its requirements and a real import add to the loader's answer."""

import pytest
from support.binaries import CHECK, answer_beside_import, extension, library, loadable_torch, metadata, module_source
from support.hardware import amd, nvidia
from support.installing import pasted_remedies
from support.machine import CPU

OPENS = "import ctypes, os\nctypes.CDLL(os.path.join(os.path.dirname(__file__), {!r}), {})\n"
AFTER = "from . import _C\n"
CUDA_12 = "nvidia/cuda_runtime/lib/libcudart.so.12"


def names(*texts):
    return "".join(f'__attribute__((used)) static const char text{at}[] = "{each}";\n' for at, each in enumerate(texts))


@pytest.mark.parametrize(("start", "codes"), [(OPENS.format("libown.so", 0) + AFTER, []), (AFTER, ["library-missing"])])
def test_a_library_of_its_own_counts_only_if_it_is_loaded_first(machine, start, codes):
    own = library(machine.site / "ops/libown.so")
    extension(machine.site, own, start=start, more=[own])
    assert answer_beside_import(machine).codes == codes


def test_symbols_of_a_library_that_python_loads_for_all(machine):
    own = library(machine.site / "ops/libown.so", 'extern "C" void helper() {}')
    call = {"source": 'extern "C" void helper();\n', "body": "helper();", "more": [own]}
    extension(machine.site, start=OPENS.format("libown.so", "ctypes.RTLD_GLOBAL") + AFTER, **call)
    assert answer_beside_import(machine).codes == []
    extension(machine.site, start=OPENS.format("libown.so", 0) + AFTER, **call)
    assert answer_beside_import(machine).codes == ["symbol-missing"]


@pytest.mark.parametrize(("start", "codes"), [("import base\n" + AFTER, []), (AFTER, ["library-missing"])])
def test_a_library_of_a_requirements_extra(machine, start, codes):
    theirs = library(machine.site / "base/libbase.so")
    metadata(
        machine.site,
        "base",
        "1",
        [theirs, machine.write(theirs.with_name("__init__.py"), OPENS.format(theirs.name, 0))],
    )
    metadata(machine.site, "bundle", "1", [], requires=['base; extra == "gpu"'])
    extension(machine.site, theirs, start=start, requires=["bundle[gpu]"])
    assert answer_beside_import(machine).codes == codes


@pytest.mark.parametrize(("start", "codes"), [("import pool\n" + AFTER, []), (AFTER, ["library-missing"])])
def test_a_library_that_its_own_extra_brings(machine, start, codes):
    theirs = library(machine.site / "base/libbase.so")
    opener = machine.write(theirs.with_name("__init__.py"), OPENS.format(theirs.name, 0))
    metadata(machine.site, "base", "1", [theirs, opener])
    wrapper = machine.write(machine.site / "pool/__init__.py", "import base\n")
    metadata(machine.site, "pool", "1", [wrapper], requires=["base"])
    extension(machine.site, theirs, start=start, requires=['pool; extra == "gpu"'])
    assert answer_beside_import(machine).codes == codes


def test_where_only_its_code_could_settle_it_the_import_does(machine):
    runtime = library(machine.site / CUDA_12)
    metadata(machine.site, "nvidia-cuda-runtime-cu12", "12.4", [runtime])
    extension(machine.site, runtime, start=OPENS.format(f"../{CUDA_12}", 0) + AFTER)
    answer = machine.json("verify", "ops")
    assert (answer["answer"], "verify ops --import ops" in answer.finding("answer-unknown")) == ("not known", True)
    assert answer_beside_import(machine, "--import=ops").codes == []


def test_an_import_overrules_a_prediction(machine):
    hidden = library(machine / "elsewhere/libhidden.so")
    machine.write(machine.site / "start.pth", f"import ctypes; ctypes.CDLL({str(hidden)!r})\n")
    extension(machine.site, hidden)
    assert machine.json("verify", "ops", status=1).codes == ["library-missing"]
    assert answer_beside_import(machine, "--import=ops").codes == []


@pytest.mark.parametrize("start", [AFTER, "try:\n    from . import _C\nexcept ImportError:\n    pass\n"])
def test_an_import_that_needs_torch_first(machine, start):
    extension(machine.site, loadable_torch(machine), source=CHECK, body='c10::check("");', start=start)
    assert "Put import torch before import ops" in machine.json("verify", "ops", "--import=ops").finding(
        "import-failed"
    )


def test_the_source_folder_that_hides_the_installed_package(machine):
    extension(machine.site)
    machine.write("ops/__init__.py", AFTER)
    assert "hides the installed one" in machine.json("verify", "ops", "--import=ops", status=1).finding("import-failed")


def test_a_failed_import_goes_through_explain(machine):
    machine.write(machine.package("ops", "1.0") / "__init__.py", "import torch")
    assert "torch-missing" in machine.json("verify", "ops", "--import=ops", status=1).codes


def test_a_folder_for_another_processor_is_left_alone(machine):
    other, number = ("aarch64", 183) if CPU == "x86_64" else ("x86_64", 62)
    foreign = library(machine.site / f"ops/stubs/{other}-linux/libown.so")
    foreign.write_bytes(foreign.read_bytes()[:18] + bytes([number]) + foreign.read_bytes()[19:])
    extension(machine.site, more=[foreign])
    assert answer_beside_import(machine).codes == []


def test_the_folder_at_hand_is_for_the_same_major(machine):
    for major in (12, 13):
        runtime = library(machine.site / f"for{major}/libcudart.so.{major}")
        shared = library(machine.site / f"for{major}/libshared.so", "", runtime)
        metadata(machine.site, f"for{major}", "1", [runtime, shared])
    extension(machine.site, runtime, shared)
    fix = answer_beside_import(machine).finding("library-missing")
    assert ("/for13" in fix, "/for12" in fix) == (True, False)


def test_the_fix_installs_the_requirements_that_are_absent_and_replaces_no_runtime(machine):
    runtime = library(machine / "elsewhere/libcudart.so.12")
    metadata(machine.site, "nvidia-cublas-cu12", "12.4", [])
    requires = ["nvidia-cuda-runtime-cu12", "nvidia-curand-cu12", "nvidia-cublas-cu12>=12.9"]
    extension(machine.site, runtime, requires=requires)
    [command, *_] = pasted_remedies(answer_beside_import(machine), "library-missing")[0]
    assert command.endswith("pip install nvidia-cuda-runtime-cu12 nvidia-curand-cu12")


def test_the_fix_installs_the_extra_that_is_named_after_the_library(machine):
    pool = library(machine / "elsewhere/libpool.so")
    extension(machine.site, pool, requires=['pooling; extra == "dev"', 'pool-cu13; extra == "gpu"'])
    [command] = pasted_remedies(answer_beside_import(machine), "library-missing")[0]
    assert command.endswith("pip install pool-cu13")


def test_nothing_examined_is_not_said_to_load(machine):
    machine.package("plain", "1.0")
    assert machine.json("verify", "plain")["answer"] == "not known"


@pytest.mark.parametrize(
    ("texts", "requires", "codes"),
    [
        (["libcublas.so.12"], [], ["library-missing"]),
        (["cublas"], ['nvidia-cublas-cu12; extra == "cuda"'], ["library-missing"]),
        (["libcublas.so.12", "libcublas.so.11"], [], []),
        (["cannot find libcublas.so.12", "libnccl.so.2"], [], []),
    ],
)
def test_libraries_that_are_opened_by_name(machine, texts, requires, codes):
    found = library(machine / "lib/libcublas.so.11")
    extension(machine.site, f"-Wl,-rpath,{found.parent}", source=names(*texts), requires=requires)
    answer = machine.json("verify", "ops", status=len(codes))
    assert answer.codes == codes
    assert not codes or "pip install nvidia-cublas-cu12" in answer.finding("library-missing")


def test_a_package_without_torch_is_not_held_to_it(machine):
    loadable_torch(machine)
    file = extension(machine.site, library(machine / "gone/libcudart.so.11.0"))
    metadata(machine.site, "labelled", "1.0+cu118", [library(machine.site / "labelled/k.so")])
    assert "torch" not in answer_beside_import(machine).finding("library-missing").replace(str(machine.root), "")
    assert (machine.json("verify", "labelled").codes, file.exists()) == ([], True)


def test_of_alternatives_the_nearest_to_loading_is_told(machine):
    c10 = loadable_torch(machine)
    newer = "namespace c10 { void added(int); }\nvoid use() { c10::added(1); }\n"
    gone = [[library(machine / "gone/libav.so.4")], [], [library(machine / "gone/libav.so.6")]]
    files = [library(machine.site / f"ops/libcodec{at}.so", newer, c10, *needs) for at, needs in enumerate(gone)]
    metadata(machine.site, "ops", "1.0", files)
    assert machine.json("verify", "ops", status=1).codes == ["torch-version-mismatch"]


def test_one_library_for_each_cuda_with_its_record(machine):
    c10 = loadable_torch(machine)
    files = []
    for release in ("11.8", "12.4"):
        record = (
            f"ACCEL_BUILD_RECORD:1;backend=cuda;toolkit={release};torch=2.6.0;variant=+cu{release.replace('.', '')};end"
        )
        source = f'__attribute__((used, section(".note.accel"))) static const char note[] = "{record}";'
        runtime = library(machine / f"gone/libcudart.so.{release[:2]}")
        files.append(library(machine.site / f"ops/libops_{release.replace('.', '')}.so", source, c10, runtime))
    metadata(machine.site, "ops", "1.0", files)
    answer = machine.json("verify", "ops")
    assert (answer.codes, answer["record"]["toolkit"]) == ([], "12.4")


@pytest.mark.parametrize(
    ("numpy", "cores", "codes"),
    [("2.1", ["core"], ["numpy-mismatch"]), ("1.26", ["core"], []), ("2.1", ["core", "_core"], [])],
)
def test_numpys_abi(machine, numpy, cores, codes):
    metadata(machine.site, "numpy", numpy, [])
    extension(machine.site, source=names(*(f"numpy.{core}._multiarray_umath" for core in cores)))
    assert machine.json("verify", "ops", status=len(codes)).codes == codes


def test_files_that_the_record_lists_and_the_disk_lacks(machine):
    file = extension(machine.site, more=[machine.site / "ops/table.json"])
    answer = machine.json("verify", "ops")
    assert (answer.codes, answer["answer"]) == (["files-missing"], "not known")
    file.unlink()
    assert "--force-reinstall" in answer_beside_import(machine).finding("files-missing")


def test_a_record_with_quotes_and_a_blank_line(machine):
    extension(machine.site)
    machine.write(machine.site / "ops/a,b.py")
    rows = [f'"ops/{name}","sha256=x","1"\r\n' for name in ("__init__.py", "_C.abi3.so", "a,b.py")]
    machine.write(machine.site / "ops-1.0.dist-info/RECORD", "".join(rows) + "  \r\n")
    assert answer_beside_import(machine).codes == []


def test_a_build_for_the_processor_that_overwrites_the_gpus(machine):
    file = library(machine.site / "engine/_C.abi3.so", module_source("_C"))
    for name in ("engine", "engine-gpu"):
        metadata(machine.site, name, "1.0", [file])
    for target in ([], ["engine-gpu"]):
        [[removal, restoring]] = pasted_remedies(machine.json("verify", *target), "files-overlap")
        assert (removal.split()[-1], restoring.split()[-1]) == ("engine", "engine-gpu==1.0")


@pytest.mark.parametrize(("api", "codes"), [("12.9", ["driver-too-old"]), ("13.0", [])])
def test_the_driver_against_a_binary_without_a_label(machine, api, codes):
    runtime = library(machine / "lib/libcudart.so.13")
    extension(machine.site, runtime, f"-Wl,-rpath,{runtime.parent}")
    nvidia(machine, ["8.6"], api=api)
    assert machine.json("verify", "ops", status=len(codes)).codes == codes


def test_amds_split_device_code(machine):
    archive = "../.kpack/ops_@GFXARCH@.kpack"
    content = b"\x81\xb2kpack_search_paths\x91" + bytes([0xA0 + len(archive)]) + archive.encode()
    numbers = ",".join(map(str, content))
    source = f'__attribute__((used, section(".rocm_kpack_ref"))) static const unsigned char map[] = {{{numbers}}};\n'
    source += r'asm(".pushsection .hip_fatbin,\"a\",@nobits\n.zero 64\n.popsection");' + "\n"
    extension(machine.site, source=source)
    amd(machine, [90402])
    machine.write(machine.site / ".kpack/ops_gfx1100.kpack")
    assert "amd-ops-device-gfx942==1.0" in machine.json("verify", "ops", status=1).finding("no-code-for-device")
    machine.write(machine.site / ".kpack/ops_gfx942.kpack")
    assert machine.json("verify", "ops").codes == []


def test_the_processors_torch_under_a_plugin(machine):
    machine.torch("2.6.0+cpu")
    machine.package("torch_npu", "2.6.0")
    machine.package("vision", "1.0+cpu")
    assert machine.json("verify", "torch", "vision").codes == []


def test_an_editable_install_is_found_through_its_hooks_text(machine):
    library(machine / "source/ops/_C.abi3.so", module_source("_C"), library(machine / "gone/libcudart.so.12"))
    machine.write("source/ops/__init__.py", AFTER)
    hook = machine.write(machine.site / "ops_finder.py", f"MAPPING = {{'ops': {str(machine / 'source/ops')!r}}}")
    machine.write(metadata(machine.site, "ops", "1.0", [hook]) / "direct_url.json", '{"dir_info":{"editable":true}}')
    assert machine.json("verify", status=1).codes == ["library-missing"]


def test_one_screen_for_an_environment(machine):
    for name, lacking in (("one", "libcublas.so.12"), ("two", "libcufft.so.11")):
        extension(machine.site, library(machine / "gone" / lacking), name=name)
    extension(machine.site, name="unrelated")
    lines = machine.accel("verify", status=1).stdout.splitlines()
    assert lines[1].startswith("error [library-missing]: one, two")
    assert lines[3].endswith("pip install nvidia-cublas-cu12 nvidia-cufft-cu12")
    assert (sum("error [" in line for line in lines), len(lines) < 10) == (1, True)
    assert machine.json("verify", status=1)["not_examined"] == ["unrelated"]
