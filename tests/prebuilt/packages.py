"""Packages from PyPI, each with the Python that shows whether its native code works as far as it can without a GPU."""

import csv
import os
import re
import shutil
import venv
from dataclasses import dataclass

from support.installing import WITHOUT_USR_LOCAL, network_settings
from support.lab import CACHE, installed
from support.machine import HELPER, run

RUNTIME = "cublas cuda-cupti cuda-nvrtc cuda-runtime cudnn cufft cufile curand cusolver cusparse nccl nvjitlink"
# An environment has these through its torch, or lacks them.
LEFT_OUT = ["torch", "triton"]
LEFT_OUT += [f"nvidia-{name}{ending}" for name in RUNTIME.split() for ending in ("", "-cu12", "-cu13")]


@dataclass
class Package:
    requirement: str
    use: str

    @property
    def name(self):
        return re.match(r"[\w-]+", self.requirement)[0]

    def fetch(self):
        """Returns a folder with it and with what it requires."""
        folder = CACHE / "prebuilt" / self.requirement
        if not (folder / ".whole").exists():
            folder.mkdir(parents=True, exist_ok=True)
            (folder / ".left-out").write_text("\n".join(LEFT_OUT))
            options = ["--no-cache", "--excludes", folder / ".left-out", "--python", installed("tools", "bin/python")]
            run([installed("uv", "bin/uv"), "pip", "install", *options, "--target", folder, self.requirement])
            (folder / ".whole").touch()
        return folder


class Environment:
    """A virtual environment of hard links, on a machine with no CUDA but a stand-in for the driver."""

    def __init__(self, folder, torch, *packages):
        venv.create(folder, symlinks=True)
        [self.site] = folder.glob("lib/*/site-packages")
        if torch:
            run(["cp", "-al", f"{next(installed(torch).glob('lib/*/site-packages'))}/.", self.site])
        for package in packages:
            self.add(package.fetch())
        (folder / "driver").mkdir()
        for stub in ("libcuda.so", "libnvidia-ml.so"):
            shutil.copy(next(installed("cuda129").glob(f"targets/*/lib/stubs/{stub}")), folder / f"driver/{stub}.1")
        self.folder = folder
        self.env = {
            **network_settings(),
            "HOME": str(folder),
            "PATH": f"{folder}/bin:/usr/bin:/bin",
            "VIRTUAL_ENV": str(folder),
            # Otherwise importing tvm_ffi compiles for minutes.
            "TVM_FFI_DISABLE_TORCH_C_DLPACK": "1",
            "LD_LIBRARY_PATH": str(folder / "driver"),
        }

    def add(self, source):
        """Those of its distributions that are not here yet."""
        present = {each.name.partition("-")[0].lower() for each in self.site.glob("*.dist-info")}
        for metadata in source.glob("*.dist-info"):
            if metadata.name.partition("-")[0].lower() in present:
                continue
            for name, *_ in csv.reader((metadata / "RECORD").read_text().splitlines()):
                if not name.startswith("..") and (source / name).exists() and not (self.site / name).exists():
                    (self.site / name).parent.mkdir(parents=True, exist_ok=True)
                    os.link(source / name, self.site / name)

    def run(self, *command):
        return run([*WITHOUT_USR_LOCAL, *command], env=self.env, cwd=self.folder / "driver", status=None)

    def python(self, code):
        return self.run("python", "-B", "-c", code)

    def verify(self, *arguments):
        return self.run(HELPER, "verify", *arguments)


def mapped(modules, library):
    """For one that swallows the loader's error."""
    return f"import {modules}; assert {library!r} in open('/proc/self/maps').read(), 'no {library}'"


PACKAGES = [
    Package("autoawq-kernels==0.0.9", "import torch, awq_ext"),
    Package("bitsandbytes==0.50.2", mapped("bitsandbytes", "libbitsandbytes")),
    Package("catboost==1.2.10", "import catboost"),
    Package("ctranslate2==4.9.5", "import ctranslate2, ctypes; ctypes.CDLL('libcublas.so.12')"),
    Package("cuda-core[cu12]==1.3.1", "import cuda.core"),
    Package("cupy-cuda12x==14.3.0", "import cupy; from cupy.cuda import cublas, curand"),
    Package("cupy-cuda13x==14.2.0", "import cupy; from cupy.cuda import cublas, curand"),
    Package("cvcuda-cu12==0.19.0", "import cvcuda"),
    Package("drjit==1.5.0", "import drjit"),
    Package("fairseq2n==0.8.1", "import fairseq2n.bindings"),
    Package("faiss-gpu==1.15.1", "import faiss"),
    Package("implicit==0.7.3", "import implicit.gpu._cuda"),
    Package("jax-cuda12-plugin==0.4.38", "import jax_cuda12_plugin._versions as v; v.cublas_get_version()"),
    Package("kvikio-cu12==26.10.0", "import kvikio"),
    Package("numba-cuda==0.30.4", "import numba.cuda"),
    Package("nvidia-cudnn-frontend==1.35.1", "import cudnn; cudnn.backend_version()"),
    Package("nvidia-nvimgcodec-cu12==0.9.0.20", "from nvidia import nvimgcodec"),
    Package(
        "onnxruntime-gpu==1.22.0",
        "import ctypes, onnxruntime as o; o.preload_dlls(); capi = o.__path__[0] + '/capi/libonnxruntime_providers_'\n"
        "ctypes.CDLL(capi + 'shared.so', ctypes.RTLD_GLOBAL)\n"
        "import re; needed = set(re.findall(rb'libcu\\w+\\.so\\.\\d+', open(capi + 'cuda.so', 'rb').read(1 << 22)))\n"
        "assert needed; [ctypes.CDLL(name.decode()) for name in needed]",
    ),
    Package("paddlepaddle-gpu==2.6.2", "import paddle"),
    Package("pennylane-lightning-gpu==0.45.0", "import pennylane_lightning.lightning_gpu_ops"),
    Package("rmm-cu12==26.10.0", "import rmm"),
    Package("spconv-cu120==2.3.6", "import spconv.core_cc"),
    Package("taichi==1.7.4", "import taichi"),
    Package("tensorrt-cu12-bindings==11.4.0.106", "import tensorrt_bindings"),
    Package("torchao==0.7.0", mapped("torchao", "torchao/_C")),
    Package("torchaudio==2.5.1", "import torchaudio"),
    Package("torchaudio==2.11.1", "import torchaudio"),
    Package("torchcodec==0.1.1", "import torchcodec"),
    Package("torchrl==0.6.0", "import torch, torchrl._torchrl"),
    Package("torchvision==0.20.1", mapped("torchvision", "torchvision/_C")),
    Package("torchvision==0.29.2", mapped("torchvision", "torchvision/_C")),
    Package("warp-lang==1.20.1", mapped("warp; warp.init()", "warp.so")),
    Package("xformers==0.0.28.post3", mapped("xformers", "xformers/_C")),
    Package("xgboost==3.2.0", "import xgboost"),
    Package("xgrammar==0.2.9", "import xgrammar"),
]
