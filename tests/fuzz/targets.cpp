#include "fuzz/targets.h"

#include <functional>
#include <stdexcept>

#include "base/errors.h"
#include "base/full/requirement.h"
#include "base/line_formats.h"
#include "base/quoting.h"
#include "base/secrets.h"
#include "choose/choose.h"
#include "choose/full/wheel_labels.h"
#include "choose/variant.h"
#include "cli/arguments.h"
#include "cli/editions.h"
#include "cli/full/full_commands.h"
#include "cli/request_reader.h"
#include "explain/diagnosis.h"
#include "fuzz/binary_targets.h"
#include "msvc/studio_probe.h"
#include "msvc/toolset.h"
#include "output/full/for_programs.h"
#include "output/verdict.h"
#include "packaging/packaging.h"
#include "probe/device_library.h"
#include "probe/full/isolation.h"
#include "probe/full/packages.h"
#include "probe/full/tool_queries.h"
#include "probe/host_compilers.h"
#include "probe/torch_files.h"
#include "record/build_record.h"
#include "report/machine_groups.h"
#include "report/report.h"
#include "report/saved_machine.h"
#include "support/machines.h"
#include "testing/capability_checks.h"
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

void require(bool promise, int line = __builtin_LINE()) {
  if (!promise) throw std::logic_error("the promise on line " + std::to_string(line) + " is broken");
}

void fuzz_text(string_view input) {
  require(from_hex(to_hex(input)) == input && percent_decoded(percent_encoded(input)) == input);
  require(printable(printable(input)) == printable(input) && !contains(printable(input), "\x1b"));
  require(!contains(json_quoted(input), "\n") && !contains(cmake_quoted(input), "\n") &&
          !contains(excerpt(input), "\n"));
  require(excerpt(excerpt(input)) == excerpt(input));
  const string for_powershell = powershell_quoted(input);
  require(is_ascii(for_powershell) && !contains(for_powershell, "\n"));
  // An odd quote would let cmd act on what follows.
  require(fields(cmd_quoted(input), '"').size() % 2 == 1);
  percent_decoded(input);
  assigned_value(input, "a");
  defined_value(input, "A");
  bare_value(input);
  labelled_values(input, "a");
  package_key(input);
  parent(input, 2);
  const string numbers = text_of(parse_version_numbers(input));
  require(text_of(parse_version_numbers(numbers)) == numbers);
  require(!contains(Secrets().hidden_in(format("{} https://me:hunter2@host", {replace_all(input, "hunter2", "")})),
                    "me:hunter2@"));
  Secrets secrets;
  secrets.add_setting("FLAGS", input);
  secrets.add_mirror(string(input));
  require(secrets.hidden_in_output("ok").size() < 20);
  Strings words = quoted_words(input);
  sort_naturally(words);
  suggestion(input, words);
}

void fuzz_json(string_view input) {
  parse_leading_json(input);
  require(parse_json(write_json(string(input))).value.as_text() == input);
  const ParsedJson parsed = parse_json(input);
  if (parsed.error) return;
  const string written = write_json(parsed.value);
  const ParsedJson again = parse_json(written);
  require(!again.error && write_json(again.value) == written);
}

// Whatever opens can be judged and printed, and is the same machine after another save.
void fuzz_saved_machines(string_view input) {
  Machine machine;
  try {
    machine = parse_saved_machine(input, "the file");
  } catch (const Failure& refusal) {
    require(starts_with(refusal.what(), "the file "));
    return;
  }
  const Plan plan = choose(machine);
  require(plan.findings.failed() != plan.variant.has_value());
  report_text(report_json(machine, plan), verdict_text(plan, false), Markup::markdown);
  cmake_arguments(plan);
  MachineSorter sorter;
  sorter.add("one", machine.snapshot);
  sorter.add("twin", machine.snapshot);
  require(sorter.result().groups.size() == 1);
  const string saved = saved_machine_text(machine, {});
  require(contains(saved, "***") || saved_machine_text(parse_saved_machine(saved, "the file"), {}) == saved);
}

