"""Finding and running the native helper."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from ._results import Finding


class AccelError(Exception):
    """The helper refused. ``findings`` holds its reasons; it is empty for bad usage, which the message explains."""

    def __init__(self, message: str, findings: Iterable[Finding] = ()) -> None:
        super().__init__(message)
        self.findings = tuple(findings)


def _installed(path: str) -> Path:
    beside = Path(__file__).parent / path
    if beside.exists():
        return beside
    # An editable install keeps what was built apart from these sources.
    try:
        return Path(str(metadata.distribution("accel-toolchain").locate_file(f"accel_toolchain/{path}")))
    except metadata.PackageNotFoundError:
        raise AccelError(f"{beside} is missing; run pip install on its checkout, which builds it") from None


def helper_path() -> Path:
    """The native program: the one that ACCEL_HELPER names, else this package's."""
    ending = ".exe" if sys.platform == "win32" else ""
    return Path(os.environ.get("ACCEL_HELPER") or _installed(f"bin/accel-toolchain{ending}"))


def cmake_dir() -> Path:
    """The value for AccelToolchain_DIR, which also holds AccelInject.cmake."""
    return _installed("share/cmake/AccelToolchain")


def option_text(name: str, value: object) -> str:
    """An option's value as the helper reads it."""
    if isinstance(value, (list, tuple, set, frozenset)):
        return (os.pathsep if name.replace("_", "-") == "search-path" else ",").join(map(str, value))
    return str(value)


def _arguments(options: Mapping[str, object]) -> list[str]:
    arguments = []
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        if isinstance(value, Mapping):
            arguments += [f"{flag}={key}={item}" for key, item in value.items()]
        elif value is True:
            arguments.append(flag)
        elif value is not None and value is not False:
            arguments.append(f"{flag}={option_text(name, value)}")
    return arguments


def _run_showing_progress(line: Sequence[str]) -> subprocess.CompletedProcess[bytes]:
    """As subprocess.run with both streams captured, but stderr is also passed on as it comes."""
    errors = b""
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE) as process:
            for text in process.stderr or ():
                print(text.decode(errors="replace"), end="", file=sys.stderr, flush=True)
                errors += text
        output.seek(0)
        return subprocess.CompletedProcess(line, process.returncode, output.read(), errors)


def run(command: str, options: Mapping[str, object], operands: Sequence[str] = ()) -> str:
    """Returns stdout. Raises if the helper failed without printing a result."""
    python = options.get("python") or os.environ.get("ACCEL_PYTHON") or sys.executable
    line = [str(helper_path()), command, *_arguments({**options, "python": python}), "--", *operands]
    try:
        if any(options.get(name) or os.environ.get(f"ACCEL_{name.upper()}") for name in ("install", "trace")):
            done = _run_showing_progress(line)
        else:
            done = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except OSError as error:
        raise AccelError(
            f"cannot run {line[0]}: {error.strerror}; install this package again from its checkout"
        ) from error
    if done.returncode != 0 and not (options.get("json") and done.stdout):
        raise AccelError(done.stderr.decode(errors="replace").strip() or f"{line[0]} gave status {done.returncode}")
    return done.stdout.decode()


def ask(command: str, options: Mapping[str, object], operands: Sequence[str] = ()) -> Any:
    """The command's JSON."""
    return json.loads(run(command, {**options, "json": True}, operands))


def project_variables() -> dict[str, str]:
    """The options that a project may set, each with its ACCEL_ variable."""
    return {option["name"]: option["variable"] for option in ask("options", {}) if option["by_project"]}
