"""verify on packages from PyPI, held against the real loader and against cuobjdump."""

import json
import os
import re
import sys

import pytest
from support.installing import WITHOUT_USR_LOCAL, network_settings
from support.lab import CACHE, ask, installed
from support.machine import CHECKOUT, HELPER, run

# Each with a library that it cannot do without. {} is torch's CUDA, as bitsandbytes picks its own.
PACKAGES = {
    "torchvision==0.20.1": "torchvision/_C.so",
    "torchvision==0.23.0": "torchvision/_C.so",
    "torchvision==0.29.2": "torchvision/_C_stable.so",
    "torchaudio==2.5.1": "torchaudio/lib/libtorchaudio.so",
    "torchaudio==2.8.0": "torchaudio/lib/libtorchaudio.so",
    "torchaudio==2.11.1": "torchaudio/lib/libtorchaudio.so",
    "xformers==0.0.28.post3": "xformers/_C.so",
    "torchao==0.7.0": "torchao/_C.cpython*.so",
    "torchao==0.13.0": "torchao/_C.abi3.so",
    "torchtext==0.18.0": "torchtext/lib/libtorchtext.so",
    "bitsandbytes==0.50.2": "bitsandbytes/libbitsandbytes_cuda{}.so",
}
# One process for each library, so that none helps another.
LOAD = """import ctypes, os, sys, torch
for file in sys.argv[1:]:
    if os.fork() == 0:
        try:
            ctypes.CDLL(file)
        except OSError:
            os._exit(1)
        os._exit(0)
    print(int(os.wait()[1] != 0))"""


def verify(env, *arguments):
    return json.loads(run([*WITHOUT_USR_LOCAL, HELPER, "verify", "--json", *arguments], env=env, status=None).stdout)


def site(package):
    return installed(package, "packages")


def code_in(answer):
    return next(row["built_with"] for row in answer["rows"] if row["item"] == "devices").split(",")


@pytest.mark.parametrize(("torch", "cuda"), [("torch-cuda12", "124"), ("torch-newest", "132")])
def test_the_answer_is_the_loaders(env, torch, cuda):
    env["VIRTUAL_ENV"] = str(installed(torch))
    files = [next(site(package).glob(library.format(cuda))) for package, library in PACKAGES.items()]
    failures = run([*WITHOUT_USR_LOCAL, installed(torch, "bin/python"), "-c", LOAD, *files], env=env).stdout.split()
    assert {"0", "1"} == set(failures)
    for package, fails in zip(PACKAGES, failures):
        answer = verify({**env, "PYTHONPATH": str(site(package))}, package.partition("==")[0])
        assert (answer["status"] == "error") == (fails == "1"), (package, answer)


@pytest.mark.parametrize("package", sorted(PACKAGES.keys() - {"torchtext==0.18.0"}))
def test_the_architectures_are_cuobjdumps(env, package):
    file = next(site(package).glob(PACKAGES[package].format("132")))
    # CUDA 13's cuobjdump calls the sm_90a code that CUDA 12.1 made for xformers an invalid ELF.
    cuobjdump = installed("cuobjdump12" if package.startswith("xformers") else "cuobjdump", "bin/cuobjdump")
    listing = run([cuobjdump, "--list-elf", "--list-ptx", file]).stdout
    theirs = set(re.findall(r"sm_(\d+)[af]?\.(cubin|ptx)", listing))
    ours = set()
    for name in code_in(verify({**env, "ACCEL_TORCH": "none"}, file)):
        kinds = {"real": ["cubin"], "virtual": ["ptx"], "": ["cubin", "ptx"]}[name.partition("-")[2]]
        ours |= {(re.match(r"\d+", name)[0], kind) for kind in kinds}
    assert ours == theirs


def test_the_forms_that_nvcc_makes(env, tmp_path):
    (tmp_path / "k.cu").write_text("__global__ void k(float* x) { *x += 1; }\n")
    flags = [
        f"-gencode=arch=compute_{name},code={kind}_{name}"
        for name, kind in (("90a", "sm"), ("100f", "sm"), ("80", "compute"))
    ]
    run(
        ["nvcc", "-shared", "-Xcompiler=-fPIC", "--compress-mode=size", *flags, "k.cu", "-o", "k.so"],
        cwd=tmp_path,
        env=env,
    )
    assert code_in(verify(env, tmp_path / "k.so")) == ["80-virtual", "90a-real", "100f-real"]


def test_rocm_code_as_clang_bundles_it(env, tmp_path):
    (tmp_path / "k.hip").write_text("#include <hip/hip_runtime.h>\n__global__ void k(float* x) { *x += 1; }\n")
    targets = ["--offload-arch=gfx90a:xnack-", "--offload-arch=gfx1030"]
    run(
        ["hipcc", "-shared", "-fPIC", *targets, "k.hip", "-o", "k.so"], cwd=tmp_path, env={**env, "HIP_PLATFORM": "amd"}
    )
    assert code_in(verify(env, tmp_path / "k.so")) == ["gfx90a:xnack-", "gfx1030"]
    compressed = site("bitsandbytes==0.50.2") / "bitsandbytes/libbitsandbytes_rocm72.so"
    assert b"CCOB" in compressed.read_bytes()
    assert {"gfx90a", "gfx942", "gfx1100"} <= set(code_in(verify(env, compressed)))


@pytest.mark.parametrize("torch", ["torch-cuda", "torch-cpu", "torch-pip", "torch-cuda12", "torch-newest"])
def test_a_sound_environment_has_no_finding(env, torch):
    answer = verify({**env, "VIRTUAL_ENV": str(CACHE / torch)})
    assert (answer["findings"], answer["targets"][0]["target"]) == ([], "torch")


def test_an_older_toolkit_in_the_library_path(env):
    folder = site("nvidia-nvjitlink-cu12==12.1.105") / "nvidia/nvjitlink/lib"
    env.update(VIRTUAL_ENV=str(installed("torch-cuda12")), LD_LIBRARY_PATH=str(folder))
    assert "nvJitLink" in run([installed("torch-cuda12", "bin/python"), "-c", "import torch"], env=env, status=1).stderr
    [finding] = verify(env)["findings"]
    assert (finding["code"], finding["fix"].split()[-2:]) == ("library-shadowed", ["unset", "LD_LIBRARY_PATH"])


def test_a_package_that_imports_without_its_kernels(env):
    env.update(VIRTUAL_ENV=str(installed("torch-newest")), PYTHONPATH=str(site("xformers==0.0.28.post3")))
    run([installed("torch-newest", "bin/python"), "-c", "import xformers"], env=env)
    findings = verify(env, "xformers", "--import=xformers")["findings"]
    assert "imports, but its native code did not load" in findings[-1]["message"]


@pytest.mark.parametrize(("torch", "version"), [("torch-cuda12", "0.20.1"), ("torch-pip", "0.26.0")])
def test_pick_finds_the_torchvision_for_a_torch_on_pypi(torch, version):
    env = {**network_settings(), "PATH": os.path.dirname(sys.executable), "PYTHONPATH": str(CHECKOUT / "tools/python")}
    answer = ask(env, "pick", "torchvision", "--from=https://pypi.org/simple", "--python", installed(torch))
    assert answer["wheel"].startswith(f"torchvision-{version}-")
