#include "support/machines.h"

#include "vendors/registry.h"

namespace accel {
namespace {

Installation installation_in(const Path& root, const Vendor& vendor, const Version& version) {
  Toolkit toolkit;
  toolkit.root = root;
  toolkit.version = version;
  toolkit.api_version = version.release();
  toolkit.compilers = {{format("{}/bin/{}", {root, vendor.compiler}), version}};
  toolkit.include_dirs = {root + "/include"};
  toolkit.library_dirs = {root + "/lib64"};
  toolkit.libraries = {{vendor.runtime_library, format("{}/lib64/lib{}.so", {root, vendor.runtime_library})}};
  return {Source::standard_folder, {}, root, version, version, toolkit};
}

}  // namespace

Installation cuda_installation(Integer major, Integer minor, Source source) {
  const Version version(major, minor);
  Installation installation = installation_in("/usr/local/cuda-" + version.text, *vendor_for(Backend{"cuda"}), version);
  installation.source = source;
  Compiler& nvcc = installation.toolkit->compilers[0];
  nvcc.architectures = split("75 80 86 90 90a");
  nvcc.gcc.newest = 13;
  return installation;
}

ToolkitSearch& cuda_search(Machine& machine) { return *machine.snapshot.vendors[0].search; }

Machine cuda_machine() {
  Machine machine;
  Snapshot& snapshot = machine.snapshot;
  snapshot.platform.processor = "x86_64";
  snapshot.interpreter = "/venv/bin/python";
  snapshot.installers.python = snapshot.interpreter;
  snapshot.python = Python{"3.12.1", "/venv", false, {"/venv/site-packages"}};
  snapshot.torch_outside_isolation = Absent{};
  snapshot.cache_folder = Path("/home/user/.cache/accel-toolchain");

  Torch torch;
  torch.folder = "/venv/site-packages/torch";
  torch.version = Version(2, 6, 0);
  torch.runtimes = {{"cuda", Version(12, 4)}};
  torch.cxx11_abi = true;
  snapshot.torch = torch;

  for (const Vendor& vendor : vendors()) snapshot.vendors.push_back({vendor.backend, {}, ToolkitSearch(), {}});
  cuda_search(machine).installations = {cuda_installation(12, 4)};
  const HostCompiler gcc = {"/usr/bin/g++", CompilerIdentity{CompilerFamily::gcc, Version(12, 2, 0)}};
  snapshot.vendors[0].host_compilers = HostCompilers{{}, {gcc}};

  Inventory gpus = {"cuda", Depth::driver, {{"0", "Model 1", "8.0"}}};
  gpus.driver = Version(550, 54, 15);
  snapshot.inventories = {gpus};
  return machine;
}

Machine crowded_machine() {
  Machine machine = cuda_machine();
  machine.request.runtime = true;
  machine.request.libraries = {{"cublas", Backend{"cuda"}, false}};
  machine.request.allowed_codes = {Code::compile_failed};
  machine.snapshot.trial = TrialResult{"exited with status 1", "error: no such header"};

  ToolkitSearch& search = cuda_search(machine);
  Installation broken = cuda_installation(13, 0, Source::hint);
  broken.setting = "CUDA_HOME";
  broken.toolkit = Absent{"it has no headers"};
  search.installations.insert(search.installations.begin(), broken);
  search.hints = {{{"CUDA_HOME", broken.root}, 0}};
  for (VendorSnapshot& own : machine.snapshot.vendors) {
    if (!own.search->installations.empty()) continue;
    own.search->installations = {installation_in("/opt/" + own.backend.name, *vendor_for(own.backend), Version(6, 2))};
  }
  return machine;
}

}  // namespace accel
