"""The store, with a stand-in for micromamba. tests/real/test_store.py has the real package managers."""

import json
import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.binaries import library
from support.installing import simulated_conda
from support.machine import CHECKOUT, HELPER
from support.toolkits import TARGET, cuda, rocm


@pytest.fixture
def store(machine):
    machine.torch("2.6.0", cuda="12.4")
    simulated_conda(machine)
    return machine / "home/.local/share/accel-toolchain"


def entries(machine):
    return [entry["name"] for entry in machine.json("install", "--list")["entries"]]


def test_nothing_is_fetched_or_made_unless_it_is_asked_for(machine, store):
    assert machine.check().codes == ["no-toolkit"]
    done = machine.accel("install", "--dry-run")
    assert entries(machine) == []
    machine.env["ACCEL_INSTALL"] = "1"
    machine.accel("report")
    assert (machine.started("micromamba"), store.parent.exists()) == ([], False)
    assert f"create -y -p {store}/cuda-12.4 --override-channels -c conda-forge cuda-version=12.4 " in done.stdout


def test_it_says_what_from_where_and_under_whose_licence_before_the_progress(machine, store):
    done = machine.accel("exec", "--install", "--", "/bin/sh", "-c", "echo $CUDA_HOME")
    assert Path(done.stdout.strip(), "include/cuda_runtime.h").resolve().is_relative_to(store / "cuda-12.4")
    places = [done.stderr.index(text) for text in ("cuda-nvcc-impl", "conda-forge", "NVIDIA's licence", "Linking")]
    assert places == sorted(places)
    verdict = machine.check("--install")
    assert (verdict["toolkit"]["found_by"], verdict.codes, len(machine.started("micromamba"))) == ("store", [], 1)


def test_the_exact_toolkit_in_the_store_beats_a_hint_of_another_minor(machine, store):
    machine.env["CUDA_HOME"] = str(cuda(machine, "usr/local/cuda", "12.9.86"))
    assert machine.json("install")["installed"] == ["cuda-12.4"]
    assert machine.check().codes == ["hint-ignored"]


def test_a_compiler_and_libraries_get_entries_of_their_own(machine, store):
    machine.compiler("usr/bin/g++", gcc="14.2.0")
    machine.env["CUDA_HOME"] = str(cuda(machine, "usr/local/cuda", "12.9.86"))
    answer = machine.json("env", "--install", "--need=nvml")
    assert entries(machine) == ["cuda-12.4", "cuda-12.4-nvml", "gcc-13"]
    assert (answer.root, answer["environment"]["CXX"]) == (store / "cuda-12.4", f"{store}/gcc-13/bin/g++")
    assert "LD_RUN_PATH" not in answer["environment"]


@pytest.mark.parametrize(
    "typed", ["12.4", "CUDA 12.4", "cuda==12.4.1", "cu124", "'cuda12.4'", "cuda@12.4", "+cu124", "cuda124"]
)
def test_without_torch_the_user_names_the_version(machine, store, typed):
    machine.env["ACCEL_TORCH"] = "none"
    assert "name it" in machine.accel("install").stderr
    machine.accel("install", *typed.split())
    assert machine.value("variant") == "+cu124"
    machine.env.update(ACCEL_INSTALL=typed, CUDA_HOME=str(cuda(machine, "usr/local/cuda", "13.0.88")))
    assert (machine.value("variant"), len(machine.started("micromamba"))) == ("+cu124", 1)


@pytest.mark.parametrize(
    ("name", "status", "said"),
    [
        ("11.8", 1, "--toolkitpath"),
        ("rocm-6.4", 1, "HIP SDK"),
        ("ascend-8.5", 1, "Huawei"),
        ("musa-4.3", 1, "Moore Threads"),
        ("cuda-12.4-cublaz", 1, "These can: cublas"),
        ("12", 2, "write as in cuda-12.9"),
        ("cuda-12.4-../../x", 2, "names nothing"),
    ],
)
def test_what_cannot_be_installed_is_refused_before_anything_is_fetched(machine, store, name, status, said):
    assert said in machine.accel("install", "cuda-12.4", name, status=status).stderr
    assert not store.exists()


def test_listing_and_removing(machine, store):
    machine.accel("install", "cuda-12.4", "g++-13")
    machine.write(store / "gcc-13/big", "x" * 3_000_000)
    assert "gcc-13     4 MB" in machine.value("install", "--list")
    assert "it has" in machine.accel("install", "--remove", "12.4", "../bin", status=1).stderr
    machine.accel("install", "--remove", "12.4")
    assert entries(machine) == ["gcc-13"]
    machine.accel("install", "--remove=all")
    assert sorted(os.listdir(store)) == ["accel-store.json", "lock"]


def test_an_entry_that_was_damaged_is_fetched_again(machine, store):
    machine.accel("install")
    (store / "cuda-12.4/bin/nvcc.profile").unlink()
    assert machine.check().codes == ["no-toolkit"]
    assert machine.value("variant", "--install") == "+cu124"


