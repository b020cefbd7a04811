"""Small real libraries, and packages and wheels made of them."""

import sys
import zipfile
from pathlib import Path

from support.machine import CPU, run

PYTHON = f"cp3{sys.version_info.minor}"
CHECK = "#include <string>\nnamespace c10 { void check(const std::string&); }\n"


def library(path, source="", *options):
    """Its soname is its file's name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    text = path.with_name("source.cpp")
    text.write_text(source)
    run(["g++", "-shared", "-fPIC", f"-Wl,-soname,{path.name},--no-as-needed", text, "-o", path, *options])
    text.unlink()
    return path


def module_source(name, body=""):
    """Of an extension module that needs no header. `body` runs when it is imported."""
    text = 'extern "C" void* PyModule_Create2(void*, int);\n'
    text += f'struct {{ long head[5] = {{1}}; const char* name = "{name}"; long rest[7] = {{}}; }} module;\n'
    return text + f'extern "C" void* PyInit_{name}() {{ {body} return PyModule_Create2(&module, 3); }}\n'


def extension(site, *options, name="ops", source="", body="", start="from . import _C\n", more=(), **fields):
    """Installs a package whose __init__.py imports its module _C. Returns that file."""
    file = library(site / name / "_C.abi3.so", source + module_source("_C", body), *options)
    file.with_name("__init__.py").write_text(start)
    metadata(site, name, "1.0", [file, file.with_name("__init__.py"), *more], **fields)
    return file


def metadata(site, name, version, files, requires=(), tag=f"{PYTHON}-{PYTHON}-linux_{CPU}"):
    folder = site / f"{name.replace('-', '_')}-{version}.dist-info"
    folder.mkdir(parents=True, exist_ok=True)
    requirements = "".join(f"Requires-Dist: {each}\n" for each in requires)
    (folder / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n{requirements}\nRequires-Dist: in the text\n")
    (folder / "WHEEL").write_text(f"Tag: {tag}\n")
    (folder / "RECORD").write_text("".join(f"{Path(file).relative_to(site)},sha256=x,1\n" for file in files))
    return folder


def loadable_torch(machine, version="2.6.0"):
    """Has c10::check and aoti_torch_old, and takes cudaMalloc from its CUDA 12 wheel through a RUNPATH."""
    folder = machine.torch(version, cuda="12.4")
    (folder / "__init__.py").write_text("from . import _C\n")
    runtime = library(machine.site / "nvidia/cuda_runtime/lib/libcudart.so.12", 'extern "C" void cudaMalloc() {}')
    metadata(machine.site, "nvidia-cuda-runtime-cu12", "12.4.127", [runtime])
    source = CHECK + 'extern "C" void cudaMalloc();\nvoid c10::check(const std::string&) { cudaMalloc(); }\n'
    source += (
        'extern "C" void aoti_torch_old() {}\nextern "C" void _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx11E() {}'
    )
    c10 = library(folder / "lib/libc10.so", source, runtime, "-Wl,-rpath,$ORIGIN/../../nvidia/cuda_runtime/lib")
    module = library(folder / "_C.abi3.so", module_source("_C"), c10, "-Wl,-rpath,$ORIGIN/lib")
    metadata(machine.site, "torch", version, [c10, module])
    return c10


def answer_beside_import(machine, *arguments, name="ops"):
    """What verify says, which must be what a real import does."""
    python = machine / "venv/bin/python"
    works = machine.run(python, "-B", "-c", f"import {name}", status=None).returncode == 0
    answer = machine.json("verify", name, *arguments, status=int(not works))
    assert answer["answer"] == ("loads" if works else "will not load"), answer
    return answer


def wheel_of(path, site, *folders):
    with zipfile.ZipFile(path, "w") as wheel:
        for file in (file for folder in folders for file in folder.rglob("*") if file.is_file()):
            wheel.write(file, file.relative_to(site))
    return path


def small_wheel(folder, name, version, files, requires=(), tag="py3-none-any"):
    """One that installers take. `files` has each path's content."""
    folder.mkdir(parents=True, exist_ok=True)
    details = f"{name}-{version}.dist-info"
    files[f"{details}/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    files[f"{details}/METADATA"] += "".join(f"Requires-Dist: {each}\n" for each in requires)
    files[f"{details}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n"
    files[f"{details}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{details}/RECORD"])
    file = folder / f"{name}-{version}-{tag}.whl"
    with zipfile.ZipFile(file, "w") as wheel:
        for path, content in files.items():
            wheel.writestr(path, content)
    return file
