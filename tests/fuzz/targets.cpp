#include "fuzz/targets.h"

#include <functional>
#include <stdexcept>

#include "base/errors.h"
#include "base/paths.h"
#include "base/quoting.h"
#include "base/settings.h"
#include "cli/arguments.h"
#include "decide/architectures.h"
#include "decide/build_record.h"
#include "decide/capabilities.h"
#include "decide/package_version.h"
#include "decide/variant.h"
#include "devices/library.h"
#include "devices/mask.h"
#include "devices/probes.h"
#include "output/version_files.h"
#include "torch/packages.h"
#include "vendors/ascend.h"
#include "vendors/cuda/cuda.h"
#include "vendors/musa.h"
#include "vendors/rocm/rocm.h"

namespace accel {
namespace {

void require(bool promise, int line = __builtin_LINE()) {
  if (!promise) throw std::logic_error("the promise on line " + std::to_string(line) + " is broken");
}

void fuzz_text(View input) {
  require(from_hex(to_hex(input)) == input && percent_decoded(percent_encoded(input)) == input);
  require(printable(printable(input)) == printable(input) && !contains(printable(input), "\x1b"));
  require(!contains(json_quoted(input), "\n") && !contains(cmake_quoted(input), "\n") &&
          !contains(excerpt(input), "\n"));
  percent_decoded(input);
  assigned_value(input, "a");
  defined_value(input, "A");
  bare_value(input);
  labelled_values(input, "a");
  package_key(input);
  parent(input, 2);
  require(Version(Version(input).text()).text() == Version(input).text());
  Words words = quoted_words(input);
  sort_naturally(words);
  suggestion(input, words);
}

void fuzz_torch(View input) {
  Torch package;
  Torch library;
  parse_version_py(input, package);
  parse_libtorch(before(input, "\n"), input, library);
  for (const Torch* torch : {&package, &library}) {
    require(torch->found() == torch->problem.empty());
    const Vendor* vendor = vendor_of(*torch);
    require(vendor == nullptr || Version(vendor->torch_release(*torch)).minor >= 0);
  }
}

void fuzz_toolkits(View input) {
  Toolkit toolkit;
  parse_nvcc_version(input);
  parse_nvcc_profile(input, {{"_HERE_", "/cuda/bin"}}, "INCLUDES");
  parse_host_limits(input, toolkit);
  parse_hip_banner(input);
  parse_version_parts(input, "HIP");
  parse_cann_release(input);
  parse_musa_release(input);
  parse_mcc_version(input);
  parse_host_compiler("/g++", input);
  toolkit.architectures = parse_nvcc_architectures(input);
  const Vendor& cuda = *vendor_named("cuda");
  for (const Architecture& architecture : cuda.default_architectures(toolkit).all) {
    require(!cuda.readable(architecture).empty());
  }
}

void fuzz_devices(View input) {
  for (const auto parse :
       {parse_nvidia_query, parse_nvidia_list, parse_nvidia_module, parse_kfd_node, parse_amd_tool, parse_npu_smi,
        parse_mthreads_gmi, parse_xpu_smi, parse_cnmon, parse_gc_info, parse_library_answer}) {
    Inventory inventory;
    parse(input, inventory);
    for (const Device& device : inventory.devices) {
      require(!device.id.empty());
      for (const Vendor* vendor : vendors()) require(vendor->coverage({}, device.architecture) == Coverage::none);
    }
  }
}

void fuzz_masks(View input) {
  const Devices devices = {
      {"0", "", "", "GPU-aa", "", ""}, {"1", "", "", "GPU-ab", "", ""}, {"2", "", "", "MIG-c", "", ""}};
  for (const MaskRules& rules :
       {cuda_mask_rules, rocr_mask_rules, hip_mask_rules, ascend_mask_rules, common_mask_rules}) {
    Words ids;
    const Devices visible = masked(devices, devices.size(), input, rules);
    for (const Device& device : visible) add_once(ids, device.id);
    require(ids.size() == visible.size());
    require(masked(devices, devices.size(), join(ids, ","), rules).size() == ids.size());
  }
}

void fuzz_architectures(View input) {
  for (const Vendor* vendor : vendors()) {
    const Architectures read = read_architectures(*vendor, list_items(input));
    require(vendor->spellings(read_architectures(*vendor, vendor->spellings(read))) == vendor->spellings(read));
    require(vendor->narrow(read, read).all.empty() == read.all.empty());
    for (const Architecture& architecture : read.all) require(!vendor->readable(architecture).empty());
  }
}

void fuzz_versions(View input) {
  require(read_variant(input).length <= input.size());
  for (const PackageVersion& version : {parse_package_version(input), version_from_git(input, "20260101")}) {
    if (version.release.empty()) continue;
    require(parse_package_version(version.text()).text() == version.text());
    for (const View variant : {"+cu121", "+rocm6.2", "+cu12torch2.4cxx11abiTRUE", "+mine.1"}) {
      const PackageVersion labelled = with_variant(version, variant);
      require(with_variant(labelled, variant).text() == labelled.text());
      require(parse_package_version(labelled.text()).text() == labelled.text());
    }
  }
}

void fuzz_records(View input) {
  const BuildRecord read = parse_record(input);
  require(read.empty() || !version_header(read, "X").empty());
  const BuildRecord record = {{"backend", "cpu"}, {"flag.X", string(input.substr(0, 1000))}, {"format", "1"}};
  require(parse_record(after(record_text(record), record_marker)) == record);
}

void fuzz_requests(View input) {
  Abilities abilities;
  abilities.toolkits.resize(vendors().size());
  const Words kinds = split("cuda rocm opencl");
  const std::function<void()> parsers[] = {
      [&] { why_lacking(parse_capability(string(input), kinds), abilities); },
      [&] { parse_test_targets(input, kinds); },
      [&] { parse_arguments(fields(before(input, View("\0", 1)), ' ')); },
  };
  for (const auto& parse : parsers) {
    try {
      parse();
    } catch (const UsageError& error) {
      require(*error.what() != '\0');
    }
  }
}

}  // namespace

const std::vector<FuzzTarget>& fuzz_targets() {
  static const std::vector<FuzzTarget> all = {
      {"text",
       fuzz_text,
       {"a = '1.2.3' # c\n#define A (1)\n\"a\": \"b\",\n", "\x1b[4m\xc3\xa9\xf0\x9f\x98\x80 'x 9' x10 %41"}},
      {"torch",
       fuzz_torch,
       {"__version__ = '2.6.0+rocm6.2'\ncuda: Optional[str] = None\nhip = \"6.2.1\"\nrocm = '6.2'\n",
        "2.7.1+cu128\n{\"CUDA_VERSION\", R\"(12.8)\"},{\"USE_ROCM\", \"ON\"},{\"ROCM_VERSION\", \"6.1\"}"}},
      {"toolkits",
       fuzz_toolkits,
       {"release 12.4, V12.4.131\nAllowed values 'sm_80','sm_90a'.\n",
        "TOP = $(_HERE_)/..\nINCLUDES += \"-I$(TOP)/include\"\n",
        "gcc versions later than 13\nunsupported clang version! less than 17\n#define __GNUC__ 12\n",
        "HIP version: 6.1.4-a\nHIP_VERSION_MAJOR=6\ntoolkit_running_version=[7.6:8.0.0]\n",
        "musa_toolkits {\"version\": \"4.2\"} mcc version 4.1"}},
      {"devices",
       fuzz_devices,
       {"index, name, compute_cap, memory.total [MiB]\n0, A100, 8.0, 1 MiB\n",
        "GPU 0: A (UUID: GPU-1)\n  MIG 1g Device 0: (UUID: MIG-1)\n",
        "simd_count 8\ngfx_target_version 90010\nunique_id 7\n",
        "\nAgent 1\nName: gfx90a\nDevice Type: GPU\nGPU: 0\n{\"card0\": {\"Device Name\": \"x\"}}",
        "Chip Logic ID Phy-ID\n0 0 0 0 Ascend910\nChip Count : 2\n| 0 910B | OK | 1 |\n| 0 | 0:1:0 | 2 |\n",
        "Driver Version:2.7\n0 MTT S80 |0:1:0|1MiB(2MiB)\nProduct Name : X\n",
        "| 0 / MLU370 v1 | On v4 | 0 |\n-+- Id: [0], x\n", "api\t12.4\ndevice\tA\tgpu\t8.0\tGPU-1\t1\n"}},
      {"masks", fuzz_masks, {"2,0,-1,1", "GPU-aa, MIG-c,01", "all"}},
      {"architectures",
       fuzz_architectures,
       {"8.0;9.0a+PTX 100f-real,sm_86 compute_75 Ampere", "gfx90a:xnack- gfx11-generic mp_22 Ascend910B3 dav-2201"}},
      {"versions",
       fuzz_versions,
       {"v1!2.0rc1.post2.dev3+cu121.g1", "name-1.9-3-gabc-dirty", "name-1.9-3-g3+cu", "1+cu12torch2.4cxx11abiFALSE",
        "torch1.11rocm5.6.1"}},
      {"records", fuzz_records, {"1;backend=cuda;toolkit=12.4;flag.X=a%3bb;version=1!2.0;end"}},
      {"requests",
       fuzz_requests,
       {"compute:8.0+", "cpu:sse4.2", "nvcc:12.4", "llvm -mcpu=x;cuda", "has --json --flag A=1 -h cuda -- x",
        "exec --arch=8.0 -- a"}},
  };
  return all;
}

}  // namespace accel