def test_success_without_a_toolkit_is_a_failure(machine, store):
    machine.program("usr/bin/micromamba", "exit 0")
    assert "what came is unfit: it has no nvcc" in machine.accel("install", status=1).stderr
    assert entries(machine) == []


def test_a_failure_on_the_way_stops_only_a_build_that_could_not_work(machine, store):
    machine.program("usr/bin/micromamba", "echo 'Could not resolve hostname' >&2; exit 1")
    assert machine.accel("variant", "--install", status=1).stdout == ""
    cuda(machine, "usr/local/cuda", "12.9.86")
    done = machine.accel("variant", "--install")
    assert (done.stdout, "[install-failed]" in done.stderr, "cannot be reached" in done.stderr) == (
        "+cu124\n",
        True,
        True,
    )


def test_installs_at_once_fetch_it_once(machine, store):
    simulated_conda(machine, before="/bin/sleep 0.5")
    with ThreadPoolExecutor(6) as pool:
        variants = set(pool.map(lambda _: machine.value("variant", "--install"), range(6)))
    assert (variants, len(machine.started("micromamba"))) == ({"+cu124"}, 1)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_kill_leaves_nothing_that_counts(machine, store, number):
    """After SIGKILL the package manager writes on, and the next install must wait for it."""
    late = f"if [ ! -e {machine / 'began'} ]; then : > {machine / 'began'}; /bin/sleep 1; : > $4/late; fi"
    simulated_conda(machine, after=late)
    with subprocess.Popen([HELPER, "install"], env=machine.env, stderr=subprocess.DEVNULL) as first:
        while not (machine / "began").exists() and first.poll() is None:
            time.sleep(0.01)
        first.send_signal(number)
    machine.write("home/.conda/environments.txt", f"{store}/cuda-12.4\n")
    assert ((store / "cuda-12.4/bin/nvcc").exists(), machine.check().codes) == (True, ["no-toolkit"])
    assert str(store / "cuda-12.4") in [left["path"] for left in machine.json("install", "--list")["unfinished"]]
    machine.accel("install")
    time.sleep(1)
    assert not (store / "cuda-12.4/late").exists()


@pytest.mark.parametrize("folder", ["..", ".", "cuda-12.4"])
def test_a_store_that_others_can_write_is_not_trusted(machine, store, folder):
    machine.accel("install", umask=0)
    assert machine.check().codes == []
    (store / folder).chmod(0o777)
    started = len(machine.started("nvcc"))
    assert machine.check("--install").codes == ["no-toolkit", "store-unusable"]
    assert "another user can write" in machine.accel("install", "12.4", status=1).stderr
    assert len(machine.started("nvcc")) == started


def test_a_folder_with_other_files_never_becomes_a_store(machine, store):
    own = cuda(machine, "mine/cuda-12.4", "12.4.131")
    assert "holds other files" in machine.accel("install", "12.4", "--store=mine", status=1).stderr
    machine.accel("install", "--remove=all", "--store=mine")
    assert (os.listdir(machine / "mine"), (own / "bin/nvcc").exists()) == (["cuda-12.4"], True)


def test_a_store_of_format_1_opens_and_a_later_one_is_left_alone(machine, store):
    shutil.copytree(CHECKOUT / "tests/machines/saved/store-format-1", store)
    for folder in (store, store / "cuda-12.4"):
        folder.chmod(0o755)
    cuda(machine, store / "cuda-12.4", "12.4.131", layout="conda")
    assert (machine.check().root, entries(machine)) == (store / "cuda-12.4", ["cuda-12.4"])
    machine.write(store / "accel-store.json", json.dumps({"format": 2}))
    assert "format 2, which is newer" in machine.check().finding("store-unusable")
    machine.accel("install", "--remove=all", status=1)
    assert (store / "cuda-12.4").exists()


def test_a_mirrors_password_is_used_and_never_shown(machine, store):
    machine.env["ACCEL_CONDA_CHANNEL"] = "https://me:hunter2@mirror.invalid/conda-forge"
    text = machine.accel("install", "--dry-run").text + machine.accel("install").text
    text += machine.value("install", "--list")
    assert ("hunter2" in text, "hunter2" in machine.started("micromamba")[0]) == (False, True)


def test_a_toolkit_plus_a_library_is_both(machine, store):
    assert machine.json("install", "cuda-12.4+nvml")["installed"] == ["cuda-12.4", "cuda-12.4-nvml"]


def test_the_users_folders_in_a_store_stay_whatever_their_names(machine, store):
    machine.accel("install", "12.4")
    mine = [machine.write(store / name / "file") for name in ("cuda-11.8", "python-3.12", "gcc", "gcc-13")]
    mine.append(shutil.copytree(store / "cuda-12.4", store / "my-copy"))
    assert "gcc-13 is in the way" in machine.accel("install", "gcc-13", status=1).stderr
    machine.accel("install", "cuda-12.4-nvml")
    machine.accel("install", "--remove=all")
    assert (entries(machine), [path for path in mine if not path.exists()]) == (["my-copy"], [])


