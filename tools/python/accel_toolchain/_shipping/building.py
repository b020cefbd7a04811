"""One cell: its environment, its build, and the real import."""

from __future__ import annotations

import os
import shutil
import sysconfig
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

from uv import find_uv_bin

from .._helper import helper_path
from .cells import Cell
from .manylinux import compiler_for_old_systems
from .project import Project, Source
from .repair import add_requirement, repair
from .workshop import StepFailed, Workshop

# They would lead to the Python, torch or toolkit of the shell that started the release.
_OF_THE_SHELL = ("PYTHONPATH", "PYTHONHOME", "CONDA_PREFIX", "ACCEL_TORCH")
# Parts of torch need these, and not every release of it says so.
_UNDECLARED_BY_TORCH = ("numpy", "setuptools")
_ASSUME_GPU = "ACCEL_ASSUME_GPU"


def variables_for(cell: Cell, project: Project, folder: Path) -> dict[str, str]:
    given = {**os.environ, **project.settings}
    variables = {name: value for name, value in given.items() if name not in _OF_THE_SHELL}
    environment = folder / "environment"
    variables.update(
        VIRTUAL_ENV=str(environment),
        ACCEL_PYTHON=str(environment / "bin/python"),
        PATH=os.pathsep.join([str(environment / "bin"), given.get("PATH", ""), sysconfig.get_path("scripts")]),
        ACCEL_BACKEND=cell.backend,
        ACCEL_STRICT="1",
        ACCEL_NO_LOCAL="0",
        ACCEL_SHELL="posix",
        # The wheel is for other machines, so the GPUs of this one must not settle its architectures.
        CUDA_VISIBLE_DEVICES="",
        HIP_VISIBLE_DEVICES="",
    )
    # uv links the environment's files to its cache, so the two take the room of one.
    variables.setdefault("UV_CACHE_DIR", str(folder / "cache"))
    if "ACCEL_STYLE" not in project.settings or not cell.torch:
        variables["ACCEL_LABEL"] = cell.label
    # The project's own setting would hold for every torch of that runtime.
    variables["ACCEL_MAIN_VARIANT"] = cell.label if cell.is_main else "none"
    if not cell.torch:
        variables["ACCEL_TORCH"] = "none"
    if not cell.torch and cell.runtime:
        variables["ACCEL_TOOLKIT"] = f"{cell.backend}-{cell.runtime}"
    return variables


def _make_environment(cell: Cell, shop: Workshop) -> None:
    shop.run(find_uv_bin(), "venv", "--no-project", "--python", cell.python, shop.folder / "environment")
    if cell.torch:
        index = ["--index-url", cell.index] if cell.index else []
        shop.run(find_uv_bin(), "pip", "install", *index, f"torch=={cell.torch}", *_UNDECLARED_BY_TORCH)


@contextmanager
def _lend_this_package(shop: Workshop) -> Iterator[None]:
    """A project may import it while it is built. Its users will not have it."""
    [site] = shop.folder.glob("environment/lib/*/site-packages")
    own = metadata.distribution("accel-toolchain")
    [details] = {file.parts[0] for file in own.files or () if file.parts[0].endswith(".dist-info")}
    links = {site / "accel_toolchain": Path(__file__).parents[1], site / details: Path(str(own.locate_file(details)))}
    for link, target in links.items():
        link.symlink_to(target)
    try:
        yield
    finally:
        for link in links:
            link.unlink()


def _build(source: Source, shop: Workshop, variables: Mapping[str, str]) -> Path:
    for leftover in ("source", "built"):
        shutil.rmtree(shop.folder / leftover, ignore_errors=True)
    copy = shutil.copytree(source.top, shop.folder / "source", symlinks=True) / source.project
    frontend = [find_uv_bin(), "build", "--wheel", "--no-build-isolation", "--no-sources", "--python", shop.python]
    with _lend_this_package(shop):
        shop.run(helper_path(), "exec", "--install", "--", *frontend, "-o", shop.folder / "built", copy, **variables)
    [wheel] = shop.folder.glob("built/*.whl")
    return wheel


