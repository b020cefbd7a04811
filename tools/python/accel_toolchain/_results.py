"""The helper's JSON as frozen dataclasses. Fields carry the JSON's names; unknown is None."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from types import MappingProxyType
from typing import Any, TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Finding:
    code: str
    severity: str
    message: str
    fix: str | None
    commands: tuple[str, ...] = ()

    def __str__(self) -> str:
        fix = "\n  fix: " + self.fix.replace("\n", "\n       ") if self.fix else ""
        return f"{self.severity} [{self.code}]: {self.message}{fix}"


@dataclass(frozen=True)
class Torch:
    version: str
    path: str
    cuda: str | None
    hip: str | None
    rocm: str | None
    cxx11_abi: bool | None
    xpu: str | None


@dataclass(frozen=True)
class Framework:
    name: str
    version: str
    backend: str
    runtime: str | None


@dataclass(frozen=True)
class Toolkit:
    root: str
    version: str
    compiler: str
    compiler_version: str
    found_by: str
    include_dirs: tuple[str, ...]
    library_dirs: tuple[str, ...]
    language_compiler: str | None


@dataclass(frozen=True)
class HostCompiler:
    path: str
    version: str | None


@dataclass(frozen=True)
class Candidate:
    backend: str
    root: str
    version: str | None
    compiler_version: str | None
    found_by: str
    rejected: str | None


@dataclass(frozen=True)
class Verdict:
    status: str
    backend: str | None
    variant: str | None
    torch: Torch | None
    toolkit: Toolkit | None
    host_compiler: HostCompiler | None
    architectures: tuple[str, ...]
    candidates: tuple[Candidate, ...]
    findings: tuple[Finding, ...]
    framework: Framework | None = None

    def __bool__(self) -> bool:
        return self.status != "error"


@dataclass(frozen=True)
class KernelArchitectures:
    """False if the kernel supports none of the build's."""

    architectures: tuple[str, ...]
    flags: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.architectures)


@dataclass(frozen=True)
class Device:
    kind: str
    id: str
    name: str | None
    architecture: str | None
    uuid: str | None
    memory_mib: int | None


@dataclass(frozen=True)
class Capability:
    name: str
    holds: bool | None
    required: bool
    reason: str | None


@dataclass(frozen=True)
class Answer:
    """True if every capability holds."""

    capabilities: tuple[Capability, ...]

    def __bool__(self) -> bool:
        return all(capability.holds for capability in self.capabilities)

    @property
    def reason(self) -> str:
        names: dict[str | None, list[str]] = {}
        for each in self.capabilities:
            if not each.holds:
                names.setdefault(each.reason, []).append(each.name)
        return "; ".join(f"no {', '.join(lacking)}: {reason}" for reason, lacking in names.items())


@dataclass(frozen=True)
class Comparison:
    item: str
    built_with: str | None
    installed: str | None
    status: str


@dataclass(frozen=True)
class Verification:
    """True unless a finding is an error."""

    status: str
    target: str
    version: str | None
    source: str | None
    record: Mapping[str, str | None] | None
    rows: tuple[Comparison, ...]
    findings: tuple[Finding, ...]
    answer: str = "not known"

    def __bool__(self) -> bool:
        return self.status != "error"


@dataclass(frozen=True)
class Verifications:
    """True unless a finding is an error. ``findings`` has those of the environment and of every target."""

    status: str
    findings: tuple[Finding, ...]
    targets: tuple[Verification, ...]
    not_examined: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.status != "error"


_NESTED: dict[str, type] = {
    "targets": Verification,
    "torch": Torch,
    "framework": Framework,
    "toolkit": Toolkit,
    "host_compiler": HostCompiler,
    "candidates": Candidate,
    "findings": Finding,
    "capabilities": Capability,
    "rows": Comparison,
}


def _frozen(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return tuple(_frozen(name, item) for item in value)
    if isinstance(value, dict):
        return from_json(_NESTED[name], value) if name in _NESTED else MappingProxyType(value)
    return value


def from_json(kind: type[Result], data: Mapping[str, Any]) -> Result:
    """Keys that the class does not know are passed over, since the helper may add some."""
    names = [field.name for field in fields(kind)]  # type: ignore[arg-type]
    return kind(**{name: _frozen(name, data[name]) for name in names})
