"""What the system's loader settles, each time beside a real import."""

import os
import shutil
import struct
import sys

import pytest
from support.binaries import PYTHON, answer_beside_import, extension, library, metadata, module_source, wheel_of
from support.machine import CPU, run

HELPER_CALL = {"source": 'extern "C" void helper();\n', "body": "helper();"}
HELPER = 'extern "C" void helper() {}\n'


@pytest.mark.parametrize(("version", "codes"), [("V2", []), ("V1", ["symbol-missing"])])
def test_a_symbol_under_another_version(machine, version, codes):
    def make(own):
        parts = {name: f"{name} {{ global: {'helper' if name == own else 'other'}; }};" for name in ("V1", "V2")}
        script = machine.write("versions", "".join(parts.values()))
        source = HELPER + 'extern "C" void other() {}'
        return library(machine / "lib/libhelper.so", source, f"-Wl,--version-script={script}")

    extension(machine.site, make("V2"), f"-Wl,-rpath,{machine / 'lib'}", **HELPER_CALL)
    make(version)
    assert answer_beside_import(machine).codes == codes


def test_origin_in_a_needed_name(machine):
    helper = library(machine.site / "ops/lib/libhelper.so", HELPER, "-Wl,-soname,$ORIGIN/lib/libhelper.so")
    extension(machine.site, helper, **HELPER_CALL)
    assert answer_beside_import(machine).codes == []


def test_the_token_for_the_systems_library_folder(machine):
    for folder in ("lib", "lib64", f"lib/{CPU}-linux-gnu"):
        helper = library(machine / folder / "libhelper.so", HELPER)
    extension(machine.site, helper, f"-Wl,-rpath,{machine.root}/$LIB", **HELPER_CALL)
    assert answer_beside_import(machine).codes == []


@pytest.mark.skipif(CPU != "x86_64", reason="the folder is named for this processor")
def test_a_folder_for_the_processors_level(machine):
    helper = library(machine / "lib/glibc-hwcaps/x86-64-v2/libhelper.so", HELPER)
    extension(machine.site, helper, f"-Wl,-rpath,{machine / 'lib'}", **HELPER_CALL)
    assert answer_beside_import(machine).codes == []


@pytest.mark.parametrize(("name", "value"), [("LD_PRELOAD", "{}/libhelper.so"), ("LD_LIBRARY_PATH", "/absent:")])
def test_the_users_variables(machine, name, value):
    extension(machine.site, library(machine / "libhelper.so", HELPER), **HELPER_CALL)
    assert answer_beside_import(machine).codes == ["library-missing"]
    machine.env[name] = value.format(machine.root)
    assert answer_beside_import(machine).codes == []


@pytest.mark.parametrize(("size", "codes"), [(64, []), (1 << 16, ["load-refused"])])
def test_static_tls(machine, size, codes):
    source = f'__thread char held[{size}] __attribute__((tls_model("initial-exec")));\n'
    file = extension(machine.site, source=source, body="held[0] = 1;")
    answer = answer_beside_import(machine)
    assert answer.codes == codes
    if codes:
        assert f"export LD_PRELOAD={file}" in answer.finding("load-refused")
        machine.env["LD_PRELOAD"] = str(file)
        machine.run(machine / "venv/bin/python", "-c", "import ops")


def test_an_executable_stack_as_this_glibc_takes_it(machine):
    extension(machine.site, "-Wl,-z,execstack")
    assert answer_beside_import(machine).codes in ([], ["load-refused"])


def test_a_module_without_its_entry_point(machine):
    library(extension(machine.site), module_source("other"))
    assert "PyInit__C" in answer_beside_import(machine).finding("load-refused")


@pytest.mark.parametrize(
    ("tag", "codes"), [(PYTHON[2:], []), ("36m", ["tag-mismatch"]), (f"{PYTHON[2:]}t", ["tag-mismatch"])]
)
def test_a_module_for_another_python(machine, tag, codes):
    file = extension(machine.site)
    file = file.rename(file.with_name(f"_C.cpython-{tag}-{CPU}-linux-gnu.so"))
    metadata(machine.site, "ops", "1.0", [file, file.with_name("__init__.py")])
    assert answer_beside_import(machine).codes == codes


def test_a_needed_library_that_is_cut_short(machine):
    helper = library(machine / "lib/libhelper.so", HELPER)
    extension(machine.site, helper, f"-Wl,-rpath,{helper.parent}", **HELPER_CALL)
    os.truncate(helper, 5000)
    assert f"{helper} is cut short" in answer_beside_import(machine).finding("target-unreadable")


