"""What the helper says will run here does run, and what it refuses does not."""

import shutil
import sys

import pytest
from support.lab import PORTABLE, ask
from support.machine import CHECKOUT, run
from support.projects import Project

# Whichever GPU this is, some of these run on it and some do not.
ARCHITECTURES = ["7.5", "7.5+PTX", "8.0", "8.9", "9.0", "9.0a", "compute_90", "compute_90a", "10.0+PTX", "12.0"]


def build(example, folder, env):
    project = Project(example, folder, env)
    project.configure()
    project.build()
    return project


def python(script, env):
    return run([sys.executable, "-c", script], env=env).stdout.strip()


def test_the_default_is_machine_code_for_the_visible_device(env, gpu, tmp_path):
    env["CUDA_VISIBLE_DEVICES"] = gpu["uuid"]
    assert ask(env, "check")["architectures"] == [gpu["architecture"].replace(".", "") + "-real"]
    project = build(PORTABLE, tmp_path, env)
    assert "12 24 36" in project.test("-V")
    env["CUDA_VISIBLE_DEVICES"] = ""
    assert "Skipped" in project.test()
    env["ACCEL_REQUIRE"] = "cuda"
    assert "Failed" in project.test(status=8)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_check_and_verify_foresee_whether_a_kernel_runs(env, gpu, tmp_path, architecture):
    env.update(CUDA_VISIBLE_DEVICES=gpu["uuid"], ACCEL_ARCH=architecture)
    build(PORTABLE, tmp_path, env)
    runs = run([tmp_path / "saxpy"], env=env, status=None).returncode == 0
    expected = [] if runs else ["no-code-for-device"]
    assert ask(env, "check", "--runtime").codes == expected
    assert ask(env, "verify", tmp_path / "saxpy").codes == expected


def test_ctest_gives_each_test_its_device(env, gpu, tmp_path):
    env["CUDA_VISIBLE_DEVICES"] = gpu["uuid"]
    output = build(CHECKOUT / "examples/gpu-tests", tmp_path, env).test("-V", "-j4")
    assert output.count(f"CUDA_VISIBLE_DEVICES={gpu['uuid']}\n") == 3
    assert output.count("(Skipped)") == 2


def test_a_torch_operator_runs(env, tmp_path):
    build(CHECKOUT / "examples/torch-extension", tmp_path, env)
    library = tmp_path / "libmyops.so"
    assert ask(env, "verify", library).codes == []
    script = f"import torch; torch.ops.load_library('{library}')\n"
    script += "print(torch.ops.myops.twice(torch.arange(3.0, device='cuda')).tolist())"
    assert python(script, env) == "[0.0, 2.0, 4.0]"


def test_a_wheels_kernel_runs_on_torchs_memory(env, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation", "--no-deps"]
    env["PYTHONPATH"] = str(tmp_path / "site")
    run([*pip, f"--target={tmp_path}/site", CHECKOUT], env=env)
    run([*pip, f"--target={tmp_path}/site", shutil.copytree(CHECKOUT / "examples/wheel", tmp_path / "source")], env=env)
    assert ask(env, "verify", "saxpy", "--import=saxpy").codes == []
    script = """
import ctypes, torch, saxpy
x, y = torch.ones(2, device="cuda"), torch.ones(2, device="cuda")
saxpy.library.saxpy_launch(2, ctypes.c_float(3), ctypes.c_void_p(x.data_ptr()), ctypes.c_void_p(y.data_ptr()))
print(y.tolist())
"""
    assert python(script, env) == "[4.0, 4.0]"
