#include <Python.h>
#include <fastops/version.h>

PyMODINIT_FUNC PyInit__C() {  // NOLINT(bugprone-reserved-identifier): Python's name for it
  static PyModuleDef definition = {
      PyModuleDef_HEAD_INIT, "_C", nullptr, -1, nullptr, nullptr, nullptr, nullptr, nullptr};
  PyObject* module = PyModule_Create(&definition);
  if (module != nullptr) PyModule_AddStringConstant(module, "version", FASTOPS_VERSION);
  return module;
}
