// Audits, for people and as JSON.
#include "base/quoting.h"
#include "output/full/for_programs.h"
#include "output/full/pick_text.h"
#include "verify/ship_audit.h"

namespace accel {

string audits_text(const std::vector<ShipAudit>& audits, const TextStyle& style) {
  string text;
  for (const ShipAudit& audit : audits) {
    text += format("{}: {}\n{}", {one_line(audit.name), painted_status(audit.findings.status(), style),
                                  findings_text(audit.findings, style)});
  }
  return text;
}

Json audits_json(const std::vector<ShipAudit>& audits, const Platform& platform) {
  Findings all;
  Json targets = Json::array();
  for (const ShipAudit& audit : audits) {
    all.add(audit.findings);
    Json run_paths = Json::object();
    for (const auto& [library, entries] : audit.repairs.run_paths) run_paths.set(library, entries);
    Json repairs = Json().set("unbundled", audit.repairs.unbundled).set("drivers", audit.repairs.drivers);
    repairs.set("requirements", audit.repairs.requirements).set("run_paths", run_paths);
    Json target = Json().set("target", audit.name).set("status", audit.findings.status());
    target.set("claims", claims_json(audit.claims)).set("repairs", repairs);
    targets.push(target.set("findings", findings_json(audit.findings, platform)));
  }
  return json_document()
      .set("status", all.status())
      .set("findings", findings_json(all, platform))
      .set("targets", targets);
}

}  // namespace accel