// Whatever a log says, it is explained, and the same wherever its blocks end.
void fuzz_logs(string_view input) {
  LogScanner in_halves;
  in_halves.add(input.substr(0, input.size() / 2));
  in_halves.add(input.substr(input.size() / 2));
  const Matches matches = scan_log(input);
  require(in_halves.finish().size() == matches.size());
  questions_for(matches);
  const Machine machine;
  require(!explain(matches, {machine, Plan()}).all.empty());
}

void fuzz_requirements(string_view input) {
  marker_holds(input, {{"os_name", "posix"}});
  const optional<Requirement> requirement = parse_requirement(input);
  if (requirement) require(parse_requirement(requirement->text())->admits("2.5") == requirement->admits("2.5"));
}

void fuzz_torch(string_view input) {
  for (const Probed<Torch>& torch : {parse_version_py(input), parse_libtorch(before(input, "\n"), input)}) {
    require(torch.is_known() == torch.reason().empty());
    // A label such as +xpu names a vendor and no release.
    if (!torch.is_known() || torch->runtimes.empty()) continue;
    if (vendor_of(torch) != nullptr) require(contains(text_of(demand_of(torch)->release), "."));
  }
}

void fuzz_toolkits(string_view input) {
  Compiler compiler;
  nvidia::parse_nvcc_version(input);
  nvidia::parse_nvcc_profile(input, {{"_HERE_", "/cuda/bin"}}, "INCLUDES");
  nvidia::parse_host_limits(input, compiler);
  amd::parse_hip_banner(input);
  amd::parse_version_parts(input, "HIP");
  amd::parse_release_file(input);
  huawei::parse_cann_release(input);
  huawei::parse_bisheng_version(input);
  moore_threads::parse_musa_release(input);
  moore_threads::parse_mcc_version(input);
  intel::parse_icpx_version(input);
  intel::parse_ocloc_devices(input);
  parse_compiler_macros(input);
  parse_gcc_banner(input);
  StringMap oldest;
  parse_oldest_compiler(input, oldest);
  if (const optional<Toolset> toolset = toolset_of(string(input))) require(starts_with(input, toolset->folder));
  const ArchitectureRules& cuda = vendor_for(Backend{"cuda"})->architectures;
  for (const Architecture& architecture : cuda.defaults(nvidia::parse_nvcc_architectures(input)).all) {
    require(!cuda.readable(architecture).empty());
  }
}

// A build for just the architecture that a device reports has machine code for it.
void require_own_build_covers(const Vendor& vendor, const Device& device) {
  const string architecture = device.architecture.value_or("");
  const Architectures built = vendor.architectures.parse_all({architecture});
  if (!built.empty()) require(vendor.architectures.coverage(built, architecture, {}) == Coverage::machine_code);
}

void fuzz_devices(string_view input) {
  const std::pair<const char*, ToolParser> parsers[] = {
      {"cuda", nvidia::parse_smi_query},      {"cuda", nvidia::parse_smi_list},
      {"cuda", nvidia::parse_module_version}, {"rocm", amd::parse_kfd_node},
      {"rocm", amd::parse_tool_output},       {"rocm", amd::parse_hip_info},
      {"ascend", huawei::parse_npu_smi},      {"musa", moore_threads::parse_mthreads_gmi},
      {"xpu", intel::parse_sycl_ls},          {"kunlun", kunlunxin::parse_xpu_smi},
      {"mlu", cambricon::parse_cnmon},        {"ipu", graphcore::parse_gc_info}};
  for (const auto& [kind, parse] : parsers) {
    for (const Device& device : parse(input).devices) {
      require(!device.id.empty());
      if (const Vendor* vendor = vendor_for(Backend{kind})) require_own_build_covers(*vendor, device);
    }
  }
  const string answer = library_answer_text(parse_library_answer(input));
  require(library_answer_text(parse_library_answer(answer)) == answer);
}

string answer_of_one_gpu() {
  LibraryAnswer answer;
  answer.is_loaded = true;
  answer.api_version = Version(12, 4);
  answer.devices = {{"0", "A", "8.0", "GPU-1", 1}};
  return library_answer_text(answer);
}