def test_one_module_does_not_lend_its_libraries_to_another(machine):
    helper = library(machine / "lib/libhelper.so", HELPER)
    lacking = library(machine.site / "ops/_D.abi3.so", HELPER_CALL["source"] + module_source("_D", "helper();"))
    extension(machine.site, helper, f"-Wl,-rpath,{helper.parent}", start="from . import _C, _D\n", more=[lacking])
    assert "_D.abi3.so" in answer_beside_import(machine).finding("symbol-missing")


@pytest.mark.parametrize("folder", ["with a blank", "with:colon"])
def test_a_folder_that_ld_preload_cannot_name(machine, folder):
    helper = library(machine / folder / "libhelper.so", HELPER)
    file = library(
        machine / folder / "ops/k.so",
        'extern "C" void helper(), absent();\nvoid f() { helper(); absent(); }',
        helper,
        "-Wl,-rpath,$ORIGIN/..",
    )
    assert "k.so has an undefined symbol: absent" in machine.json("verify", file, status=1).finding("symbol-missing")


def test_nothing_of_a_target_runs(machine):
    """Not its constructor, its resolver, its audit library or its hook. The import shows that the first two would."""
    mark = '#include <fcntl.h>\n#define MARK(name) creat("' + str(machine / "ran") + '/" name, 0600)\n'
    (machine / "ran").mkdir()
    audit = library(machine / "audit.so", mark + 'extern "C" int la_version(int v) { MARK("audit"); return v; }')
    source = mark + '__attribute__((constructor)) void start() { MARK("constructor"); }\nstatic void chosen() {}\n'
    source += 'extern "C" void* pick() { MARK("resolver"); return (void*)chosen; }\n'
    source += 'static void picked() __attribute__((ifunc("pick")));\n'
    extension(machine.site, f"-Wl,--audit,{audit}", source=source, body="picked();")
    program = machine / "program"
    run(["g++", machine.write("main.cpp", "int main() {}"), f"-Wl,--audit,{audit}", "-o", program])
    machine.write(machine.site / "ops.pth", f"import os; os.mkdir({str(machine / 'ran/hook')!r})\n")
    wheel = wheel_of(machine / "ops.whl", machine.site, machine.site / "ops", machine.site / "ops-1.0.dist-info")

    machine.accel("verify")
    assert machine.json("verify", "ops", wheel).codes == []
    assert "audit library" in machine.json("verify", program, status=1).finding("answer-unknown")
    assert os.listdir(machine / "ran") == []
    machine.accel("verify", "ops", "--import=ops")
    assert sorted(os.listdir(machine / "ran")) == ["constructor", "hook", "resolver"]


def test_a_wheel_meets_its_neighbours_and_leaves_them_whole(machine):
    helper = library(machine.site / "vendor/parts/lib/libhelper.so", HELPER)
    extension(machine / "made", helper, "-Wl,-rpath,$ORIGIN/../vendor/parts/lib", **HELPER_CALL)
    own = machine.write("made/vendor/ours/data.py")
    wheel = wheel_of(machine / "ops.whl", machine / "made", machine / "made")
    assert machine.json("verify", wheel)["answer"] == "loads"
    assert helper.exists()
    assert own.exists()


def test_a_wheel_for_another_platform_is_not_examined(machine):
    extension(machine / "made")
    wheel = wheel_of(machine / "ops-1.0-py3-none-manylinux_2_28_s390x.whl", machine / "made", machine / "made")
    answer = machine.json("verify", wheel, status=1)
    assert (answer.codes, "not put before the loader" in answer.finding("answer-unknown")) == (["tag-mismatch"], True)


def test_on_musl_it_says_what_was_not_checked(machine):
    extension(machine.site, library(machine / "gone/libhelper.so"))
    program = machine / "venv/bin/python"
    content = bytearray(program.read_bytes())
    start, count = struct.unpack_from("<Q", content, 32)[0], struct.unpack_from("<H", content, 56)[0]
    headers = [struct.unpack_from("<I4xQ", content, start + 56 * at) for at in range(count)]
    place = next(offset for kind, offset in headers if kind == 3)
    content[place : place + 16] = b"/lib/ld-musl.so\0"
    (machine / "venv/bin/real").symlink_to(shutil.which(sys.executable))
    program.unlink()
    program.write_bytes(content)
    wrapper = machine.program("wrapper", f'exec {machine / "venv/bin/real"} "$@"')
    answer = machine.json("verify", "ops", f"--python={wrapper}")
    assert (answer["answer"], "musl" in answer.finding("answer-unknown")) == ("not known", True)
