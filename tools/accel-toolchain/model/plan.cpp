#include "model/plan.h"

namespace accel {

ListEdit& ListEdits::operator[](const string& name) {
  for (ListEdit& edit : all) {
    if (edit.name == name) return edit;
  }
  all.push_back({name});
  return all.back();
}

}  // namespace accel
