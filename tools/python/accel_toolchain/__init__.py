"""Choose the GPU toolkit that fits the installed PyTorch, and name wheels after it.

Every function runs the native helper for the calling interpreter. Keyword arguments are the helper's options, with
``_`` for ``-``: ``check(backend="cuda", need=["torch"], strict=True)``.
"""

from ._api import (
    activate,
    check,
    cmake_args,
    devices,
    environment,
    has,
    kernel_architectures,
    package_name,
    package_version,
    variant,
    verify,
    verify_all,
)
from ._helper import AccelError, cmake_dir, helper_path
from ._results import (
    Answer,
    Candidate,
    Capability,
    Comparison,
    Device,
    Finding,
    Framework,
    HostCompiler,
    KernelArchitectures,
    Toolkit,
    Torch,
    Verdict,
    Verification,
    Verifications,
)

__all__ = [
    "AccelError",
    "Answer",
    "Candidate",
    "Capability",
    "Comparison",
    "Device",
    "Finding",
    "Framework",
    "HostCompiler",
    "KernelArchitectures",
    "Toolkit",
    "Torch",
    "Verdict",
    "Verification",
    "Verifications",
    "activate",
    "check",
    "cmake_args",
    "cmake_dir",
    "devices",
    "environment",
    "has",
    "helper_path",
    "kernel_architectures",
    "package_name",
    "package_version",
    "variant",
    "verify",
    "verify_all",
]
