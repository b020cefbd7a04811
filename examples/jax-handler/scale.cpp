#include <xla/ffi/api/ffi.h>

namespace ffi = xla::ffi;

static ffi::Error scale(float factor, ffi::Buffer<ffi::F32> input, ffi::ResultBuffer<ffi::F32> output) {
  for (size_t at = 0; at < input.element_count(); ++at) output->typed_data()[at] = factor * input.typed_data()[at];
  return ffi::Error::Success();
}

XLA_FFI_DEFINE_HANDLER_SYMBOL(
    Scale, scale, ffi::Ffi::Bind().Attr<float>("factor").Arg<ffi::Buffer<ffi::F32>>().Ret<ffi::Buffer<ffi::F32>>());
