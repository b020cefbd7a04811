// The parsers over tool outputs that people have posted. Those are not part of the project: ACCEL_TEST_SAMPLES
// names their folder, whose index.tsv gives each file's expected values as key=value;key=value.
#include <gtest/gtest.h>

#include "base/line_formats.h"
#include "base/quoting.h"
#include "choose/variant.h"
#include "probe/full/tool_queries.h"
#include "probe/host_compilers.h"
#include "probe/probe.h"
#include "probe/torch_files.h"
#include "vendors/amd/rocm_probe.h"
#include "vendors/cambricon/full/cambricon_probe.h"
#include "vendors/graphcore/full/graphcore_probe.h"
#include "vendors/huawei/ascend_probe.h"
#include "vendors/huawei/full/ascend_device_probe.h"
#include "vendors/intel/full/sycl_device_probe.h"
#include "vendors/intel/oneapi_probe.h"
#include "vendors/kunlunxin/full/kunlun_probe.h"
#include "vendors/moore_threads/full/gmi_probe.h"
#include "vendors/moore_threads/musa_probe.h"
#include "vendors/nvidia/cuda_probe.h"
#include "vendors/nvidia/nvcc_formats.h"

namespace accel {
namespace {

// Files that the product never opens and tools that it never runs.
constexpr string_view unread_samples =
    "amd/clang- amd/hipconfig- cambricon/cncc- cambricon/version.txt graphcore/popc- hexagon/ paddle/ "
    "torch/collect_env- nvidia/version.";

// By the start of a file's name, the values that the product does not report or takes from another file.
// Any other key that a parser does not give fails the test.
const StringMap& unreported_keys() {
  static const StringMap keys = {
      {"amd/amd-smi-list", "bdf_0 bdf_1"},
      {"amd/amd-smi-version", "rocm tool"},
      {"amd/hipcc", "clang rocm"},
      {"amd/kfd", "gfx_target_version"},
      {"amd/rocm_version.h", "build"},
      {"amd/rocminfo", "device_type"},
      {"ascend/", "built inner"},
      {"ascend/install.info", "arch"},
      {"ascend/npu-smi", "firmware npu_name ret exit ids tool mcu_rows"},
      {"ascend/npu-smi-info", "cards"},
      {"cambricon/", "tool"},
      {"graphcore/", "multi_ipu_groups"},
      {"kunlun/", "runtime attached cards"},
      {"intel/", "build"},
      {"musa/mcc-5", "clang"},
      {"musa/mcc-sdk", "mcc"},
      {"musa/mthreads", "tool attached"},
      {"nvidia/nvidia-smi-error", "exit stream bus index nvml"},
      {"nvidia/proc", "module"},
  };
  return keys;
}

bool is_unreported(const string& file, const string& key) {
  for (const auto& [start, keys] : unreported_keys()) {
    if (starts_with(file, start) && has(split(keys), key)) return true;
  }
  return false;
}

StringMap device_values(ToolParser parse, const string& text) {
  const ToolReport report = parse(printable(text));
  size_t instances = 0;
  for (const Device& device : report.devices) instances += contains(device.id, ":") ? 1 : 0;
  const Device first = report.devices.empty() ? Device() : report.devices[0];
  StringMap values = {{"driver", text_of(report.driver)}, {"mig_devices", std::to_string(instances)}};
  values["memory_mib"] = first.memory_mib ? std::to_string(*first.memory_mib) : "";
  for (const char* key : {"count", "gpus", "gpu", "chips", "cards"}) {
    values[key] = std::to_string(report.devices.size() - instances);
  }
  for (const char* key : {"name", "chip_name"}) values[key] = first.name.value_or("");
  for (const char* key : {"arch", "compute_cap"}) values[key] = first.architecture.value_or("");
  values["error"] = report.is_recognized ? "" : "*";
  return values;
}

StringMap torch_values(const Probed<Torch>& torch) {
  StringMap values = {{"version", torch->version.text}};
  for (const char* field : {"cuda", "hip", "rocm", "xpu"}) values[field] = text_of(version_of(torch->runtimes, field));
  return values;
}

StringMap sample_values(const string& file, const string& text) {
  const auto is = [&](string_view start) { return starts_with(file, start); };
  if (is("torch/version.py")) return torch_values(parse_version_py(text));
  if (is("torch/")) return torch_values(parse_libtorch(text, ""));
  if (is("colossalai/")) {
    const VariantLabel label = parse_variant_label(after(text, "+")).value_or(VariantLabel());
    return {{"version", before(text, "+")}, {"torch", text_of(label.torch)}, {"cuda", text_of(label.release)}};
  }
  if (is("nvidia/nvcc")) {
    const optional<Version> version = nvidia::parse_nvcc_version(text);
    return {{"version", text_of(version)}, {"release", release_text(version)}};
  }
  if (is("amd/hipcc")) return {{"hip", text_of(amd::parse_hip_banner(text))}};
  if (is("amd/hipVersion") || is("amd/share-hip")) return {{"hip", text_of(amd::parse_version_parts(text, "HIP"))}};
  if (is("amd/rocm_version")) return {{"rocm", text_of(amd::parse_version_parts(text, "ROCM"))}};
  if (is("amd/info-version")) return {{"rocm", text_of(amd::parse_release_file(text))}};
  if (is("ascend/bisheng") || is("ascend/ccec")) return {{"clang", text_of(huawei::parse_bisheng_version(text))}};
  if (is("ascend/torch_npu")) return {{"version", assigned_value(text, "__version__")}};
  if (is("ascend/driver")) return {{"driver", text_of(huawei::parse_driver_file(text))}};
  if (is("ascend/") && !is("ascend/npu-smi")) return {{"cann", text_of(huawei::parse_cann_release(text))}};
  if (is("intel/")) return {{"version", text_of(intel::parse_icpx_version(text))}};
  if (is("musa/mcc")) {
    return {{contains(text, "mcc version") ? "mcc" : "clang", text_of(moore_threads::parse_mcc_version(text))}};
  }
  if (is("musa/") && !is("musa/mthreads")) return {{"version", text_of(moore_threads::parse_musa_release(text))}};
  // This one was posted without its header.
  if (contains(file, "query-jetson")) {
    return device_values(nvidia::parse_smi_query, "index, name, a, b, c, d, e\n" + text);
  }
  const std::pair<string_view, ToolParser> parsers[] = {{"nvidia/nvidia-smi-L", nvidia::parse_smi_list},
                                                        {"nvidia/proc", nvidia::parse_module_version},
                                                        {"nvidia/", nvidia::parse_smi_query},
                                                        {"amd/kfd", amd::parse_kfd_node},
                                                        {"amd/", amd::parse_tool_output},
                                                        {"ascend/", huawei::parse_npu_smi},
                                                        {"musa/", moore_threads::parse_mthreads_gmi},
                                                        {"kunlun/", kunlunxin::parse_xpu_smi},
                                                        {"cambricon/", cambricon::parse_cnmon},
                                                        {"graphcore/", graphcore::parse_gc_info}};
  for (const auto& [start, parse] : parsers) {
    if (is(start)) return device_values(parse, text);
  }
  return {};
}

// The product does not parse a topology. It passes the table on, so cleaning must keep every cell.
void expect_cells_kept(const string& text) {
  const string cleaned = clean_topology(text);
  EXPECT_FALSE(contains(cleaned, "\x1b") || contains(cleaned, "\r"));
  size_t at = 0;
  for (const string& cell : split(text)) {
    if (contains(cell, "[")) continue;
    at = cleaned.find(cell, at);
    ASSERT_NE(at, string::npos) << cell;
    at += cell.size();
  }
}

void expect_values(const string& file, const string& text, const string& expectations) {
  const StringMap values = sample_values(file, text);
  int compared = 0;
  for (const string& expected : split(expectations, ";")) {
    const string key = before(expected, "=");
    if (is_unreported(file, key)) continue;
    ++compared;
    EXPECT_EQ(values.count(key), 1U) << "no parser gives " << key;
    EXPECT_EQ(get(values, key), key == "error" ? "*" : after(expected, "=")) << key;
  }
  EXPECT_GT(compared, 0);
}

TEST(Samples, GiveTheValuesInTheirIndex) {
  const std::unique_ptr<System> system = make_native_system("unit_tests");
  const string& folder = get(system->environment(), "ACCEL_TEST_SAMPLES");
  if (folder.empty()) GTEST_SKIP() << "ACCEL_TEST_SAMPLES is not set";
  Probe probe(*system);
  const Strings index = lines(*probe.read_text(folder + "/index.tsv"));
  ASSERT_GT(index.size(), 1U);
  for (size_t row = 1; row < index.size(); ++row) {
    const Strings cells = fields(index[row], '\t');
    const string& file = cells[0];
    SCOPED_TRACE(file);
    bool is_unread = false;
    for (const string& start : split(unread_samples)) is_unread = is_unread || starts_with(file, start);
    if (is_unread) continue;
    const optional<string> text = probe.read_text(format("{}/{}", {folder, file}));
    ASSERT_TRUE(text);
    for (const string& saved : {*text, replace_all(*text, "\n", "\r\n")}) {
      if (contains(file, "-topo")) {
        expect_cells_kept(saved);
      } else {
        expect_values(file, saved, cells[2]);
      }
    }
  }
}

}  // namespace
}  // namespace accel
