"""Prints, in hexadecimal, how each compressed stream in a file starts. Each is named as in zstd:OFFSET."""

import ctypes
import sys
import zlib

LENGTH = 3000


class Buffer(ctypes.Structure):
    _fields_ = (("data", ctypes.c_char_p), ("size", ctypes.c_size_t), ("position", ctypes.c_size_t))


def unzstd(data: bytes) -> bytes:
    """By the system's libzstd, since Python has none before 3.14."""
    zstd, output = ctypes.CDLL("libzstd.so.1"), ctypes.create_string_buffer(LENGTH)
    zstd.ZSTD_createDCtx.restype = ctypes.c_void_p
    stream = ctypes.c_void_p(zstd.ZSTD_createDCtx())
    zstd.ZSTD_DCtx_setParameter(stream, 100, 31)  # the largest window; only what is unpacked is touched
    target = Buffer(ctypes.cast(output, ctypes.c_char_p), LENGTH, 0)
    zstd.ZSTD_decompressStream(stream, ctypes.byref(target), ctypes.byref(Buffer(data, len(data), 0)))
    zstd.ZSTD_freeDCtx(stream)
    return output.raw


with open(sys.argv[1], "rb") as file:
    for method, offset in (word.split(":") for word in sys.argv[2:]):
        file.seek(int(offset))
        data = file.read(1 << 18)
        print((zlib.decompressobj().decompress(data, LENGTH) if method == "zlib" else unzstd(data)).hex())
