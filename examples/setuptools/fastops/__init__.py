from ._version import __version__, guard

with guard():
    import torch  # noqa: F401  (loads the libraries that _C needs)

    from . import _C

__all__ = ["_C", "__version__"]