def test_a_slow_entry_is_not_damaged(machine, store):
    machine.accel("install")
    machine.program(store / "cuda-12.4/bin/nvcc", "exec /bin/sleep 20")
    assert "ACCEL_TIMEOUT" in machine.accel("install", "12.4", "--timeout=1", status=1).stderr
    assert (entries(machine), len(machine.started("micromamba"))) == (["cuda-12.4"], 1)


@pytest.mark.parametrize("ending", ["exit 1", "rm $4/bin/nvcc", "kill -9 $PPID"])
def test_a_damaged_entry_stays_until_its_replacement_has_passed(machine, store, ending):
    machine.accel("install")
    machine.use_real("rm")
    (store / "cuda-12.4/bin/nvcc.profile").rename(store / "cuda-12.4/old")
    simulated_conda(machine, after=ending)
    assert machine.accel("install", "12.4", status=None).returncode != 0
    simulated_conda(machine)
    machine.accel("install", "gcc-13")
    assert (entries(machine), (store / "cuda-12.4/old").exists()) == (["cuda-12.4", "gcc-13"], True)
    assert not (store / ".scratch").exists()


def test_an_entry_stays_while_a_build_uses_it(machine, store):
    machine.accel("install", "12.4", "gcc-13")
    removal = [HELPER, "install", "--remove"]
    assert "in use" in machine.accel("exec", "--", *removal, "all", status=1).stderr
    with subprocess.Popen([shutil.copy("/bin/cat", store / "gcc-13/bin")], stdin=subprocess.PIPE):
        assert "in use" in machine.run(*removal, "gcc-13", status=1).stderr
    assert entries(machine) == ["cuda-12.4", "gcc-13"]
    machine.run(*removal, "all")
    assert entries(machine) == []


def test_a_store_that_a_group_can_write_can_be_emptied(machine, store):
    machine.accel("install")
    for folder in (store, store / "cuda-12.4"):
        folder.chmod(0o775)
    assert entries(machine) == ["cuda-12.4"]
    machine.accel("install", "--remove=all")
    assert not (store / "cuda-12.4").exists()


@pytest.mark.parametrize("other", ["CUDA_HOME", "CUDACXX", "ACCEL_TOOLKIT", None])
@pytest.mark.parametrize("torch", ["none", ""])
def test_a_named_version_is_built_with_or_it_stops(machine, store, other, torch):
    machine.env.update(ACCEL_INSTALL="12.4", ACCEL_TORCH=torch)
    if other:
        machine.env[other] = str(cuda(machine, "elsewhere", "12.1.105"))
    machine.program("usr/bin/micromamba", "exit 1")
    assert machine.accel("variant", status=1).stdout == ""
    simulated_conda(machine)
    machine.accel("variant", status=None)
    verdict = machine.check()
    if other in ("CUDACXX", "ACCEL_TOOLKIT"):
        assert f"unset {other}" in verdict.finding("toolkit-version-mismatch")
        del machine.env[other]
    assert machine.check().root == store / "cuda-12.4"


@pytest.mark.parametrize("torch", [None, "12.6"])
@pytest.mark.parametrize("place", ["usr/local/cuda", "home/.local/share/accel-toolchain/cuda-12.1"])
def test_an_install_for_another_project_changes_nothing_here(machine, torch, place):
    if torch:
        machine.torch("2.7.0", cuda=torch)
    simulated_conda(machine)
    cuda(machine, "channel/cuda-12.1", "12.1.105", layout="conda")
    machine.accel("install", "12.1")
    if place == "usr/local/cuda":
        cuda(machine, place, "12.9.86")
    machine.accel("install", "12.4")
    assert machine.check().root == machine / place


def test_a_toolkit_in_the_store_does_not_change_the_backend(machine):
    rocm(machine, "opt/rocm", "6.2.41133", "6.2.0")
    simulated_conda(machine)
    machine.accel("install", "12.4")
    assert (machine.check()["variant"], machine.check().codes) == ("+rocm6.2", [])


def test_only_a_binary_that_uses_the_store_has_it_in_its_run_path(machine, store):
    machine.use_real("gcc", "as", "ld")
    machine.accel("install", "cuda-12.4")
    entry = store / "cuda-12.4-curand"
    machine.write(entry / "accel-entry.json", "{}")
    machine.write(entry / TARGET / "include/curand.h")
    library(entry / TARGET / "lib/libcurand.so.99", 'extern "C" void r() {}')
    sources = {"plain": "", "links": "void r(void); void f(void) { r(); }", "opens": 'char* n = "libcurand.so.99";'}
    for name, source in sources.items():
        machine.write(f"{name}.c", source)
        script = f"gcc -shared -fPIC $LDFLAGS {name}.c {'-lcurand' * (name == 'links')} -o {name}.so"
        machine.accel("exec", "--need=curand", "--", "/bin/sh", "-c", script)
    assert [name for name in sources if bytes(store) in (machine / f"{name}.so").read_bytes()] == ["links", "opens"]
