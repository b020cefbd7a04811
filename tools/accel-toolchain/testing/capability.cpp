#include "testing/capability.h"

#include "base/errors.h"

namespace accel {
namespace {

Capability& add_capability(Capabilities& all, string_view name, Capability::Subject subject) {
  Capability& capability = all.emplace_back();
  capability.name = name;
  capability.subject = subject;
  return capability;
}

Capabilities known_capabilities(const Strings& kinds) {
  using Subject = Capability::Subject;
  Capabilities all;
  add_capability(all, "gpu", Subject::any_gpu).kinds = kinds;
  add_capability(all, "gpus", Subject::gpu_count).kinds = kinds;
  for (const CapabilityRule& rule : extras().capabilities) {
    Capability& own = add_capability(all, rule.name, Subject::vendors_own);
    own.rule = &rule;
    own.vendor = vendor_for(rule.toolkit);
    if (rule.device_kind) own.kinds = {*rule.device_kind};
  }
  add_capability(all, "llvm", Subject::llvm);
  add_capability(all, "cpu", Subject::processor);
  add_capability(all, "flag", Subject::build_flag);
  for (const string& kind : kinds) add_capability(all, kind, Subject::device).kinds = {kind};
  for (const Vendor& vendor : vendors()) {
    add_capability(all, vendor.compiler, Subject::compiler).vendor = &vendor;
    for (const KnownLibrary& library : vendor.libraries) {
      // The driver's library has the name of its kind of device.
      if (!has(kinds, library.name)) add_capability(all, library.name, Subject::library).vendor = &vendor;
    }
  }
  return all;
}

bool has_valid_argument(const Capability& capability) {
  const CapabilityArgument& argument = capability.argument;
  const bool has_none = !contains(capability.text, ":");
  const optional<Version> version = parse_version(argument.text);
  switch (capability.subject) {
    case Capability::Subject::build_flag:
      return consists_of(argument.text, name_characters) && !argument.at_least;
    case Capability::Subject::processor:
      return has_none || (is_processor_feature(argument.text) && !argument.at_least);
    case Capability::Subject::gpu_count:
      return parse_number(argument.text) > Integer{0};
    case Capability::Subject::llvm:
    case Capability::Subject::compiler:
      return has_none || (version && version->numbers().text == argument.text);
    case Capability::Subject::vendors_own:
      return capability.rule->accepts != nullptr ? capability.rule->accepts(argument) : has_none;
    default:
      return has_none;
  }
}

string capability_examples() {
  Strings examples = {vendors()[0].backend.name, "gpus:2+"};
  for (const CapabilityRule& rule : extras().capabilities) add_once(examples, rule.example);
  append(examples, {vendors()[0].compiler + ":12.4", "cpu:avx2"});
  return join(examples) + " or flag:USE_X";
}

}  // namespace

bool Capability::needs_llvm() const { return subject == Subject::llvm || (rule != nullptr && rule->needs_llvm); }

bool Capability::is_about_each_device() const { return rule != nullptr && rule->suits != nullptr; }

string Capability::target_for(const string& kind) const { return rule != nullptr ? rule->target.value_or(kind) : kind; }

Capability parse_capability(const string& text, const Strings& kinds) {
  const string name = lower(before(text, ":"));
  Strings names;
  for (Capability& capability : known_capabilities(kinds)) {
    names.push_back(capability.name);
    if (capability.name != name) continue;
    capability.text = text;
    capability.argument.text = after(text, ":");
    capability.argument.at_least = remove_suffix(capability.argument.text, "+");
    if (has_valid_argument(capability)) return capability;
    throw UsageError(format("the capability '{}' is malformed; write as in {}", {text, capability_examples()}));
  }
  throw UsageError(format("unknown capability '{}'{}", {text, suggestion(name, names)}));
}

Strings parse_test_targets(string_view text, const Strings& kinds) {
  Strings known = {"llvm", "cpu"};
  for (const CapabilityRule& rule : extras().capabilities) add_once(known, rule.target.value_or(""));
  append(known, kinds);
  Strings targets;
  for (const string& entry : split(unquote(text), ";,")) {
    for (const string& word : list_items(lower(before(entry, " -")))) {
      if (!has(known, word)) {
        throw UsageError(format("unknown kind '{}' in ACCEL_TEST_TARGETS{}", {word, suggestion(word, known)}));
      }
      targets.push_back(word);
    }
  }
  return targets;
}

bool are_related(const Capability& promised, const Capability& lacking) {
  for (const string& kind : promised.kinds) {
    if (has(lacking.kinds, kind)) return true;
  }
  if (promised.name != lacking.name) return false;
  const bool is_named_by_argument =
      promised.subject == Capability::Subject::build_flag || promised.subject == Capability::Subject::processor;
  return !is_named_by_argument || promised.argument.text == lacking.argument.text;
}

}  // namespace accel