def _build_with_kernels(source: Source, shop: Workshop, compiler: Mapping[str, str]) -> Path:
    """The first try assumes no GPU, since a script that hears of one may go on to ask for its architecture."""
    try:
        built = _build(source, shop, compiler)
        if not shop.a_fix_sets(_ASSUME_GPU):
            return built
    except StepFailed:
        if not shop.a_fix_sets(_ASSUME_GPU):
            raise
    shop.show_step("building again, with its build script told that there is a GPU")
    return _build(source, shop, {**compiler, _ASSUME_GPU: "1"})


def _modules_with_native_code(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    native = {name.partition("/")[0] for name in names if name.endswith(".so")}
    packages = {name.removesuffix("/__init__.py") for name in names if name.partition("/")[2] == "__init__.py"}
    return sorted(packages & native or packages or {top.partition(".")[0] for top in native})


def _stand_in_for_driver(shop: Workshop, drivers: list[str]) -> dict[str, str]:
    """A build machine needs no driver, and the toolkit's stub is enough to import with."""
    if not drivers:
        return {}
    choice = shop.ask("env")
    folders = [*choice["environment"].get("LIBRARY_PATH", "").split(os.pathsep), *choice["toolkit"]["library_dirs"]]
    stubs = shop.folder / "stubs"
    stubs.mkdir()
    for name in drivers:
        files = [
            Path(folder, inside, name.partition(".so")[0] + ".so") for folder in folders for inside in ("", "stubs")
        ]
        for file in [file for file in files if file.is_absolute() and file.exists()][:1]:
            (stubs / name).symlink_to(file)
    return {"LD_LIBRARY_PATH": str(stubs)}


def _import(cell: Cell, wheel: Path, shop: Workshop, variables: Mapping[str, str]) -> None:
    """With only what its users will have."""
    project = wheel.name.partition("-")[0]
    shop.run(find_uv_bin(), "pip", "uninstall", project, *_UNDECLARED_BY_TORCH)
    torch = [f"torch=={cell.torch}"] if cell.torch else []
    shop.run(find_uv_bin(), "pip", "install", wheel, *torch)
    for module in _modules_with_native_code(wheel):
        shop.run(helper_path(), "verify", project, "--import", module, **variables)


def _import_and_complete(cell: Cell, wheel: Path, shop: Workshop, drivers: list[str]) -> None:
    """The wheel gets to require what its import turns out to need, of the packages that torch leaves out."""
    variables = {"LD_LIBRARY_PATH": "", **_stand_in_for_driver(shop, drivers)}
    untried = list(_UNDECLARED_BY_TORCH) if cell.torch else []
    while True:
        try:
            return _import(cell, wheel, shop, variables)
        except StepFailed as failure:
            missing = next((name for name in untried if f"No module named '{name}'" in str(failure)), None)
            if missing is None:
                raise
            untried.remove(missing)
            shop.show_step(f"adding {missing} to its requirements, since its import needs that")
            add_requirement(wheel, missing, shop)


def make_wheel(cell: Cell, source: Source, shop: Workshop) -> Path:
    shop.show_step(f"installing torch {cell.torch}" if cell.torch else "making the environment")
    _make_environment(cell, shop)
    shop.show_step("building")
    built = _build_with_kernels(source, shop, compiler_for_old_systems(cell, shop))
    if built.name.endswith("-any.whl"):
        raise StepFailed(f"the project built {built.name}, which has no native code; see its output for why")
    shop.show_step("repairing")
    wheel, drivers = repair(built, cell, shop)
    shop.show_step("auditing")
    shop.run(helper_path(), "verify", "--ship", wheel)
    shop.show_step("importing")
    _import_and_complete(cell, wheel, shop, drivers)
    return wheel
