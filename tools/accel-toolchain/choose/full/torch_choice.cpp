#include "choose/full/torch_choice.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "base/full/requirement.h"
#include "choose/full/further_checks.h"

namespace accel {
namespace {

struct Obstacle {
  enum class Kind { other, python, libc, driver };

  Kind kind;
  string reason;
  string way_out{};  // for one that a change to the machine would remove
};
using Obstacles = std::vector<Obstacle>;

// As TorchBuild lists it.
string python_name(const Python& python) {
  const string release = release_text(parse_version(python.version));
  if (contains(python.version, "PyPy")) return release + " (PyPy)";
  return contains(python.version, "free-threading") ? release + "t" : release;
}

// A torch from PyPI may well lie in a conda environment.
bool uses_conda(const Snapshot& snapshot) {
  if (snapshot.torch.is_known()) return snapshot.torch->is_condas();
  return snapshot.installers.conda_prefix && snapshot.installers.conda;
}

class Chooser {
 public:
  Chooser(const Machine& machine, const TorchTarget& target, const Replacement& wanted)
      : machine_(machine),
        snapshot_(machine.snapshot),
        target_(target),
        wanted_(wanted),
        requirement_(parse_requirement(wanted.requirement).value_or(Requirement{"torch"})),
        installed_(snapshot_.torch.is_known() ? demand_of(snapshot_.torch) : Absent{}),
        versions_(installed_versions(snapshot_)) {}

  [[nodiscard]] TorchChoice choose() const {
    TorchChoice choice{target_};
    const TorchBuilds all = extras().torches.builds(snapshot_.torch);
    optional<TorchBuild> own;
    for (const TorchBuild& build : candidates(all, false)) {
      if (is_installed(build) && !build.is_only_listed) own = build;
    }
    if (installed_one_serves(own)) return {target_, own, true};
    TorchBuilds builds = candidates(all, uses_conda(snapshot_));
    // conda has none for most vendors, and for some devices.
    const auto fits = [&](const TorchBuild& build) { return obstacles_of(build).empty(); };
    if (builds.empty() || (!installed_.is_known() && std::none_of(builds.begin(), builds.end(), fits))) {
      builds = candidates(all, false);
    }
    for (const TorchBuild& build : builds) {
      if (!choice.build && fits(build)) choice.build = build;
    }
    add_losers(all, builds, choice);
    return choice;
  }

 private:
  [[nodiscard]] bool is_installed(const TorchBuild& build) const {
    return installed_.is_known() && !installed_->conda_prefix && build.backend == installed_->backend &&
           text_of(build.version) == before(installed_->version.text, "+") &&
           text_of(build.runtime) == release_text(installed_->release);
  }

  [[nodiscard]] bool installed_one_serves(const optional<TorchBuild>& published) const {
    if (!installed_.is_known() || installed_->backend != target_.backend) return false;
    if (!requirement_.admits(installed_->version.text) || wanted_.keeps_toolkit) return false;
    TorchBuild own{installed_->version, installed_->backend, installed_->release};
    own.architectures =
        installed_->architectures.empty() && published ? published->architectures : installed_->architectures;
    Obstacles obstacles;
    add_device_obstacles(own, obstacles);
    return obstacles.empty();
  }

  // Greater is better. Extensions go on working with the same release, and PyPI's build needs no index.
  [[nodiscard]] auto rank(const TorchBuild& build) const {
    const Version version = build.version.value_or(Version());
    const Version runtime = build.runtime.value_or(Version());
    const bool has_its_minor = installed_.is_known() && installed_->version.has_release_of(version);
    const bool has_its_patch = has_its_minor && installed_->version.patch == version.patch;
    const Integer number = runtime.major * 100 + runtime.minor.value_or(0);
    Integer distance = 0;
    if (wanted_.toolkit) {
      distance = std::abs(number - wanted_.toolkit->major * 100 - wanted_.toolkit->minor.value_or(0));
    }
    // A driver runs a later minor too, but cannot compile its portable code.
    const bool is_ahead = target_.inventory != nullptr && target_.inventory->api_version &&
                          target_.inventory->api_version->is_before(runtime);
    return std::tuple(has_its_patch, has_its_minor, version.major, version.minor, version.patch, -distance, !is_ahead,
                      build.is_on_pypi, is_ahead ? -number : number);
  }

