#include "model/fix.h"

#include "model/request.h"

namespace accel {
namespace {

Fix single_remedy(const Remedy& remedy) {
  Fix fix;
  fix.remedies.push_back(remedy);
  return fix;
}

}  // namespace

Fix& Fix::or_else(const Fix& alternative) {
  for (const Remedy& remedy : alternative.remedies) remedies.push_back(remedy);
  return *this;
}

Fix& Fix::preceded_by(string_view sentence) {
  if (!remedies.empty()) remedies[0].summary = format("{} {}", {sentence, remedies[0].summary});
  return *this;
}

Fix& Fix::then_run(Strings command) {
  remedies.back().command = std::move(command);
  return *this;
}

Fix advice(string summary) { return single_remedy({std::move(summary)}); }

Fix unknown_fix() {
  return advice(
      "Mend that, or allow a slow tool more time with ACCEL_TIMEOUT. If the machine was saved, save it again");
}

Fix install_fix(string summary, Install install) { return single_remedy({std::move(summary), std::move(install)}); }

Fix replacement_fix(Replacement replacement) {
  Fix fix = advice("");
  fix.remedies[0].replacement = std::move(replacement);
  return fix;
}

Fix set_variable_fix(string summary, string name, optional<string> value) {
  Fix fix = advice(std::move(summary));
  fix.remedies[0].variables.push_back({std::move(name), std::move(value)});
  return fix;
}

Fix unset_fix(string summary, const Request& request, const Setting& setting) {
  if (!request.from_environment({setting.name})) return advice(std::move(summary));
  return set_variable_fix(std::move(summary), setting.name, std::nullopt);
}

Fix command_fix(string summary, Strings command) {
  return single_remedy({std::move(summary), {}, {}, std::move(command)});
}

Fix root_command_fix(string summary, Strings command) {
  return single_remedy({std::move(summary), {}, {}, std::move(command), true});
}

bool asks_index_for_us(string_view requirement) {
  const string name = leading(trim(requirement), string(name_characters) + ".-");
  return lower(join(split(name, "-_."), "-")) == "accel-toolchain" && !contains(requirement, "@");
}

Install python_install(const Installers& installers, Strings packages, Strings options) {
  if (installers.uv_environment) {
    return {Installer::uv, std::move(packages), installers.uv_environment, std::move(options)};
  }
  return {Installer::pip, std::move(packages), installers.python, std::move(options)};
}

}  // namespace accel
