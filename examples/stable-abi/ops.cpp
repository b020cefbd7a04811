// Only headers under torch/csrc/stable keep to the stable ABI.
#include <Python.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>

namespace {

torch::stable::Tensor blank_like(const torch::stable::Tensor& input) {
  torch::stable::Tensor output = torch::stable::empty_like(input);
  return torch::stable::zero_(output);
}

}  // namespace

STABLE_TORCH_LIBRARY(steady, library) { library.def("blank_like(Tensor input) -> Tensor"); }

STABLE_TORCH_LIBRARY_IMPL(steady, CompositeExplicitAutograd, library) {
  library.impl("blank_like", TORCH_BOX(&blank_like));
}

PyMODINIT_FUNC PyInit__C() {  // NOLINT(bugprone-reserved-identifier)
  static PyModuleDef module = {PyModuleDef_HEAD_INIT, "_C", nullptr, -1, nullptr, nullptr, nullptr, nullptr, nullptr};
  return PyModule_Create(&module);
}
