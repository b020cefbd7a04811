"""The end of each Python version file. Until something is wrong, it loads no module that Python has not loaded."""

import os
import sys

# The helper writes the build's facts here.
__version__ = build_record = ""


def _fields(record: str) -> "dict[str, str]":
    return {name: value for name, _, value in (field.partition("=") for field in record.split(";"))}


def _numbers(version: str) -> "list[int]":
    """The major and the minor."""
    return [int(part) for part in version.partition("+")[0].split(".")[:2] if part.isdigit()]


def _dotted(version: str) -> str:
    return ".".join(map(str, _numbers(version)))


def _installed_torch() -> "dict[str, str] | None":
    """In the fields of a build record. None without torch, and empty if its files do not say."""
    specs = (finder.find_spec("torch", None) for finder in sys.meta_path if hasattr(finder, "find_spec"))
    spec = next((spec for spec in specs if spec and spec.origin), None)
    if spec is None:
        return {} if "torch" in sys.modules else None
    values = {}
    try:
        with open(os.path.join(os.path.dirname(spec.origin or ""), "version.py"), "rb") as file:
            for line in file.read().decode(errors="replace").splitlines():
                name, _, value = line.partition("=")
                if value.strip()[:1] in ("'", '"'):
                    values[name.partition(":")[0].strip()] = value.strip()[1:].replace('"', "'").partition("'")[0]
    except OSError:
        return {}
    torch = {"torch": values.get("__version__", ""), "backend": "cpu"}
    for backend, field in (("xpu", "xpu"), ("cuda", "cuda"), ("rocm", "hip")):
        if values.get(field):
            torch.update(backend=backend, toolkit_api=values[field])
    return torch


def _has_other_runtime(built: "dict[str, str]", torch: "dict[str, str]") -> bool:
    # The other backends are plugins beside a torch for the processor.
    if built["backend"] not in ("cuda", "rocm", "xpu"):
        return False
    own, torchs = _numbers(built.get("toolkit_api", "")), _numbers(torch.get("toolkit_api", ""))
    is_other_major = built["backend"] != "xpu" and bool(own) and own[:1] != torchs[:1]
    return built["backend"] != torch["backend"] or is_other_major


def _has_other_torch(built: "dict[str, str]", torch: "dict[str, str]") -> bool:
    if "torch_stable_abi" in built:
        return _numbers(torch["torch"]) < _numbers(built["torch_stable_abi"])
    return "torch" in built and _numbers(built["torch"]) != _numbers(torch["torch"])


def _title(build: "dict[str, str]") -> str:
    name = {"cuda": "CUDA", "rocm": "HIP", "xpu": "XPU"}.get(build["backend"])
    runtime = (name + " " + _dotted(build.get("toolkit_api", ""))).strip() if name else "the CPU"
    if "torch_stable_abi" in build:
        return "torch " + build["torch_stable_abi"] + " or later on " + runtime
    return "torch " + _dotted(build["torch"]) + " on " + runtime if "torch" in build else runtime


def _distribution() -> str:
    from importlib import metadata

    for distribution in metadata.distributions():
        if any(str(file.locate()) == __file__ for file in distribution.files or ()):
            return str(distribution.metadata["Name"])
    return __name__.partition(".")[0]


def _folder_for(torch: "dict[str, str]") -> str:
    """As `accel-toolchain index` names it."""
    label = torch["torch"].partition("+")[2] or "cpu"
    if torch["backend"] == "cuda":
        label = "cu" + _dotted(torch["toolkit_api"]).replace(".", "")
    return f"torch{_dotted(torch['torch'])}-{'.'.join(label.split('.')[:2])}"


