import ctypes
from pathlib import Path

from ._version import __version__

library = ctypes.CDLL(str(Path(__file__).with_name("libsaxpy.so")))
library.saxpy_version.restype = ctypes.c_char_p

__all__ = ["__version__", "library"]