void fuzz_masks(string_view input) {
  const Devices devices = {{"0", {}, {}, "GPU-aa"}, {"1", {}, {}, "GPU-ab"}, {"2", {}, {}, "MIG-c"}};
  for (const MaskRules& rules : {nvidia::mask_rules(), amd::rocr_mask_rules(), amd::hip_mask_rules(),
                                 huawei::mask_rules(), common_mask_rules()}) {
    Strings ids;
    const Devices visible = masked(devices, devices.size(), input, rules);
    for (const Device& device : visible) add_once(ids, device.id);
    require(ids.size() == visible.size());
    require(masked(devices, devices.size(), join(ids, ","), rules).size() == ids.size());
  }
}

void fuzz_architectures(string_view input) {
  for (const Vendor& vendor : vendors()) {
    const ArchitectureRules& rules = vendor.architectures;
    const Architectures read = rules.parse_all(list_items(input));
    require(rules.spellings(rules.parse_all(rules.spellings(read))) == rules.spellings(read));
    require(rules.narrow(read, read).empty() == read.empty());
    for (const Architecture& architecture : read.all) require(!rules.readable(architecture).empty());
  }
}

bool is_normal(const PackageVersion& version) {
  const optional<PackageVersion> again = parse_package_version(version.text());
  return again && again->text() == version.text();
}

void fuzz_versions(string_view input) {
  if (const optional<VariantLabel> label = parse_variant_label(input)) require(label->length <= input.size());
  const WheelClaims claims = read_claims(input);
  require(claims.backend || !claims.release);
  for (const optional<PackageVersion>& version : {parse_package_version(input), version_from_git(input, "20260101")}) {
    if (!version) continue;
    require(is_normal(*version));
    for (const string_view variant : {"+cu121", "+rocm6.2", "+cu12torch2.4cxx11abiTRUE", "+mine.1"}) {
      const PackageVersion labelled = with_variant(*version, variant);
      require(with_variant(labelled, variant).text() == labelled.text());
      require(is_normal(labelled));
    }
  }
}

void fuzz_records(string_view input) {
  const BuildRecord read = parse_record(input);
  require(read.empty() || !version_header(read, "X").empty());
  const BuildRecord record = {{"backend", "cpu"}, {"flag.X", string(input.substr(0, 1000))}, {"format", "1"}};
  require(parse_record(after(record_text(record), record_marker)) == record);
}

