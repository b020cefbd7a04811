#include "install/order.h"

#include "base/errors.h"
#include "output/findings_text.h"

namespace accel {
namespace {

Order compiler_order(const string& name, const EntryName& entry) {
  Recipe recipe;
  recipe.conda_packages = {entry.version ? "gxx<" + std::to_string(entry.version->major + 1) : "gxx"};
  recipe.licence = "the GNU GPL, version 3, with the GCC Runtime Library Exception";
  return {name, entry, entry.version ? "g++ up to " + entry.version->text : "g++", recipe};
}

// What the vendor's fixes would say for a torch of that release.
string vendors_way(const Vendor& vendor, const Version& release) {
  Torch torch;
  for (const string& field : vendor.torch.version_fields) torch.runtimes.push_back({field, release});
  return fix_text(vendor.fixes->install_toolkit(torch, {}), Platform());
}

}  // namespace

Order order_for(const string& entry_name) {
  const EntryName entry = *parse_entry_name(entry_name);
  if (entry.kind == EntryKind::host_compiler) return compiler_order(entry_name, entry);

  const Vendor& vendor = *vendor_for(entry.backend);
  const string toolkit = format("{} {}", {vendor.title, entry.version->text});
  const bool is_toolkit = entry.kind == EntryKind::toolkit;
  Order order = {entry_name, entry, is_toolkit ? toolkit : format("{} for {}", {entry.library, toolkit}),
                 vendor.fixes->recipe(*entry.version, entry.library)};
  if (order.recipe.exists()) return order;

  Strings libraries;
  for (const KnownLibrary& library : vendor.libraries) {
    if (vendor.fixes->recipe(*entry.version, string(library.name)).exists()) libraries.emplace_back(library.name);
  }
  const bool has_others = !is_toolkit && !libraries.empty();
  throw Failure(
      format("{} cannot be put into the store. {}",
             {order.title, has_others ? "These can: " + join(libraries) : vendors_way(vendor, *entry.version)}));
}

}  // namespace accel
