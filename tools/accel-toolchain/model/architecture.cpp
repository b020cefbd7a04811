#include "model/architecture.h"

namespace accel {

void Architectures::add(const Architecture& architecture) {
  for (Architecture& known : all) {
    if (known.name != architecture.name) continue;
    known.machine_code = known.machine_code || architecture.machine_code;
    known.portable_code = known.portable_code || architecture.portable_code;
    return;
  }
  all.push_back(architecture);
}

void Architectures::add_all(const Architectures& more) {
  for (const Architecture& architecture : more.all) add(architecture);
}

Architectures Architectures::sorted() const {
  Strings order = names();
  sort_naturally(order);
  Architectures result;
  for (const string& name : order) result.add({name, false, false});
  result.add_all(*this);
  return result;
}

Strings Architectures::names() const {
  Strings result;
  for (const Architecture& architecture : all) result.push_back(architecture.name);
  return result;
}

}  // namespace accel
