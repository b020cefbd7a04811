// The report and the list of devices: probing for them, their JSON and their text.
#pragma once

#include "base/json.h"
#include "model/device.h"
#include "model/plan.h"
#include "model/snapshot.h"
#include "probe/machine.h"

namespace accel {

SystemDetails probe_system_details(const System& system);
// Without names, the usual packages are listed. A limit that is passed cuts the snapshot short, and is no failure.
Snapshot probe_for_report(System& system, const Request& request, Scope scope, const Strings& package_names);

Json report_json(const Machine& machine, const Plan& plan);

enum class Markup { plain, markdown };

string report_text(const Json& report, const string& verdict, Markup markup);

Json accelerators_json(const Inventories& inventories);
// The devices that the APIs offer.
Json api_devices_json(const Inventories& inventories);
string devices_text(const Inventories& inventories);

}  // namespace accel
