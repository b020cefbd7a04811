"""Holds a verdict to a property: each error's first fix is a command unless only a person can act, and it cures.

The lines run in a real shell, on a copy of the simulated machine. Only the installers are simulated.
"""

import json
import os
import re
import shlex
import shutil
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from support.machine import CPU, HELPER, run
from support.toolkits import HEADERS, TARGET, TORCH_LIBRARIES, cuda, oneapi, rocm

# Why only a person can act, and how the finding then reads: "code: message | fix".
ONLY_A_PERSON = {
    "it is in the user's own command line, or in the project": [
        r"^(arch-invalid|abi-unknown):",
        r"^arch-unsupported: .*(, from --arch|for both)",
        r"^(no-code-for-device|ptx-newer-than-driver): .*\| Add \S+ to --arch",
        r"^library-missing: .*(did you mean|\(--nvml-library)",
        r"\| (Correct or unset|Unset) --",
    ],
    "a tool or a file gave no answer": [r"\| Mend that"],
    "it takes hardware, or its driver": [r"^no-device: no \w+ device is visible(?! under)"],
    "only its vendor has it, and nothing here installs that": [
        r"^(no-toolkit|library-missing): (ROCm|CANN)",
        r"^no-toolkit: CUDA 11",
        r"the build is for aarch64",
        r"^framework-missing: (paddle|cupy|onnxruntime)",
    ],
    "whom to trust with a store is for the user to say": [r"\| Name a usable store"],
    "the compiler's words are all that is known": [r"^compile-failed:"],
}


@cache
def published():
    return json.loads(run([HELPER, "pick", "torch", "--list"]).stdout)["builds"]


def install_torch(machine, site, version, index):
    """Only a build that the table has, from the index that has it."""
    [build] = [
        build
        for build in published()
        if build["platform"] == f"linux-{CPU}"
        and (build["index"] == index if index else build["on_pypi"])
        and version in (build["version"], f"{build['version']}+{build['label']}")
    ]
    remove(site, "torch")
    if build["backend"] == "cuda":
        codes = [f"sm_{name.replace('.', '')}" for name in build["architectures"]]
        machine.torch(version, site, architectures=codes, cuda=build["runtime"])
    else:
        fields = {"rocm": {"hip": f"{build['runtime']}.0"}, "xpu": {"xpu": f"{build['runtime']}.0"}, "cpu": {}}
        machine.torch(version, site, **fields[build["backend"]])


def remove(site, name):
    for folder in [site / name, *site.glob(f"{name.replace('-', '_')}-*.dist-info")]:
        shutil.rmtree(folder, ignore_errors=True)


def pip(machine, prefix, words):
    [site] = prefix.glob("lib/*/site-packages")
    index = words[words.index("--index-url") + 1] if "--index-url" in words else None
    for word in words[1:]:
        name, extras, version = re.match(r"([^[=>]*)(\[.*\])?(?:[=>]=)?(.*)", word).groups()
        if words[0] == "uninstall":
            remove(site, name)
        elif name == "torch":
            install_torch(machine, site, version, index)
        elif name == "rocm":
            rocm(machine, site / "_rocm_sdk_core", "7.16.1", version.replace("*", "0"))
            machine.program(prefix / "bin/rocm-sdk", "")
        elif name == "jax":
            plugin = f"jax_{extras[1:-1]}_plugin" if extras else "jaxlib"
            machine.write(site / f"{plugin}-{version}.dist-info/METADATA", f"Name: {plugin}\nVersion: {version}\n")
    if {"--no-build-isolation", "--no-isolation"} & set(words):
        machine.env.pop("PYTHONPATH", None)
        machine.env["VIRTUAL_ENV"] = str(prefix)


def apt(machine, package):
    if package.startswith("nvidia-cuda-toolkit="):
        cuda(machine, "usr/local/cuda", package.partition("=")[2].replace("*", "0"))
    elif package.startswith("hip"):
        name = package.removesuffix("-dev")
        machine.write(f"opt/rocm/include/{name}/{name}.h")
        machine.write(f"opt/rocm/lib/lib{name}.so")


def store(machine, words):
    """The helper must take the names, and have a way to fetch them."""
    machine.add_path(machine.program("installers/micromamba", "exit 1").parent)
    machine.accel("install", "--dry-run", *words)
    folder = Path(json.loads(machine.value("install", "--list", "--json", *filter(is_option, words)))["store"])
    machine.write(folder / "accel-store.json", '{"kind": "accel-toolchain store", "format": 1}')
    for entry in (word for word in words if not is_option(word)):
        kind, version, *library = entry.split("-")
        if kind == "gcc":
            machine.compiler(folder / entry / "bin/g++", gcc=f"{version}.1.0")
        elif kind == "xpu":
            oneapi(machine, folder / entry, f"{version}.0")
        elif library:
            name = library[0].removesuffix("_headers")
            machine.write(folder / entry / TARGET / "include" / HEADERS.get(name, f"{name}.h"))
            machine.write(folder / entry / TARGET / f"lib/lib{'nvidia-ml' if name == 'nvml' else name}.so")
        else:
            cuda(machine, folder / entry, f"{version}.0", layout="conda", libraries=TORCH_LIBRARIES)
        machine.write(folder / entry / "accel-entry.json", '{"source": "a test", "packages": []}')


def is_option(word):
    return word.startswith("-")


def paste(machine, line):
    words = shlex.split(line.removeprefix("sudo "))
    if words[1:3] in (["-m", "pip"], ["-m", "build"]):
        pip(machine, Path(words[0]).parents[1], words[3:])
    elif words[:2] == ["uv", "pip"]:
        pip(machine, Path(words[4].removesuffix("/bin/python")), [words[2], *words[5:]])
    elif words[0] == "apt":
        apt(machine, words[-1])
    elif words[0].endswith("accel-toolchain") and words[1] == "install":
        store(machine, words[2:])
    else:
        dump = shlex.join([sys.executable, "-I", "-c", "import json, os; print(json.dumps(dict(os.environ)))"])
        machine.env = json.loads(machine.run("/bin/sh", "-ec", f"{line}\n{dump}").stdout)


@contextmanager
def copy_of(machine):
    """In the same place, since its files name it."""
    env, original = machine.env, machine.root.with_name("original")
    os.rename(machine.root, original)
    run(["cp", "-a", original, machine.root])
    machine.env = dict(env)
    try:
        yield
    finally:
        shutil.rmtree(machine.root)
        os.rename(original, machine.root)
        machine.env = env


def assert_curable(machine, arguments, verdict):
    for finding in (finding for finding in verdict["findings"] if finding["severity"] == "error"):
        said = f"{finding['code']}: {finding['message']} | {finding['fix']}"
        if not finding["commands"] or "nset --" in finding["fix"]:
            assert any(re.search(pattern, said) for each in ONLY_A_PERSON.values() for pattern in each), said
            continue
        with copy_of(machine):
            for line in finding["commands"]:
                paste(machine, line)
            # A new build has a new interpreter.
            again = [*arguments, "--python", machine.env["VIRTUAL_ENV"]] if "isolation" in line else arguments
            after = json.loads(machine.accel("check", "--json", *again, status=None).stdout)["findings"]
        left = [each for each in after if (each["code"], each["severity"]) == (finding["code"], "error")]
        # Another error of the same code has a fix of its own.
        others = [each["message"] for each in verdict["findings"] if each is not finding]
        assert [each for each in left if each["message"] not in others] == [], said
