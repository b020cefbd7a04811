"""Choose the GPU toolkit that fits the installed PyTorch, and name wheels after it.

Every function runs the native helper for the calling interpreter. Keyword arguments are the helper's options, with
``_`` for ``-``: ``check(backend="cuda", need=["torch"], strict=True)``.
"""

from ._api import (
    check,
    cmake_args,
    devices,
    environment,
    has,
    package_name,
    package_version,
    variant,
    verify,
)
from ._helper import AccelError, cmake_dir, helper_path
from ._results import (
    Answer,
    Candidate,
    Capability,
    Comparison,
    Device,
    Finding,
    HostCompiler,
    Toolkit,
    Torch,
    Verdict,
    Verification,
)

__all__ = [
    "AccelError",
    "Answer",
    "Candidate",
    "Capability",
    "Comparison",
    "Device",
    "Finding",
    "HostCompiler",
    "Toolkit",
    "Torch",
    "Verdict",
    "Verification",
    "check",
    "cmake_args",
    "cmake_dir",
    "devices",
    "environment",
    "has",
    "helper_path",
    "package_name",
    "package_version",
    "variant",
    "verify",
]
