#include "install/routes.h"

#include "base/errors.h"
#include "output/findings_text.h"
#include "probe/full/packages.h"

namespace accel {
namespace {

InstallRequest compiler_request(const string& name, const EntryName& entry) {
  Recipe recipe;
  recipe.conda_packages = {entry.version ? "gxx<" + std::to_string(entry.version->major + 1) : "gxx"};
  recipe.licence = "the GNU GPL, version 3, with the GCC Runtime Library Exception";
  return {name, entry, entry.version ? "g++ up to " + entry.version->text : "g++", recipe};
}

// With a later g++, every use of iostream would need its own libstdc++. 7.5's library is the one that manylinux allows.
InstallRequest manylinux_request(const string& name, const EntryName& entry) {
  if (entry.version->text != "2.28" || !has(split("gcc libstdcxx"), entry.library)) {
    throw Failure(name + " cannot be put into the store. These can: manylinux-2.28-gcc, manylinux-2.28-libstdcxx");
  }
  InstallRequest wanted = compiler_request(name, entry);
  const bool is_compiler = entry.library == "gcc";
  wanted.title = format("{} for glibc 2.28", {is_compiler ? "g++" : "the C++ library"});
  wanted.recipe.conda_packages = split(is_compiler ? "gxx=12 sysroot_linux-{}=2.28" : "libstdcxx-ng=7.5");
  wanted.recipe.without_dependencies = !is_compiler;
  wanted.recipe.main_file = is_compiler ? "bin/g++" : "lib/libstdc++.so.6";
  return wanted;
}

// What the vendor's fixes would say for a torch of that release.
string vendors_way(const Vendor& vendor, const Version& release) {
  Demand demand;
  demand.release = release;
  return fix_text(vendor.fixes.install_toolkit(demand, {}), Platform());
}

}  // namespace

InstallRequest install_request_for(const string& entry_name) {
  const EntryName entry = *parse_entry_name(entry_name);
  if (entry.kind == EntryKind::host_compiler) return compiler_request(entry_name, entry);
  if (entry.backend.name == "manylinux") return manylinux_request(entry_name, entry);

  const Vendor& vendor = *vendor_for(entry.backend);
  const string toolkit = format("{} {}", {vendor.title, entry.version->text});
  const bool is_toolkit = entry.kind == EntryKind::toolkit;
  string name = entry.library;
  const bool is_headers = remove_suffix(name, headers_ending);
  const string title = format(is_headers ? "the headers of {} for {}" : "{} for {}", {name, toolkit});
  InstallRequest wanted = {entry_name, entry, is_toolkit ? toolkit : title, vendor.fixes.recipe(*entry.version, name)};
  if (is_headers) {
    wanted.recipe.wheels.clear();
    wanted.recipe.without_dependencies = true;
  }
  if (wanted.recipe.exists()) return wanted;

  Strings libraries;
  for (const KnownLibrary& library : vendor.libraries) {
    if (vendor.fixes.recipe(*entry.version, string(library.name)).exists()) libraries.emplace_back(library.name);
  }
  const bool has_others = !is_toolkit && !libraries.empty();
  throw Failure(
      format("{} cannot be put into the store. {}",
             {wanted.title, has_others ? "These can: " + join(libraries) : vendors_way(vendor, *entry.version)}));
}

InstallRequest build_tool_request(const Requirement& requirement, const Path& interpreter, const Python& python) {
  const Version release = parse_version(python.version).value_or(Version(3, 0)).release();
  const string own = short_hash(join({requirement.text(), interpreter, python.version}));
  const string name = library_entry({"python"}, release, format("{}_{}", {package_key(requirement.name), own}));
  Recipe recipe;
  recipe.wheels = {requirement.text()};
  recipe.licence = "the package's own";
  recipe.without_dependencies = true;
  return {name, *parse_entry_name(name), requirement.text() + " for building", recipe};
}

}  // namespace accel
