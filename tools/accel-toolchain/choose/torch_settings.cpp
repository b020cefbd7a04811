// What makes a build take the chosen torch, and no objects that were made for another.
#include "choose/build_settings.h"

#include "base/quoting.h"
#include "vendors/registry.h"

namespace accel {
namespace {

void raise_standard(const Request& request, const string& language, Integer wanted, BuildSettings& settings) {
  const string variable = format("CMAKE_{}_STANDARD", {language});
  const optional<Integer> present =
      parse_number(value_or(get(request.cmake, variable), get(request.cmake, "CMAKE_CXX_STANDARD")));
  if (!present || *present < wanted || *present == 98) settings.cmake_variables[variable] = std::to_string(wanted);
}

// setuptools skips an extension whose sources are older than it, and ninja an object whose command is the same.
void rebuild_for_another_choice(const Request& request, const Torch& torch, BuildSettings& settings) {
  if (!request.from_environment({"DIST_EXTRA_CONFIG"})) {
    const string file = format("setuptools-{}.cfg", {settings.choice_id});
    settings.files[file] = format("[build_ext]\nforce = 1\nundef = ACCEL_CHOICE_{}\n", {settings.choice_id});
    settings.environment["DIST_EXTRA_CONFIG"] = format("{}/{}", {settings.tree_folder, file});
  }
  // Where torch keeps what it compiles at run time.
  if (!request.from_environment({"TORCH_EXTENSIONS_DIR"})) {
    settings.environment["TORCH_EXTENSIONS_DIR"] = format(
        "{}/torch_extensions/{}-{}", {parent(settings.tree_folder), short_hash(torch.folder), settings.choice_id});
  }
}

void add_cmake_package(const Request& request, const Plan& plan, BuildSettings& settings) {
  const Torch& torch = *plan.torch;
  const bool leaves_out_devices = !plan.build && vendor_of(plan.torch) != nullptr;
  settings.torch_cmake_folder =
      leaves_out_devices ? registry().add_processor_package(torch, settings) : torch.cmake_folder;
  StringMap& variables = request.is_configuring() ? settings.cmake_variables : settings.environment;
  variables["Torch_DIR"] = *settings.torch_cmake_folder;
  // conda's torch needs its protobuf. A project that did not ask for torch gets that prefix in torch's search alone.
  if (request.needs_torch || !request.is_configuring()) {
    settings.cmake_lists["CMAKE_PREFIX_PATH"].append.push_back(torch.prefix());
  } else {
    variables["Torch_ROOT"] = torch.prefix();
  }
  // This one beats the CMAKE_PREFIX_PATH that projects take from torch itself.
  if (leaves_out_devices) variables["Torch_ROOT"] = parent(*settings.torch_cmake_folder, 3);
}

}  // namespace

void add_torch_settings(const Machine& machine, const Plan& plan, BuildSettings& settings) {
  const Request& request = machine.request;
  const Torch& torch = *plan.torch;
  if (const optional<Version>& target = request.stable_abi) {
    // The major and the minor are its two highest bytes.
    const string bytes = {static_cast<char>(target->major), static_cast<char>(target->minor.value_or(0))};
    settings.definitions.push_back(format("TORCH_TARGET_VERSION=0x{}000000000000", {to_hex(bytes)}));
  }
  if (plan.torch.is_known() && !request.is_configuring()) rebuild_for_another_choice(request, torch, settings);
  if (!torch.cmake_folder) return;
  add_cmake_package(request, plan, settings);
  if (!request.needs_torch) return;
  if (torch.cxx11_abi == false) settings.definitions.emplace_back("_GLIBCXX_USE_CXX11_ABI=0");
  if (!torch.requirements.cxx_standard) return;
  raise_standard(request, "CXX", *torch.requirements.cxx_standard, settings);
  const Vendor* vendor = vendor_for(plan.backend);
  if (vendor != nullptr && vendor->language) {
    raise_standard(request, *vendor->language, *torch.requirements.cxx_standard, settings);
  }
}

}  // namespace accel
