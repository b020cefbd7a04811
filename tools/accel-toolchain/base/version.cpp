#include "base/version.h"

#include <algorithm>

namespace accel {

Version::Version(View text) {
  for (long* part : {&major, &minor, &patch}) {
    const string run = leading(text, digits);
    *part = run.size() <= 9 ? number(run) : -1;
    if (*part < 0 || text.substr(run.size(), 1) != ".") return;
    text.remove_prefix(run.size() + 1);
  }
}

string Version::release() const {
  if (!known()) return {};
  return std::to_string(major) + (minor < 0 ? "" : "." + std::to_string(minor));
}

string Version::text() const { return release() + (patch < 0 ? "" : "." + std::to_string(patch)); }

int Version::compare(const Version& wanted) const {
  for (const auto part : {&Version::major, &Version::minor, &Version::patch}) {
    const long own = std::max(this->*part, 0L);
    if (wanted.*part >= 0 && own != wanted.*part) return own < wanted.*part ? -1 : 1;
  }
  return 0;
}

}  // namespace accel
