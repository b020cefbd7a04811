// The rules, on snapshots that are built by hand.
#include <gtest/gtest.h>

#include "choose/choose.h"
#include "output/findings_text.h"
#include "support/machines.h"

namespace accel {
namespace {

// Such as "ok +cu124", or "error toolkit-major-mismatch". Notes are left out.
string outcome(const Machine& machine) {
  const Plan plan = choose(machine);
  Strings words = {plan.findings.status()};
  add_once(words, plan.variant.value_or(""));
  for (const Finding& finding : plan.findings.all) {
    if (finding.severity != Severity::note) words.push_back(code_name(finding.code));
  }
  return join(words, " ");
}

Fix fix_for(const Machine& machine, Code code) {
  for (const Finding& finding : choose(machine).findings.all) {
    if (finding.code == code) return finding.fix;
  }
  return {};
}

TEST(Rules, ThePlanHoldsTheBuildSettings) {
  const Plan plan = choose(cuda_machine());
  EXPECT_EQ(outcome(cuda_machine()), "ok +cu124");
  EXPECT_EQ(get(plan.settings.environment, "CUDA_HOME"), "/usr/local/cuda-12.4");
  EXPECT_EQ(get(plan.settings.cmake_variables, "CMAKE_CUDA_ARCHITECTURES"), "80-real");
}

TEST(Rules, TheNearestToolkitWinsOverAnEarlierOne) {
  Machine machine = cuda_machine();
  cuda_search(machine).installations = {cuda_installation(13, 0, Source::path), cuda_installation(12, 8),
                                        cuda_installation(12, 4)};
  EXPECT_EQ(get(choose(machine).settings.environment, "CUDA_HOME"), "/usr/local/cuda-12.4");
}

TEST(Rules, StrictAndAllowActOnce) {
  Machine machine = cuda_machine();
  cuda_search(machine).installations = {cuda_installation(12, 8)};
  EXPECT_EQ(outcome(machine), "warning +cu124 toolkit-minor-mismatch");
  machine.request.strict = true;
  EXPECT_EQ(outcome(machine), "error toolkit-minor-mismatch");
  EXPECT_TRUE(choose(machine).settings.environment.empty());
  machine.request.allowed_codes = {Code::toolkit_minor_mismatch};
  EXPECT_EQ(outcome(machine), "warning +cu124 toolkit-minor-mismatch");
  EXPECT_FALSE(choose(machine).settings.environment.empty());
}

TEST(Rules, UnknownIsNotAbsent) {
  Machine machine = cuda_machine();
  machine.snapshot.torch = Absent{};
  cuda_search(machine).installations.clear();
  EXPECT_EQ(outcome(machine), "ok +cpu");
  machine.snapshot.vendors[0].search = Unknown{"it timed out"};
  EXPECT_EQ(outcome(machine), "error answer-unknown");

  machine = cuda_machine();
  machine.snapshot.torch = Unknown{"it timed out"};
  EXPECT_EQ(outcome(machine), "error torch-unreadable");
}

TEST(Rules, AnErrorInTheSettingsIsPartOfTheVerdict) {
  Machine machine = cuda_machine();
  cuda_search(machine).installations[0].toolkit->links = {{"bin/nvcc", "/elsewhere/nvcc"}};
  EXPECT_EQ(outcome(machine), "ok +cu124");
  machine.snapshot.cache_folder = Absent{"no folder can be written"};
  EXPECT_EQ(outcome(machine), "error cache-unusable");
}

TEST(Rules, AFixIsDataAndItsTextIsDrawnFromThat) {
  Machine machine = cuda_machine();
  machine.snapshot.torch->runtimes.clear();
  const Fix fix = fix_for(machine, Code::torch_cpu_only);
  ASSERT_FALSE(fix.remedies.empty());
  const Install install = fix.remedies[0].install.value_or(Install());
  EXPECT_EQ(install.environment, "/venv/bin/python");
  EXPECT_EQ(install.index, "https://download.pytorch.org/whl/cu124");
  EXPECT_TRUE(contains(fix_text(fix, Platform()), "\n  " + Platform().command_line(install_words(install))));
}

TEST(Rules, FollowTheSnapshotsPlatform) {
  Machine machine = cuda_machine();
  machine.snapshot.platform.list_separator = ";";
  machine.request.environment["PATH"] = "C:/tools;C:/more";
  EXPECT_EQ(get(choose(machine).settings.environment, "PATH"), "/usr/local/cuda-12.4/bin;C:/tools;C:/more");
}

TEST(Rules, DevicesThatWereNotListedCannotPassARuntimeCheck) {
  Machine machine = cuda_machine();
  machine.request.runtime = true;
  EXPECT_EQ(outcome(machine), "ok +cu124");
  machine.snapshot.inventories.clear();
  EXPECT_EQ(outcome(machine), "error answer-unknown");
}

}  // namespace
}  // namespace accel
