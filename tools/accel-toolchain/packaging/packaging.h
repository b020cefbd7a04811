// A package's version, name and requirements.
#pragma once

#include "base/pep440.h"
#include "extras/extras.h"
#include "model/plan.h"
#include "model/request.h"
#include "model/snapshot.h"
#include "probe/probe.h"
#include "record/build_record.h"
#include "system/system.h"

namespace accel {

enum class Channel { release, nightly, test };
// In the order of the enum.
Strings channel_names();

// Without a base, the version comes from the source folder's git tags, or from PKG-INFO in an sdist.
PackageVersion channel_version(const System& system, const Path& source, Channel channel,
                               const optional<PackageVersion>& base);

// pip refuses an sdist that it has looked up by name if that builds as any other version, even one with a variant.
optional<PackageVersion> version_that_pip_expects(const System& system, const Path& source);

// From `git describe --tags --long --dirty`:  name-1.2.0-3-gabc123-dirty
// `date` marks a dirty tree. Nothing if the tag is no version.
optional<PackageVersion> version_from_git(string_view description, string_view date);

// Throws a UsageError unless the text is a package's name.
string require_package_name(string_view text);
// The plan must have no error.
string variant_package_name(const string& name, const Request& request, const Plan& plan);

// torch==2.10.* or, for its stable ABI, torch>=2.10. Nothing for a build without torch.
optional<string> torch_requirement(const BuildRecord& record);

// The vendor's wheels of the runtime and then of each needed library, as far as it has them.
std::vector<RuntimeWheel> runtime_wheels(const BuildRecord& record);

// Of a PEP 825 wheel variant, each as  namespace :: feature :: value
VariantProperties variant_properties(const Plan& plan);

}  // namespace accel
