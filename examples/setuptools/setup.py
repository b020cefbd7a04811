from accel_toolchain.setuptools import prepare
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension, CUDAExtension

build = prepare("fastops", "0.3.0", pin="torch")
on_gpu = build.backend in ("cuda", "rocm")
extension = (CUDAExtension if on_gpu else CppExtension)(
    "fastops._C",
    ["module.cpp", *build.sources, *(["kernel.cu"] if on_gpu else [])],
    include_dirs=list(build.include_dirs),
)

setup(
    name="fastops",
    version=build.version,
    install_requires=list(build.install_requires),
    packages=["fastops"],
    ext_modules=[extension],
    cmdclass={"build_ext": BuildExtension, "build_py": build.build_py},
)
