// Variant labels, written in each style and read back from any.
#pragma once

#include "decide/verdict.h"

namespace accel {

// What a label says. Whatever its style leaves out is unknown.
struct Variant {
  string backend;  // empty if the text is no label
  Version release;
  Version torch;
  string cxx11_abi;
  size_t length = 0;  // of the label within the text that it was read from
};

Words variant_styles();
bool style_needs_torch(const Request& request);

// Sets the verdict's release and label.
void name_variant(const Request& request, const Facts& facts, Verdict& verdict);

// From the local part of a version, without its `+`.
Variant read_variant(View local);

// The name with the variant in it, as PyPI needs: cupy-cuda12x, fbgemm_gpu-cpu.
string variant_package_name(const string& name, const Request& request, const Verdict& verdict);

}  // namespace accel
