"""Real packages that do not load: verify's first fix is pasted, and then they do. It downloads some gigabytes."""

import json
import tempfile
from pathlib import Path

import pytest
from prebuilt.packages import PACKAGES, Environment
from support.installing import pasted_remedies
from support.lab import CACHE
from support.machine import HELPER

BY_REQUIREMENT = {package.requirement: package for package in PACKAGES}


@pytest.fixture
def folder():
    """On the cache's disk, for the hard links."""
    with tempfile.TemporaryDirectory(dir=CACHE) as made:
        yield Path(made)


def paste(environment, target, use):
    assert environment.python(use).returncode != 0
    answer = json.loads(environment.verify("--json", target).stdout)
    code = next(finding["code"] for finding in answer["findings"] if finding["severity"] == "error")
    script = "\n".join([*pasted_remedies(answer, code)[0], 'python -c "$0"', 'python -c "import torch"'])
    done = environment.run("sh", "-ec", script, use)
    assert done.returncode == 0, script + done.text[-3000:]


@pytest.mark.parametrize(
    ("requirement", "torch"),
    [
        ("ctranslate2==4.9.5", "torch-cuda12"),
        ("cupy-cuda13x==14.2.0", "torch-newest"),
        ("faiss-gpu==1.15.1", "torch-newest"),
        ("jax-cuda12-plugin==0.4.38", "torch-newest"),
        ("kvikio-cu12==26.10.0", "torch-cuda12"),
        ("torchaudio==2.11.1", "torch-cuda12"),
        ("torchaudio==2.5.1", "torch-newest"),
        ("torchvision==0.20.1", "torch-newest"),
        ("torchvision==0.29.2", "torch-cuda12"),
    ],
)
def test_the_first_fix_cures_and_spares_torch(folder, requirement, torch):
    package = BY_REQUIREMENT[requirement]
    paste(Environment(folder, torch, package), package.name, package.use)


def test_an_extra_whose_newest_release_no_longer_fits(folder):
    """implicit does not pin rmm, so its own extra cannot cure it. verify must then say so."""
    package = BY_REQUIREMENT["implicit==0.7.3"]
    environment = Environment(folder, "torch-newest", package)
    answer = json.loads(environment.verify("--json", "implicit").stdout)
    script = "\n".join([*pasted_remedies(answer, "library-missing")[0], '"$1" verify implicit || python -c "$0"'])
    done = environment.run("sh", "-ec", script, package.use, HELPER)
    assert "error [symbol-missing]" in done.stdout
    assert "undefined symbol" in done.stderr


def test_a_deleted_file_of_torchs(folder):
    environment = Environment(folder, "torch-newest")
    (environment.site / "nvidia/cu13/lib/libcudart.so.13").unlink()
    paste(environment, "torch", "import torch")


def test_a_build_for_the_processor_over_the_gpus(folder):
    environment = Environment(folder, "torch-cuda12", BY_REQUIREMENT["onnxruntime-gpu==1.22.0"])
    assert environment.run("python", "-m", "pip", "install", "onnxruntime==1.22.0").returncode == 0
    use = "import onnxruntime; assert 'CUDAExecutionProvider' in onnxruntime.get_available_providers()"
    assert environment.python(use).returncode != 0
    answer = json.loads(environment.verify("--json", "onnxruntime-gpu").stdout)
    assert environment.run("sh", "-ec", "\n".join(pasted_remedies(answer, "files-overlap")[0])).returncode == 0
    assert environment.python(use).returncode == 0
