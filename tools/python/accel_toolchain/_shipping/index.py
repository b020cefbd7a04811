"""index: a static index, with a folder for each torch minor and runtime so that no installer can pick wrongly."""

from __future__ import annotations

import shutil
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from packaging.version import Version

from .._helper import AccelError, ask
from . import UsageError, say
from .pages import MARK, Folder, Listed, front_page, list_of_projects, list_of_wheels
from .wheels import (
    WheelName,
    ask_about_names,
    digest_of,
    header_values,
    minor_of,
    part_of,
    read_metadata,
    torch_bounds,
    write_whole,
)


def _given_wheels(operands: Sequence[str], out: Path) -> list[Path]:
    wheels = []
    for path in map(Path, operands):
        if not path.exists():
            raise AccelError(f"{path} does not exist; name wheels, or folders of them")
        found = sorted(path.rglob("*.whl")) if path.is_dir() else [path]
        # A release that is running keeps unfinished wheels in a hidden folder.
        found = [file for file in found if not any(part[0] == "." for part in file.relative_to(path).parts)]
        if not found:
            raise AccelError(f"{path} holds no wheel; build some with release")
        wheels += found
    return [*sorted(out.glob("wheels/*.whl")), *wheels]


def _describe(wheels: Sequence[Path]) -> dict[str, Listed]:
    listed: dict[str, Listed] = {}
    for file in wheels:
        name = WheelName.of(file.name)
        if name is None:
            raise AccelError(f"{file} is not named as a wheel is, NAME-VERSION-PYTHON-ABI-PLATFORM.whl")
        wheel = Listed(file, name, digest_of(file), read_metadata(file))
        earlier = listed.setdefault(file.name, wheel)
        if earlier.sha256 != wheel.sha256:
            raise AccelError(
                f"{file} and {earlier.file} have one name and differ. Installers keep a file's hash, so give the new "
                "one another version, or delete the old"
            )
    return listed


def _claims(wheel: Listed, from_label: Mapping[str, Any]) -> Mapping[str, Any]:
    if from_label["backend"]:
        return from_label
    inside = ask("verify", {"ship": True}, [str(wheel.file.absolute())])["targets"][0]["claims"]
    return {**inside, "torch": from_label["torch"] or inside["torch"]}


def _folders(wheel: Listed, claims: Mapping[str, Any], builds: Sequence[Any]) -> set[Folder]:
    pin = torch_bounds(header_values(wheel.metadata, "Requires-Dist"))
    abi = claims["cxx11_abi"] if "abi" in (wheel.name.version.local or "") else None
    own = Folder(claims["torch"], claims["variant"], claims["title"], abi)
    names_minor = claims["runtime"] is None or "." in claims["runtime"]
    if (claims["torch"] and claims["backend"] and names_minor) or not (claims["torch"] or pin):
        return {own}
    # It serves several torches, or several minors of its runtime.
    folders = set()
    for build in builds:
        minor = minor_of(build["version"])
        has_torch = minor == claims["torch"] if claims["torch"] else pin.contains(build["version"], prereleases=True)
        runtime = f"{build['runtime']}.".startswith(f"{claims['runtime']}.") or claims["runtime"] is None
        if has_torch and runtime and claims["backend"] in (None, build["backend"]):
            folders.add(Folder(minor, build["variant"], build["title"], abi))
    return folders or {own}


def _copy_in(wheel: Listed, out: Path) -> None:
    target = out / "wheels" / wheel.file.name
    write_whole(target.with_name(target.name + ".metadata"), wheel.metadata)
    if target.exists():
        return
    with part_of(target) as part:
        shutil.copyfile(wheel.file, part)


def _is_ours(page: Path) -> bool:
    return MARK.encode() in page.read_bytes()


def _write_pages(pages: Mapping[Path, str], out: Path) -> None:
    for page, text in pages.items():
        write_whole(page, text.encode())
    for page in [*out.glob("*/*/index.html"), *out.glob("*/index.html")]:
        if page not in pages and _is_ours(page):
            page.unlink()


def run(operands: Sequence[str], options: Mapping[str, str]) -> int:
    if not options.get("out"):
        raise UsageError("index needs --out, the folder to write")
    out = Path(options["out"]).expanduser()
    wheels = list(_describe(_given_wheels(operands, out)).values())
    labels = ask_about_names({"labels": [(wheel.name.version.local or "", "") for wheel in wheels]}, claims=True)
    builds = ask("pick", {"list": True}, ["torch"])["builds"]
    folders: dict[Folder, dict[str, list[Listed]]] = defaultdict(lambda: defaultdict(list))
    for wheel, label in zip(wheels, labels["labels"]):
        for folder in _folders(wheel, _claims(wheel, label), builds):
            folders[folder][wheel.name.project].append(wheel)

    order = sorted(folders, key=lambda folder: (Version(folder.torch or "0"), folder.name), reverse=True)
    pages = {}
    for folder in order:
        for project, files in folders[folder].items():
            pages[out / folder.name / project / "index.html"] = list_of_wheels(project, files)
        pages[out / folder.name / "index.html"] = list_of_projects(folder, folders[folder])
    pages[out / "index.html"] = front_page({folder: folders[folder] for folder in order}, options.get("url"))
    for page in pages:
        if page.exists() and not _is_ours(page):
            raise AccelError(f"{page} is not a page that index wrote, so nothing was changed; name another --out")

    for wheel in wheels:
        _copy_in(wheel, out)
    _write_pages(pages, out)
    say(f"{len(wheels)} wheels in {len(order)} folders. Serve {out}; its front page has the install lines")
    print(*(folder.name for folder in order), sep="\n")
    return 0