  // The best first.
  [[nodiscard]] TorchBuilds candidates(const TorchBuilds& all, bool from_conda) const {
    TorchBuilds builds;
    for (const TorchBuild& build : all) {
      const bool is_meant = target_.backend ? build.backend == target_.backend : build.is_on_pypi;
      if (!is_meant || build.platform != platform_name(snapshot_.platform)) continue;
      if (build.version ? !from_conda && requirement_.admits(build.version->text) : from_conda) builds.push_back(build);
    }
    std::stable_sort(builds.begin(), builds.end(), [&](auto& one, auto& other) { return rank(other) < rank(one); });
    return builds;
  }

  void add_device_obstacles(const TorchBuild& build, Obstacles& obstacles) const {
    const Vendor* vendor = vendor_for(build.backend);
    if (vendor == nullptr) return;
    const Architectures code = vendor->architectures.parse_all(build.architectures);
    Strings lacking;
    for (const string& device : target_.architectures) {
      if (vendor->architectures.coverage(code, device, build.runtime) == Coverage::none) lacking.push_back(device);
    }
    if (!lacking.empty() && !code.empty()) obstacles.push_back({{}, "it has no code for " + join(lacking)});
    if (target_.inventory == nullptr || !build.runtime) return;
    for (const Finding& finding : vendor->check_driver(*build.runtime, *target_.inventory, Severity::error).all) {
      obstacles.push_back({Obstacle::Kind::driver, finding.message, finding.fix.remedies[0].summary});
    }
    const optional<Version>& api = target_.inventory->api_version;
    if (build.takes_system_runtime && api && (api->major != build.runtime->major || api->is_before(*build.runtime))) {
      const string runtime = runtime_title(build.backend, build.runtime);
      obstacles.push_back({Obstacle::Kind::driver, format("it needs the system's {}", {runtime}), "Update the system"});
    }
  }

  [[nodiscard]] bool goes_with_toolkit(const TorchBuild& build) const {
    if (!wanted_.keeps_toolkit || !wanted_.toolkit || !build.runtime) return true;
    const bool can_mix = vendor_for(build.backend)->minors_can_mix && !machine_.request.strict;
    return can_mix ? build.runtime->major == wanted_.toolkit->major : build.runtime->has_release_of(*wanted_.toolkit);
  }

  [[nodiscard]] Obstacles obstacles_of(const TorchBuild& build) const {
    Obstacles obstacles;
    if (build.is_only_listed) {
      obstacles.push_back({{}, "the installed torch lists it, but it is not known to be published"});
    }
    if (!goes_with_toolkit(build)) obstacles.push_back({{}, "it does not go with the toolkit"});
    add_device_obstacles(build, obstacles);
    const string python = snapshot_.python.is_known() ? python_name(*snapshot_.python) : "";
    if (!python.empty() && !build.pythons.empty() && !has(build.pythons, python)) {
      obstacles.push_back({Obstacle::Kind::python, "it has no wheel for Python " + python,
                           "Use an environment with Python " + before(build.pythons.back(), "t")});
    }
    const optional<Version>& libc = snapshot_.system.libc;
    if (libc && build.oldest_libc && libc->is_before(*build.oldest_libc)) {
      obstacles.push_back({Obstacle::Kind::libc,
                           format("it needs glibc {}, and this system has {}", {build.oldest_libc->text, libc->text}),
                           "Use a newer system, or a container"});
    }
    for (const auto& [name, version] : build.companions) {
      if (version.empty() && versions_.count(name) > 0) obstacles.push_back({{}, format("it has no {}", {name})});
    }
    return obstacles;
  }

  static void add_loser(const string& runtime, const string& version, const string& reason, TorchChoice& choice) {
    for (LostBuilds& group : choice.lost) {
      if (group.runtime != runtime || group.reason != reason) continue;
      Strings ends = {group.oldest, group.newest, version};
      sort_naturally(ends);
      group.oldest = ends.front();
      group.newest = ends.back();
      return;
    }
    choice.lost.push_back({runtime, version, version, reason});
  }

