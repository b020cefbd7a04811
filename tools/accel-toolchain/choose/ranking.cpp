#include "choose/ranking.h"

#include "vendors/needs.h"

namespace accel {
namespace {

// A release candidate such as 8.0.RC3 has no third number, and precedes 8.0.0.
bool is_newer(const Version& one, const Version& other) {
  if (!one.has_release_of(other)) return one.compare(other) > 0;
  return one.patch > other.patch;
}

bool beats(const Assessment& later, const Assessment& earlier) {
  if (later.findings.failed() != earlier.findings.failed()) return earlier.findings.failed();
  if (later.has_named_release != earlier.has_named_release) return later.has_named_release;
  if (later.is_whole != earlier.is_whole && !later.findings.failed()) return later.is_whole;
  // It may have been installed for another project, so being a little nearer does not count.
  if (later.source == Source::store && later.distance > 0 && !later.findings.failed()) return false;
  if (later.distance != earlier.distance) return later.distance < earlier.distance;
  const bool both_standard = later.source == Source::standard_folder && earlier.source == Source::standard_folder;
  return both_standard && is_newer(later.build.toolkit.version, earlier.build.toolkit.version);
}

}  // namespace

Ranking::Ranking(const Machine& whole_machine, const VendorSnapshot& own)
    : machine(whole_machine), search(*own.search), vendor(*vendor_for(own.backend)) {
  for (const Installation& installation : search.installations) {
    assessments_.push_back(installation.toolkit.is_known() ? assess(machine, own, installation) : Assessment());
  }
}

const Assessment* Ranking::at(const optional<size_t>& position) const {
  const bool is_usable = position && search.installations[*position].toolkit.is_known();
  return is_usable ? &assessments_[*position] : nullptr;
}

const Assessment* Ranking::best() const {
  const Assessment* leader = nullptr;
  for (size_t position = 0; position < assessments_.size(); ++position) {
    const Assessment* next = at(position);
    if (next != nullptr && (leader == nullptr || beats(*next, *leader))) leader = next;
  }
  return leader;
}

bool Ranking::fits_demand_exactly(const Assessment& assessment) const {
  const bool is_demanded = demand_on(vendor, machine.snapshot).is_known();
  return is_demanded && assessment.distance == 0 && assessment.is_whole && !assessment.findings.failed();
}

optional<string> Ranking::why_rejected(size_t position, const Assessment* winner) const {
  const Assessment* loser = at(position);
  if (loser == nullptr) return search.installations[position].toolkit.reason();
  if (loser == winner) return {};
  if (const Finding* error = loser->findings.first_error()) return error->message;
  if (!search.pins.empty()) return search.pins[0].setting.name + " pins another";
  for (const Finding& finding : loser->findings.all) {
    const bool is_lack = has({Code::toolkit_incomplete, Code::library_missing, Code::toolkit_too_old}, finding.code);
    if (is_lack && winner->is_whole) return finding.message;
  }
  const string& version = winner->build.toolkit.version.text;
  if (loser->distance > winner->distance) {
    return format("{} fits {} better", {version, demand_in(machine.snapshot)->framework});
  }
  return format("{}, found by {}, comes first", {version, winner->build.found_by});
}

string why_unusable(const Vendor& vendor, const ToolkitSearch& search, const Hint& hint) {
  if (!hint.installation) return format("there is no {} there", {vendor.compiler});
  return search.installations[*hint.installation].toolkit.reason();
}

}  // namespace accel
