// Which libraries Python's code would load for a package, where the loader by itself does not find them.
#pragma once

#include "binaries/installed_set.h"
#include "verify/python_code.h"

namespace accel {

struct Supply {
  Path file;
  bool is_sure = false;  // its requirements say so, and not just its code
};

// Python files are read once they are asked about.
class Suppliers {
 public:
  Suppliers(const System& system, const Machine& machine, const InstalledSet& installed, const Distribution& package);

  optional<Supply> supply(const string& name);
  // By its code, or by that of a requirement which has this library's wheel for a requirement too.
  bool is_opened(const string& name);
  // Whether it would find this one in its vendor's wheel, were that installed.
  bool looks_in_wheels(const string& name);
  // Of its own libraries and those of its requirements, the ones that Python's code loads for all to use.
  Paths loaded_globally();

 private:
  const LoadingCode& code_of(const Distribution& package);
  optional<Path> file_in(const Distribution& package, const string& name);
  [[nodiscard]] bool has_finder() const;
  bool requires_wheel_of(const Distribution& package, const string& name);
  bool is_loaded_first(const Distribution& other);

  Probe probe_;
  const Machine& machine_;
  const InstalledSet& installed_;
  const Distribution& package_;
  Distributions importers_;  // the package, and one that wraps it
  Distributions required_;
  std::map<const Distribution*, LoadingCode> code_;
};

}  // namespace accel