void fuzz_requests(string_view input) {
  const Strings kinds = split("cuda rocm opencl");
  const std::function<void()> parsers[] = {
      [&] {
        TestMachine bare;
        bare.processor_flags = Absent{};
        bare.build_flags = Absent{};
        why_lacking(parse_capability(string(input), kinds), bare);
      },
      [&] { parse_test_targets(input, kinds); },
      [&] {
        Strings requirements = lines(input);
        add_wheel_builder(requirements);
      },
      [&] {
        // An entry's name becomes a folder that is deleted.
        for (const string& name : read_entry_names(split(input), "a test")) require(!contains(name, "/"));
      },
      [&] { parse_arguments(full_edition(), fields(before(input, string_view("\0", 1)), ' ')); },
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
      {"json", fuzz_json, {R"({"a": [1, -2.5e3, true, null], "b\n": {"c": "\u00e9\ud83d\ude00\udcff"}})"}},
      {"saved",
       fuzz_saved_machines,
       {saved_machine_text(cuda_machine(), {}), saved_machine_text(crowded_machine(), {})}},
      {"torch",
       fuzz_torch,
       {"2.7.1+xpu", "__version__ = '2.6.0+rocm6.2'\ncuda: Optional[str] = None\nhip = \"6.2.1\"\nrocm = '6.2'\n",
        "2.7.1+cu128\n{\"CUDA_VERSION\", R\"(12.8)\"},{\"USE_ROCM\", \"ON\"},{\"ROCM_VERSION\", \"6.1\"}"}},
      {"toolkits",
       fuzz_toolkits,
       {"release 12.4, V12.4.131\nAllowed values 'sm_80','sm_90a'.\n",
        "TOP = $(_HERE_)/..\nINCLUDES += \"-I$(TOP)/include\"\n",
        "gcc versions later than 13\nunsupported clang version! less than 17\n#define __GNUC__ 12\n",
        "HIP version: 6.1.4-a\nHIP_VERSION_MAJOR=6\ntoolkit_running_version=[7.6:8.0.0]\n",
        "Thread model: posix\ngcc version 12.2.0 (Debian 12.2.0-14)\n",
        "musa_toolkits {\"version\": \"4.2\"} mcc version 4.1",
        "DPC++/C++ Compiler 2025.3.2\ncan be: pvc, bmg-g21, ip version", "#if _MSC_VER < 1910 || _MSC_VER >= 1940\r\n",
        "C:/VS/VC/Tools/MSVC/14.44.35207/bin/Hostx64/x64/cl.exe"}},
      {"devices",
       fuzz_devices,
       {"index, name, compute_cap, memory.total [MiB]\n0, A100, 8.0, 1 MiB\n",
        "GPU 0: A (UUID: GPU-1)\n  MIG 1g Device 0: (UUID: MIG-1)\n",
        "simd_count 8\ngfx_target_version 90010\nunique_id 7\n",
        "\nAgent 1\nName: gfx90a\nDevice Type: GPU\nGPU: 0\n{\"card0\": {\"Device Name\": \"x\"}}",
        "Chip Logic ID Phy-ID\n0 0 0 0 Ascend910\nChip Count : 2\n| 0 910B | OK | 1 |\n| 0 | 0:1:0 | 2 |\n",
        "[level_zero:gpu][level_zero:0] A, B\n Device [#0]:\n        Architecture: intel_gpu_bmg_g21\n",
        "Driver Version:2.7\n0 MTT S80 |0:1:0|1MiB(2MiB)\nProduct Name : X\n",
        "| 0 / MLU370 v1 | On v4 | 0 |\n-+- Id: [0], x\n", answer_of_one_gpu(),
        "device# 0\nName: A\ngcnArchName: gfx90c:xnack-\n"}},
      {"logs",
       fuzz_logs,
       {"  k.cu:2:10: \x1b[31mfatal error:\x1b[m curand.h: No such file\r\n",
        "nvcc fatal   : Unsupported gpu architecture 'sm_35'\n",
        "ImportError: /a-packages/b/_C.so: undefined symbol: f\nld: cannot find -lcudart\nNo module named 'torch'\n"}},
      {"requirements",
       fuzz_requirements,
       {"a[b,c] (>=2.0rc1,!=2.4.*) ; (os_name in 'posix' or '1' < os_name)", "a @ b ; x"}},
      {"masks", fuzz_masks, {"2,0,-1,1", "GPU-aa, MIG-c,01", "all"}},
      {"architectures",
       fuzz_architectures,
       {"8.0;9.0a+PTX 100f-real,sm_86 compute_75 Ampere",
        "gfx90a:xnack- gfx11-generic mp_22 Ascend910B3 dav-2201 bmg-g21 spir64"}},
      {"versions",
       fuzz_versions,
       {"v1!2.0rc1.post2.dev3+cu121.g1", "name-1.9-3-gabc-dirty", "name-1.9-3-g3+cu", "1+cu12torch2.4cxx11abiFALSE",
        "torch1.11rocm5.6.1"}},
      {"elf", fuzz_elf, {small_library()}},
      {"device_code", fuzz_device_code, device_code_seeds()},
      {"metadata",
       fuzz_metadata,
       {"torch (<3,>=2.4.*); python_version<'4'\n", "cp39.py3-abi3-manylinux_2_28_x86_64",
        "\tlibz.so.1 => /lib/libz.so.1 (0x7f)\n(\"a\", \"liba.so.*\"),\n_deps(required=False)"}},
      {"records", fuzz_records, {"1;backend=cuda;toolkit=12.4;flag.X=a%3bb;version=1!2.0;end"}},
      {"requests",
       fuzz_requests,
       {"compute:8.0+", "cpu:sse4.2", "nvcc:12.4", "llvm -mcpu=x;cuda", "has --json --flag A=1 -h cuda -- x",
        "exec --arch=8.0 -- a", "[build-system]\nrequires = ['setuptools>=42']\nbuild-backend = 'setuptools.a'"}},
  };
  return all;
}

}  // namespace accel
