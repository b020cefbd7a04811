from ._version import guard

with guard():
    import torch

    from . import _C  # noqa: F401  (loading it registers the operator)

blank_like = torch.ops.steady.blank_like
