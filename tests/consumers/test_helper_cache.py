"""Compiling the helper from a bare checkout, once."""

import json
import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.hardware import nvidia
from support.installing import simulated_conda
from support.machine import CHECKOUT, HELPER, run
from support.projects import Project, copy_checkout
from support.toolkits import cuda

SCRIPT = CHECKOUT / "cmake/AccelCheck.cmake"


@pytest.fixture(autouse=True)
def _bare(machine, project):
    del machine.env["ACCEL_HELPER"]
    machine.env.update(XDG_CACHE_HOME=str(machine / "cache"), TMPDIR=str(machine.write("tmp/.keep").parent))


def quick_compiler(machine, before=""):
    """Links the ready helper, so that the cache's logic is tested without the wait."""
    script = f"{before}\ncase $* in *'-o helper.exe'*) {shutil.which('cp')} '{HELPER}' helper.exe;; esac"
    machine.env["CXX_FOR_BUILD"] = str(machine.program("quick++", script))


def links(machine):
    return sum("-o helper" in arguments for arguments in machine.started("quick++"))


def check(machine, script=SCRIPT):
    assert "+cpu" in machine.run("cmake", "-P", script).stdout


def test_eight_configures_at_once_compile_it_once(machine):
    machine.env["CXXFLAGS"] = "--no-such-flag"
    projects = [Project(machine / "source", machine / f"build{n}", machine.env) for n in range(8)]
    projects[0].write("find_package(AccelToolchain REQUIRED)")
    with ThreadPoolExecutor(8) as pool:
        texts = list(pool.map(Project.configure, projects))
    assert sum("compiling its helper" in text for text in texts) == 1
    assert all("+cpu" in text for text in texts)

    helper = next((machine / "cache").rglob("accel-toolchain/*/accel-toolchain"))
    assert "has only what CMake calls" in machine.run(helper, "report", status=4).stderr

    # What tests need is added to the objects that are there.
    objects = {file: file.stat().st_mtime_ns for file in helper.parent.glob("*.o")}
    body = "find_package(AccelToolchain REQUIRED)\nenable_testing()\naccel_add_test(NAME t COMMAND sh REQUIRES gpu)"
    assert "compiling its helper" in projects[0].write(body).configure()
    assert "Skipped" in projects[0].test()
    assert (len(objects), objects) == (2, {file: file.stat().st_mtime_ns for file in objects})


def test_a_bare_checkout_installs_when_its_fix_is_followed(machine, project):
    machine.torch("2.6.0", cuda="12.4")
    simulated_conda(machine)
    assert "export ACCEL_INSTALL=1" in machine.run("cmake", "-P", SCRIPT, status=1).stdout
    done = machine.run("cmake", "-DACCEL_INSTALL=1", "-DACCEL_JSON=1", "-P", SCRIPT)
    assert (json.loads(done.stdout)["variant"], "NVIDIA's licence" in done.stderr) == ("+cu124", True)
    text = project.write("find_package(AccelToolchain REQUIRED nvml)").configure("-DACCEL_INSTALL=ON")
    assert ("Installed nvml for CUDA 12.4" in text, "compiling its helper" in text) == (True, False)


def test_the_core_edition_asks_for_the_full_one_and_both_answer_alike(machine, project):
    cuda(machine, "usr/local/cuda", "12.4.131")
    project.write("find_package(AccelToolchain REQUIRED)")
    assert project.configure("-DACCEL_TRACE=1").count("compiling its helper") == 1
    [core] = (machine / "cache").glob("*/*/accel-toolchain")
    assert machine.run(core, "check").stdout == machine.accel("check").stdout

    clang = machine.program("usr/bin/clang++", "exit 1")
    rare = [{"CUDACXX": str(clang)}, {"PYTHONPATH": "/tmp/pip-build-env-x/site"}, {"_ACCEL_FOR": "a:b:c:env"}]
    for variables in [*rare, {"ACCEL_TOOLKIT": "12.4"}, {"ACCEL_INSTALL": "12.4"}, {"ACCEL_SAVE": "saved.json"}]:
        run([core, "check"], env={**machine.env, **variables}, cwd=machine.root, status=4)
    nvidia(machine, ["8.6"])
    text = project.configure()
    assert (text.count("compiling its helper"), "86-real" in text) == (1, True)


