"""Calls the handler: python run.py build/libscale.so"""

import ctypes
import sys

import jax
import numpy

library = ctypes.CDLL(sys.argv[1])
jax.ffi.register_ffi_target("scale", jax.ffi.pycapsule(library.Scale), platform="cpu")

values = jax.device_put(numpy.arange(3, dtype="float32"), jax.devices("cpu")[0])
scale = jax.ffi.ffi_call("scale", jax.ShapeDtypeStruct(values.shape, values.dtype))
print(scale(values, factor=numpy.float32(2)).tolist())
