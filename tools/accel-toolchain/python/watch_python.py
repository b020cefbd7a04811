"""Runs as sitecustomize in each Python under exec, and gives a build the tools that its environment lacks.

Every Python pays for this at its start, so nothing is imported before it is needed.
"""

from __future__ import annotations

import atexit
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import FrameType, ModuleType
    from typing import Any

HERE = os.path.dirname(os.path.abspath(__file__))
SESSION = os.path.dirname(HERE)
TOOLS = "_ACCEL_TOOLS"  # the folders that a build has been given, for the Pythons that it starts
BUILDS = {"build_wheel", "build_editable", "bdist_wheel", "build", "build_ext", "install", "develop"}


def command_line() -> list[str]:
    if sys.version_info >= (3, 10):
        return sys.orig_argv
    if not os.path.exists("/proc/self/cmdline"):
        return sys.argv
    with open("/proc/self/cmdline", "rb") as file:
        return os.fsdecode(file.read()).split("\0")


def is_frontends_backend() -> bool:
    """pip runs a script of its own or a shim around setup.py, and uv a program that imports the backend."""
    if sys.argv[0] != "-c":
        return sys.argv[0].endswith("_in_process.py")
    program = " ".join(command_line())
    calls_hook = "_for_build_" in program or "backend.build_" in program
    return "<pip-setuptools-caller>" in program or (" as backend\n" in program and calls_hook)


def facts() -> Any:
    import json

    with open(os.path.join(SESSION, "session.json"), encoding="utf-8") as file:
        return json.load(file)


def ask_helper(*arguments: str) -> list[str]:
    import json
    import subprocess

    command = [facts()["helper"], "build-tools", f"--python={sys.executable}", *arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=False)
    return list(json.loads(done.stdout)) if done.returncode == 0 else []


def put_on_path(folders: list[str]) -> None:
    import site

    for folder in reversed(folders):
        sys.path.insert(0, folder)
        site.addsitedir(folder)


def supply(*arguments: str) -> None:
    folders = ask_helper(*arguments)
    put_on_path(folders)
    for folder in reversed(folders):
        os.environ[TOOLS] = os.pathsep.join(filter(None, [folder, os.environ.get(TOOLS)]))
        os.environ["PATH"] = os.pathsep.join([os.path.join(folder, "bin"), os.environ.get("PATH", "")])


def print_backends_requirements(file_name: str) -> None:
    """Runs in a process of its own. A frontend asks this only of an isolated build."""
    import importlib

    table: dict[str, Any] = {}
    if os.path.exists("pyproject.toml"):
        toml = importlib.import_module("tomllib" if sys.version_info >= (3, 11) else "pip._vendor.tomli")
        with open("pyproject.toml", encoding="utf-8-sig") as file:
            table = toml.loads(file.read()).get("build-system", {})
    sys.path[:] = [*map(os.path.abspath, table.get("backend-path", ())), *filter(None, sys.path)]
    module, _, name = table.get("build-backend", "setuptools.build_meta:__legacy__").partition(":")
    backend = importlib.import_module(module)
    requirements = (getattr(backend, name) if name else backend).get_requires_for_build_wheel()
    with open(file_name, "w", encoding="utf-8") as file:
        file.write("\n".join(requirements))


def supply_what_the_backend_asks_for() -> None:
    import hashlib
    import subprocess

    file_name = os.path.join(SESSION, hashlib.sha256(os.fsencode(os.getcwd())).hexdigest())
    if not os.path.exists(file_name):
        open(file_name, "w").close()
        program = "import sitecustomize, sys; sitecustomize.print_backends_requirements(sys.argv.pop())"
        # If that fails, so will the build, and say why.
        quiet = subprocess.DEVNULL
        subprocess.run([sys.executable, "-c", program, file_name], stdin=quiet, capture_output=True, check=False)
    with open(file_name, encoding="utf-8") as file:
        requirements = file.read().splitlines()
    if requirements:
        supply("--", *requirements)


def is_plain_import(frame: FrameType, module: str) -> bool:
    """An import inside a try is a question, and keeps its answer."""
    import ast
    import linecache

    # setuptools runs setup.py as a string.
    file_name = frame.f_code.co_filename
    source = linecache.getlines(frame.f_globals.get("__file__", "") if file_name == "<string>" else file_name)
    kinds = set()
    for node in ast.walk(ast.parse("".join(source).encode())):
        if isinstance(node, ast.stmt) and node.lineno <= frame.f_lineno <= (node.end_lineno or 0):
            is_this_import = isinstance(node, (ast.Import, ast.ImportFrom)) and module in ast.dump(node)
            kinds.add("import" if is_this_import else type(node).__name__)
    return "import" in kinds and not kinds & {"Try", "With"}