def test_it_is_keyed_on_sources_and_compiler(machine):
    quick_compiler(machine)
    checkout = copy_checkout(machine / "check [out]")
    script = checkout / "cmake/AccelCheck.cmake"
    for change, expected in [
        (lambda: None, 1),
        (lambda: None, 1),
        (lambda: machine.write(checkout / "tools/accel-toolchain/base/limits.h", "// changed"), 2),
        (lambda: os.utime(machine / "quick++", (5, 5)), 3),
    ]:
        change()
        check(machine, script)
        assert links(machine) == expected


@pytest.mark.parametrize(
    "damage", [lambda file: file.write_bytes(file.read_bytes()[:-9]), lambda file: file.chmod(0o600)]
)
def test_a_corrupt_helper_is_compiled_again(machine, damage):
    quick_compiler(machine)
    check(machine)
    damage(next((machine / "cache").glob("*/*/accel-toolchain")))
    check(machine)
    assert links(machine) == 2


def test_a_compile_that_was_killed(machine):
    quick_compiler(machine, f"if [ ! -e {machine / 'go'} ]; then : > half.o; /bin/sleep 100; fi")
    with subprocess.Popen(["cmake", "-P", SCRIPT], env=machine.env, start_new_session=True) as first:
        while not list((machine / "cache").glob("*/*/work/half.o")) and first.poll() is None:
            time.sleep(0.02)
        os.killpg(first.pid, signal.SIGKILL)
    machine.write("go")
    check(machine)
    assert not list((machine / "cache").glob("*/*/work"))


@pytest.mark.parametrize("exposed", ["", "accel-toolchain", "accel-toolchain/*"])
def test_a_cache_that_others_can_write_is_not_trusted(machine, exposed):
    quick_compiler(machine)
    check(machine)
    next((machine / "cache").glob(exposed) if exposed else iter([machine / "cache"])).chmod(0o777)
    check(machine)
    assert links(machine) == 2
    assert os.listdir(machine / "tmp") == [".keep"]


def test_without_a_writable_home_it_goes_into_the_build_folder(machine, project):
    quick_compiler(machine)
    machine.env.update(XDG_CACHE_HOME="", HOME=str(machine.write("a-file")))
    project.write("find_package(AccelToolchain REQUIRED)").configure()
    project.configure()
    assert (links(machine), len(list(project.build_dir.glob("accel-toolchain/helper-*/accel-toolchain")))) == (1, 1)


@pytest.mark.skipif(os.geteuid() != 0, reason="mounting needs root")
@pytest.mark.parametrize(
    ("options", "then"), [("noexec", ":"), ("nr_inodes=3", ":"), ("rw", "mount -o remount,ro cache")]
)
def test_a_cache_on_a_disk_that_cannot_hold_a_helper(machine, project, options, then):
    quick_compiler(machine)
    check(machine)
    key = next((machine / "cache").glob("*/*")).name
    machine.use_real("unshare", "mount", "mkdir")
    project.write("find_package(AccelToolchain REQUIRED)")
    configure = f"cmake -GNinja -S '{project.source}' -B '{project.build_dir}' '{project.arguments[0]}'"
    mount = f"mount -t tmpfs -o {options} none cache; mkdir -p cache/accel-toolchain/{key}; {then}"
    machine.run("unshare", "-m", "sh", "-ec", f"{mount}; {configure}; {configure}")
    assert links(machine) == 2


def test_a_full_cache_falls_back_and_a_full_disk_is_explained(machine):
    full = "echo 'fatal error: No space left on device' >&2; exit 1"
    quick_compiler(machine, f"case $(pwd -P) in */cache/*) {full};; esac")
    check(machine)
    quick_compiler(machine, full)
    for name in ("c++", "g++"):
        (machine / "usr/bin" / name).unlink()
    assert "No space left on device" in machine.run("cmake", "-P", SCRIPT, status=1).stderr


def test_a_compiler_on_a_relative_path_entry_is_not_run(machine):
    for name in ("c++", "g++"):
        (machine / "usr/bin" / name).unlink()
    machine.program("c++", "exit 1")
    machine.env["PATH"] = f".::{machine.env['PATH']}"
    assert "no c++, g++ or clang++ is on PATH" in machine.run("cmake", "-P", SCRIPT, status=1).stderr
    assert machine.started("c++") == []