  // Those that are newer than the winner, or would have been preferred.
  void add_losers(const TorchBuilds& all, const TorchBuilds& builds, TorchChoice& choice) const {
    const optional<TorchBuild>& winner = choice.build;
    const auto is_newer = [&](const TorchBuild& build) {
      return !winner || (winner->version && build.version && winner->version->is_before(*build.version));
    };
    std::vector<Obstacle::Kind> offered = {Obstacle::Kind::other};
    Strings releases;
    for (const TorchBuild& build : builds) {
      releases.push_back(text_of(build.version));
      if (!is_newer(build) && !(rank(*winner) < rank(build))) continue;
      const Obstacles obstacles = obstacles_of(build);
      const string reason = obstacles.empty() ? "it would run, but the installed release is kept" : obstacles[0].reason;
      add_loser(runtime_title(build.backend, build.runtime), text_of(build.version), reason, choice);
      if (winner || obstacles.size() != 1 || std::count(offered.begin(), offered.end(), obstacles[0].kind) > 0) {
        continue;
      }
      offered.push_back(obstacles[0].kind);
      choice.ways_out.or_else(advice(format("{}, for {}: {}", {obstacles[0].way_out, build.title(), reason})));
    }
    for (const TorchBuild& build : winner && winner->version ? all : TorchBuilds()) {
      if (!is_newer(build) || has(releases, build.version->text) || !requirement_.admits(build.version->text)) continue;
      const string runtime = runtime_title(winner->backend, {});
      add_loser("", build.version->text, format("no build for {} on {} is known", {runtime, winner->platform}), choice);
    }
  }

  const Machine& machine_;
  const Snapshot& snapshot_;
  const TorchTarget& target_;
  const Replacement& wanted_;
  const Requirement requirement_;
  const Probed<Demand> installed_;
  const StringMap versions_;
};

bool has_any_torch(const Vendor& vendor, const Strings& devices) {
  for (const TorchBuild& build : extras().torches.builds(Absent{})) {
    const Architectures code =
        vendor.architectures.parse_all(build.backend == vendor.backend ? build.architectures : Strings());
    for (const string& device : devices) {
      if (vendor.architectures.coverage(code, device, build.runtime) != Coverage::none) return true;
    }
  }
  return false;
}

}  // namespace

string TorchBuild::title() const {
  if (!version) return "conda-forge's torch for " + runtime_title(backend, runtime);
  return format(label.empty() ? "torch {}" : "torch {}+{}", {version->text, label});
}

string LostBuilds::title() const {
  const string releases = oldest == newest ? newest : format("{} to {}", {oldest, newest});
  return trim("torch " + releases) + (runtime.empty() ? "" : " for " + runtime);
}

string platform_name(const Platform& platform) {
  return format("{}-{}", {platform.system, known_processor(platform.processor).value_or(platform.processor)});
}

string runtime_title(const Backend& backend, const optional<Version>& release) {
  return vendor_for(backend) == nullptr ? "the processor" : short_runtime_title(backend, release);
}

const Inventory* devices_of(const Snapshot& snapshot, const Backend& backend) {
  const Inventory* own =
      snapshot.surroundings ? inventory_of(snapshot.surroundings->inventories, backend.name) : nullptr;
  return own != nullptr ? own : inventory_of(snapshot.inventories, backend.name);
}

Strings devices_named(const Vendor& vendor, const Strings& words) {
  Strings devices;
  for (const Architecture& each : vendor.architectures.parse_all(words).all) {
    add_once(devices, split(vendor.architectures.readable(each), " :")[0]);
  }
  return devices;
}

TorchTarget visible_target(const Snapshot& snapshot) {
  for (const Vendor& vendor : vendors()) {
    const Inventory* inventory = devices_of(snapshot, vendor.backend);
    if (inventory == nullptr || inventory->devices.empty()) continue;
    if (vendor.also_serves_processors && !has_any_torch(vendor, inventory->architectures())) continue;
    return {vendor.backend, inventory->architectures(), inventory};
  }
  return {};
}

// A saved report has them among its packages.
StringMap installed_versions(const Snapshot& snapshot) {
  StringMap versions;
  if (snapshot.torch.is_known()) versions["torch"] = snapshot.torch->version.text;
  for (const auto& [name, version] : snapshot.surroundings ? snapshot.surroundings->packages : snapshot.packages) {
    if (!version.empty() && (name == "torch" || has(extras().torches.companions, name))) versions[name] = version;
  }
  return versions;
}

TorchChoice choose_torch(const Machine& machine, const TorchTarget& target, const Replacement& wanted) {
  return Chooser(machine, target, wanted).choose();
}

}  // namespace accel
