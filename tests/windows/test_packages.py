"""install, verify, the build record and the Python package, with the real python.exe."""

import shutil
import zipfile

from support.installing import network_settings
from support.machine import CHECKOUT
from support.windows_toolkits import cuda, linking_toolset, studio
from support.wine import WINDOWS_HELPER, copy_tree, forward


def test_install_fetches_the_toolkit_with_the_real_pip(plain_machine):
    machine = plain_machine
    machine.python()
    machine.torch("2.12.0+cu130", cuda="13.0")
    studio(machine, "14.44")
    machine.env.update(network_settings())
    assert "accel-toolchain" in machine.check().finding("no-toolkit")
    machine.accel("install")
    verdict = machine.check()
    assert verdict["variant"] == "+cu130"
    assert verdict["toolkit"]["root"].startswith(forward(machine / "data/accel-toolchain/cuda-13.0"))
    assert "release 13.0" in machine.value("exec", "--", "nvcc", "--version")
    machine.accel("install", "--remove", "cuda-13.0")
    assert machine.check().codes == ["no-toolkit"]


def test_the_store_and_the_cache_are_in_the_users_profile(machine):
    del machine.env["XDG_DATA_HOME"]
    assert machine.json("install", "--list")["store"].endswith("/AppData/Local/accel-toolchain/store")


def recorded_module(machine, version):
    """A DLL from the real lld-link, which drops whatever nothing refers to."""
    cl = linking_toolset(machine, "14.44")
    machine.accel("generate", "--out=generated")
    record = ["--prefix=MYOPS", "--header=version.h", "--c-file=record.c", f"--package-version={version}"]
    machine.accel("record", "--from=generated", *record)
    machine.accel("exec", "--", cl, "/O2", "/Gw", "/LD", "record.c", "/Feops.pyd", "/link", "/OPT:REF")
    return machine / "ops.pyd"


def test_verify_reads_the_record_the_label_and_the_pin(machine):
    machine.python()
    machine.torch("2.7.1+cu129", cuda="12.9")
    cuda(machine, "12.9")
    module = recorded_module(machine, "1.0")
    wheel = machine / "dashes-in-a-folder-are-no-tags/myops-1.0+cu129-cp312-cp312-win_amd64.whl"
    wheel.parent.mkdir()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.write(module, "myops/ops.pyd")
        archive.writestr(
            "myops-1.0+cu129.dist-info/METADATA", "Name: myops\r\nVersion: 1.0+cu129\r\nRequires-Dist: torch==2.7.*\r\n"
        )
    verdict = machine.json("verify", wheel)
    assert (verdict["status"], verdict["record"]["variant"]) == ("ok", "+cu129")
    assert "symbols" in machine.value("verify", wheel)

    foreign = shutil.copy(wheel, machine / wheel.name.replace("win_amd64", "manylinux_2_28_x86_64"))
    assert "tag-mismatch" in machine.json("verify", foreign, status=1).codes
    shutil.rmtree(machine.site / "torch-2.7.1+cu129.dist-info")
    machine.torch("2.9.0+cu130", cuda="13.0")
    assert {"torch-version-mismatch", "toolkit-major-mismatch"} <= set(machine.json("verify", wheel, status=1).codes)


def test_verify_holds_real_packages_against_the_real_torch(plain_machine):
    machine = plain_machine
    machine.python()
    machine.wheels("torch")
    assert machine.json("verify")["status"] == "ok"
    assert machine.json("verify", "markupsafe", "--import=markupsafe", "--torch=none")["status"] == "ok"
    machine.wheels("torchvision")
    verdict = machine.json("verify", status=None)
    assert "torchvision" in verdict.finding("torch-version-mismatch")


def test_the_python_package_lets_python_find_the_runtimes_dll(plain_machine):
    machine = plain_machine
    python = machine.python()
    machine.wheels("cuda130")
    machine.torch("2.12.0+cu130", cuda="13.0")
    studio(machine, "14.44")
    package = shutil.copytree(CHECKOUT / "tools/python/accel_toolchain", machine.site / "accel_toolchain")
    copy_tree(WINDOWS_HELPER.parent, package / "bin")
    # The helper is then the only way to this Python.
    machine.path.pop(0)
    script = """import ctypes, os, accel_toolchain
try:
    ctypes.CDLL("cudart64_13.dll")
except FileNotFoundError as error:
    print(str(error)[:21])
verdict = accel_toolchain.activate()
ctypes.CDLL("cudart64_13.dll")
print(verdict.variant, os.environ["DISTUTILS_USE_SDK"])
from accel_toolchain.setuptools import prepare
build = prepare("myops", "1.2.0", need=[])
print(build.version, all(map(os.path.exists, [*build.sources, *build.include_dirs])))
"""
    assert machine.run(python, "-c", script).stdout.splitlines() == [
        "Could not find module",
        "+cu130 1",
        "1.2.0+cu130 True",
    ]
