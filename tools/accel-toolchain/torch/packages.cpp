#include "torch/packages.h"

#include "base/settings.h"
#include "host/files.h"

namespace accel {

string package_key(View name) { return lower(join(split(name.substr(0, name.find_first_of("<>=!~[")), "-_. "), "_")); }

Table installed_packages(const Words& module_path) {
  Table packages;
  for (const string& folder : module_path) {
    for (const string& entry : host::list_folder(folder)) {
      if (!ends_with(entry, ".dist-info") && !ends_with(entry, ".egg-info")) continue;
      // NAME-VERSION.dist-info; old installers left dashes in the name.
      Words name;
      for (const string& part : split(entry.substr(0, entry.rfind('.')), "-")) {
        if (!name.empty() && !leading(part, digits).empty()) break;
        name.push_back(part);
      }
      string& known = packages[package_key(join(name, "_"))];
      if (known.empty()) known = fill("{}/{}", {folder, entry});
    }
  }
  return packages;
}

string metadata_version(const string& metadata_folder) {
  const string file = either(host::find_path(metadata_folder, {"METADATA", "PKG-INFO"}), metadata_folder);
  return word_after(host::read_head(file), "\nVersion:");
}

}  // namespace accel
