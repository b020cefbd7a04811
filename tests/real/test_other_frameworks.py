"""JAX, CuPy and ONNX Runtime, as PyPI has them."""

import pytest
from support.lab import ask, installed
from support.machine import CHECKOUT, run
from support.projects import Project
from support.remote_wheels import open_wheel, wheels_of

EXAMPLE = CHECKOUT / "examples/jax-handler"


@pytest.mark.parametrize(
    ("package", "version"), [("jax-cuda12-plugin", "0.9.1"), ("cupy-cuda12x", "13.6.0"), ("onnxruntime-gpu", "1.22.0")]
)
def test_the_toolkit_on_path_loses_to_its_cuda(env, tmp_path, package, version):
    # Its libraries are hundreds of megabytes, and are not read.
    wheel = open_wheel(next(url for own, _, url in wheels_of(package) if own == version and "linux" in url))
    wheel.extractall(tmp_path / "site", [name for name in wheel.namelist() if name.endswith(("/METADATA", "info.py"))])
    env.update(PYTHONPATH=str(tmp_path / "site"), ACCEL_PYTHON=str(installed("uv", "bin/python")))
    assert "toolkit-major-mismatch" in ask(env, "check").codes
    verdict = ask(env, "check", "--search-path", installed("cuda129"))
    assert (verdict.root, verdict["variant"][:5]) == (installed("cuda129"), "+cu12")


@pytest.mark.parametrize("builder", ["jax-older", "jax-newest"])
def test_a_handler_runs_under_each_jax_for_which_verify_says_so(env, tmp_path, builder):
    project = Project(EXAMPLE, tmp_path / "build", env)
    project.configure(f"-DACCEL_PYTHON={installed(builder, 'bin/python')}")
    project.build()
    handler = project.build_dir / "libscale.so"
    runs = {}
    for jax in ("jax-older", "jax-newest"):
        python = installed(jax, "bin/python")
        runs[jax] = run([python, EXAMPLE / "run.py", handler], env=env, status=None).stdout == "[0.0, 2.0, 4.0]\n"
        assert ask(env, "verify", handler, "--python", python).codes == ([] if runs[jax] else ["ffi-too-new"])
    assert runs == {"jax-older": builder == "jax-older", "jax-newest": True}
