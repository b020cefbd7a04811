// The parsers over tool outputs that people have posted. Those are not part of the project: ACCEL_TEST_SAMPLES
// names their folder, whose index.tsv gives each file's expected values as key=value;key=value.
#include <gtest/gtest.h>

#include "base/quoting.h"
#include "base/settings.h"
#include "decide/variant.h"
#include "devices/probes.h"
#include "devices/tool.h"
#include "host/environment.h"
#include "host/files.h"
#include "vendors/ascend.h"
#include "vendors/cuda/cuda.h"
#include "vendors/musa.h"
#include "vendors/rocm/rocm.h"

namespace accel {
namespace {

// Files that the product never opens and tools that it never runs.
constexpr View unread_samples =
    "amd/clang- amd/hipconfig- cambricon/cncc- cambricon/version.txt graphcore/popc- hexagon/ intel/ paddle/ "
    "torch/collect_env- nvidia/version.";

// Values that the product does not report. Nor are those compared that it takes from another file than the sample.
constexpr View unreported_keys =
    "tool firmware runtime inner built build module cards ids bdf_0 bdf_1 device_type npu_name mcu_rows "
    "multi_ipu_groups "
    "attached nics gfx_target_version ret exit stream index bus nvml";

Table device_values(ToolParser parse, const string& text) {
  Inventory inventory;
  const bool understood = parse(printable(text), inventory);
  size_t instances = 0;
  for (const Device& device : inventory.devices) instances += contains(device.id, ":") ? 1 : 0;
  const Device first = inventory.devices.empty() ? Device() : inventory.devices[0];
  Table values = {
      {"driver", inventory.driver}, {"memory_mib", first.memory_mib}, {"mig_devices", std::to_string(instances)}};
  for (const char* key : {"count", "gpus", "gpu", "chips"}) {
    values[key] = std::to_string(inventory.devices.size() - instances);
  }
  for (const char* key : {"name", "chip_name"}) values[key] = first.name;
  for (const char* key : {"arch", "compute_cap"}) values[key] = first.architecture;
  values["error"] = understood ? "" : "*";
  return values;
}

// A topology is passed on as printed, so this shows that cleaning it keeps its cells.
Table topology_values(const string& text) {
  std::vector<Words> rows;
  for (const string& line : lines(printable(before(either(after(text, "Link Type"), text), "Numa Nodes")))) {
    const Words cells = split(line);
    const bool device_row = cells.size() > 1 && !leading(line, "GNP").empty() && !starts_with(line, "NIC");
    if (device_row) rows.push_back(cells);
  }
  const string link = rows.size() > 1 ? rows[0][2] : "";
  return {{"gpus", std::to_string(rows.size())},
          {"count", std::to_string(rows.size())},
          {"link_0_1", link},
          {"link_12_13", link}};
}

Table sample_values(const string& file, const string& text) {
  const auto is = [&](View start) { return starts_with(file, start); };
  if (contains(file, "-topo")) return topology_values(text);
  if (is("torch/")) {
    Torch torch;
    is("torch/version.py") ? parse_version_py(text, torch) : parse_libtorch(text, "", torch);
    return {
        {"version", torch.version}, {"cuda", torch.cuda}, {"hip", torch.hip}, {"rocm", torch.rocm}, {"xpu", torch.xpu}};
  }
  if (is("colossalai/")) {
    const Variant variant = read_variant(after(text, "+"));
    return {{"version", before(text, "+")}, {"torch", variant.torch.text()}, {"cuda", variant.release.text()}};
  }
  if (is("nvidia/nvcc")) {
    return {{"version", parse_nvcc_version(text)}, {"release", Version(parse_nvcc_version(text)).release()}};
  }
  if (is("amd/hipcc")) {
    return {{"hip", parse_hip_banner(text)}, {"clang", Version(word_after(text, "clang version")).text()}};
  }
  if (is("amd/hipVersion") || is("amd/share-hip")) return {{"hip", parse_version_parts(text, "HIP")}};
  if (is("amd/rocm_version")) return {{"rocm", parse_version_parts(text, "ROCM")}};
  if (is("amd/info-version")) return {{"rocm", Version(bare_value(text)).text()}};
  if (is("ascend/bisheng") || is("ascend/ccec")) return {{"clang", word_after(text, "clang version")}};
  if (is("ascend/torch_npu")) return {{"version", assigned_value(text, "__version__")}};
  if (is("ascend/driver")) return {{"driver", assigned_value(text, "Version")}};
  if (is("ascend/") && !is("ascend/npu-smi")) return {{"cann", parse_cann_release(text)}};
  if (is("musa/mcc")) return {{contains(text, "mcc version") ? "mcc" : "clang", parse_mcc_version(text)}};
  if (is("musa/") && !is("musa/mthreads")) return {{"version", parse_musa_release(text)}};
  // This one was posted without its header.
  if (contains(file, "query-jetson")) return device_values(parse_nvidia_query, "index, name, a, b, c, d, e\n" + text);
  const std::pair<View, ToolParser> parsers[] = {{"nvidia/nvidia-smi-L", parse_nvidia_list},
                                                 {"nvidia/proc", parse_nvidia_module},
                                                 {"nvidia/", parse_nvidia_query},
                                                 {"amd/kfd", parse_kfd_node},
                                                 {"amd/", parse_amd_tool},
                                                 {"ascend/", parse_npu_smi},
                                                 {"musa/", parse_mthreads_gmi},
                                                 {"kunlun/", parse_xpu_smi},
                                                 {"cambricon/", parse_cnmon},
                                                 {"graphcore/", parse_gc_info}};
  for (const auto& [start, parse] : parsers) {
    if (is(start)) return device_values(parse, text);
  }
  return {};
}

TEST(Samples, GiveTheValuesInTheirIndex) {
  const string& folder = get(host::environment(), "ACCEL_TEST_SAMPLES");
  if (folder.empty()) GTEST_SKIP() << "ACCEL_TEST_SAMPLES is not set";
  const Words index = lines(host::read_text(folder + "/index.tsv").text);
  ASSERT_GT(index.size(), 1U);
  for (size_t row = 1; row < index.size(); ++row) {
    const Words cells = fields(index[row], '\t');
    bool unread = false;
    for (const string& start : split(unread_samples)) unread = unread || starts_with(cells[0], start);
    if (unread) continue;
    const string text = host::read_text(fill("{}/{}", {folder, cells[0]})).text;
    for (const string& saved : {text, replace_all(text, "\n", "\r\n")}) {
      const Table values = sample_values(cells[0], saved);
      int compared = 0;
      for (const string& expected : split(cells[2], ";")) {
        const string key = before(expected, "=");
        if (has(split(unreported_keys), key) || values.count(key) == 0) continue;
        ++compared;
        EXPECT_EQ(get(values, key), key == "error" ? "*" : after(expected, "=")) << cells[0] << ": " << key;
      }
      // A listing of cards says how many chips there are at least.
      if (compared == 0) {
        EXPECT_EQ("cards=" + get(values, "chips"), before(cells[2], ";")) << cells[0];
      }
    }
  }
}

}  // namespace
}  // namespace accel