def _refusal(problem: str, torch: "dict[str, str] | None", index: "str | None") -> ImportError:
    import shlex

    name = _distribution()
    pip = shlex.quote(sys.executable) + " -m pip install"
    built_with = _fields(build_record).get("torch", "")
    version, _, label = built_with.partition("+")
    rebuilding = f"it for this torch, from its source:\n  {pip} --force-reinstall --no-deps --no-cache-dir SOURCE"
    if torch and index:
        place = shlex.quote(f"{index.rstrip('/')}/{_folder_for(torch)}/")
        cure = f"Install the build for this torch:\n  {pip} --force-reinstall --no-deps --index-url {place} {name}"
    elif version and built_with != (torch or {}).get("torch"):
        # Such a label is the name of one of PyTorch's indexes.
        if label.rstrip("0123456789.") in ("cu", "rocm", "cpu", "xpu"):
            version = f"{built_with} --index-url https://download.pytorch.org/whl/{label}"
        cure = f"Install its torch:\n  {pip} torch=={version}" + (f"\nOr build {rebuilding}" if torch else "")
    else:
        cure = f"Build {rebuilding}"
    return ImportError(f"{name} {__version__} {problem}. {cure}")


class guard:
    """Around the import of native code, it gives a wheel for another torch one sentence and the cure.

    `index` is the address of the project's index, if `accel-toolchain index` has written one.
    """

    def __init__(self, index: "str | None" = None) -> None:
        self.index, self.built, self.torch = index, _fields(build_record), _installed_torch()

    def __enter__(self) -> None:
        start = "was built for " + _title(self.built)
        if "torch" not in self.built:
            return
        if self.torch is None:
            raise _refusal(start + ", but no torch is installed", None, self.index)
        if self.torch.get("torch") and (
            _has_other_torch(self.built, self.torch) or _has_other_runtime(self.built, self.torch)
        ):
            raise _refusal(start + ", but this is " + _title(self.torch), self.torch, self.index)

    def __exit__(self, kind: object, error: "BaseException | None", traceback: object) -> None:
        # Two builds of one release can differ, as in their C++ ABI. Only the loader sees that.
        symbol = str(error).partition("undefined symbol: _Z")[2]
        if self.torch and "torch" in self.built and any(space in symbol[:8] for space in ("3c10", "2at", "5torch")):
            problem = "was built for another build of torch {} than this one".format(_dotted(self.built["torch"]))
            raise _refusal(problem, self.torch, self.index) from None


def _record_of(path: str) -> "dict[str, str]":
    import mmap

    marker = build_record.partition(":")[0].encode() + b":"
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        # A linker puts it near the start, and patchelf moves it to the end.
        start = content.find(marker, 0, 1 << 16)
        start = content.rfind(marker) if start < 0 else start
        text = content[start : content.find(b"\0", start)] if start >= 0 else b""
    return _fields(text.decode(errors="replace"))


def _loads(path: str) -> bool:
    import ctypes

    try:
        ctypes.CDLL(path)
    except OSError:
        return False
    return True


def choose_library(prefix: str, index: "str | None" = None) -> str:
    """The path of the library beside this file whose name starts so, and whose build record suits the installed torch.

    Without torch it is the newest that loads, and one for the processor comes last.
    """
    folder, start = os.path.split(os.path.join(os.path.dirname(os.path.abspath(__file__)), prefix))
    names = [name for name in sorted(os.listdir(folder)) if name.startswith(start)]
    paths = [os.path.join(folder, name) for name in names if name.endswith((".so", ".dll", ".pyd", ".dylib"))]
    records = {path: _record_of(path) for path in paths if os.path.getsize(path)}
    builds = {path: record for path, record in records.items() if "backend" in record}
    torch = _installed_torch()

    def rank(path: str) -> "tuple[bool, list[int]]":
        # A lower minor calls nothing that torch's runtime lacks.
        own = _numbers(builds[path].get("toolkit_api", ""))
        is_later = bool(torch) and own > _numbers((torch or {}).get("toolkit_api", ""))
        return not is_later, [-number for number in own] if is_later else own

    for path in sorted(builds, key=rank, reverse=True):
        built = builds[path]
        if torch and torch["torch"]:
            if (
                built["backend"] == torch["backend"]
                and not _has_other_runtime(built, torch)
                and not _has_other_torch(built, torch)
            ):
                return path
        elif "torch" not in built and _loads(path):
            return path
    held = ", ".join(dict.fromkeys(map(_title, builds.values()))) or "nothing that has a build record"
    here = "this is " + _title(torch) if torch else "none of them loads without torch"
    raise _refusal(f"has {prefix} for {held}, but {here}", torch, index)