class MissingTools:
    """The last finder, which hears of the imports that would fail."""

    def __init__(self, is_build: bool) -> None:
        self.is_build = is_build

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        frame = sys._getframe(1)
        while frame.f_back and frame.f_code.co_filename.startswith("<frozen importlib"):
            frame = frame.f_back
        if path or not (self.is_build or frame.f_code.co_filename.endswith("cpp_extension.py")):
            return None
        requirement = self.requirement_for(name)
        if not requirement or not is_plain_import(frame, name):
            return None
        if name == "pkg_resources":
            # Last, so that the rest of that old setuptools stays unused.
            sys.path.extend(ask_helper("--", requirement))
        else:
            supply("--", requirement)
        from importlib.machinery import PathFinder

        return PathFinder.find_spec(name)

    def requirement_for(self, module: str) -> str | None:
        # Reading the table imports modules too.
        if self not in sys.meta_path or not os.path.isdir(SESSION):
            return None
        sys.meta_path.remove(self)
        try:
            return str(facts()["tools"].get(module, ""))
        finally:
            sys.meta_path.append(self)


class NinjaForTorch:
    """The first finder. torch compiles at run time with ninja alone, and builds one file at a time without it."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name != "torch.utils.cpp_extension" or not os.path.isdir(SESSION):
            return
        import shutil

        if shutil.which("ninja"):
            return
        programs = os.path.dirname(sys.executable)
        if shutil.which("ninja", path=programs):
            os.environ["PATH"] = os.pathsep.join([os.environ.get("PATH", ""), programs])
        elif facts()["installs"]:
            supply("--", "ninja")


def write_note(kind: str, note: dict[str, object]) -> None:
    import json
    import time

    os.makedirs(os.path.join(SESSION, kind), exist_ok=True)
    with open(os.path.join(SESSION, kind, f"{time.time_ns()}-{os.getpid()}.json"), "w") as file:
        json.dump(note, file)


def answer_for_gpu(module: Any) -> None:
    ask_driver = module.is_available

    def is_available() -> bool:
        # torch itself would go on to use the device.
        is_from_torch = str(sys._getframe(1).f_globals.get("__name__")).partition(".")[0] == "torch"
        is_there = bool(ask_driver())
        if is_there or is_from_torch or not os.path.isdir(SESSION):
            return is_there
        if facts()["assumes_gpu"]:
            return True
        write_note("device", {"folder": os.getcwd()})
        return False

    module.is_available = is_available


class QuestionsForGpu:
    """A finder for build scripts. Many leave their kernels out, or stop, where torch sees no GPU."""

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        if name != "torch.cuda":
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name, path)
        if not spec or not spec.loader:
            return None
        load = spec.loader.exec_module

        def load_and_answer(module: ModuleType) -> None:
            load(module)
            answer_for_gpu(module)

        spec.loader.exec_module = load_and_answer  # type: ignore[method-assign]
        return spec


def tell_how_it_ended(is_build: bool, has_built: bool) -> None:
    error = getattr(sys, "last_value", None)
    if not os.path.isdir(SESSION):
        return
    if error is None:
        if has_built:
            ask_helper("--built")
        return
    import traceback

    text = "".join(traceback.format_exception(type(error), error, error.__traceback__))
    write_note("traceback", {"text": text[-65536:], "is_build": is_build})


def run_the_users_own() -> None:
    from importlib.machinery import PathFinder

    later = sys.path[sys.path.index(HERE) + 1 :] if HERE in sys.path else []
    spec = PathFinder.find_spec("sitecustomize", later)
    if spec and spec.loader:
        from importlib.util import module_from_spec

        spec.loader.exec_module(module_from_spec(spec))


def start() -> None:
    variable, _, root = os.environ.pop("_ACCEL_IN_PYTHON", "").partition("=")
    if variable and os.environ.get(variable) == os.environ.get(f"_ACCEL_SET_{variable}"):
        os.environ[variable] = os.environ[f"_ACCEL_SET_{variable}"] = root

    # pip would take the build's tools for installed, and leave them out of the project's dependencies.
    words = command_line()
    if any(os.path.basename(word).rstrip("0123456789.") in ("pip", "__pip-runner__.py") for word in words[:4]):
        return
    if os.environ.get(TOOLS):
        put_on_path(os.environ[TOOLS].split(os.pathsep))

    is_backend = is_frontends_backend()
    is_build = is_backend or os.path.basename(sys.argv[0]) == "setup.py"
    asks_backend = "print_backends_requirements" in " ".join(words)
    sys.meta_path.insert(0, NinjaForTorch())
    if is_build or asks_backend:
        sys.meta_path.insert(0, QuestionsForGpu())
    sys.meta_path.append(MissingTools(is_build or asks_backend))
    builds = BUILDS.intersection(sys.argv[1:]) or "backend.build_" in " ".join(words)
    if not asks_backend:
        atexit.register(tell_how_it_ended, is_build, is_build and bool(builds))
    if is_build:
        supply("--project", *(["--wheel"] if is_backend else []))
    if is_backend and (facts()["installs"] or facts()["replaces_isolation"]):
        supply_what_the_backend_asks_for()


run_the_users_own()
start()
