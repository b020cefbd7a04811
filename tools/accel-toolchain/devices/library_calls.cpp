// The calls into CUDA's driver, OpenCL, Vulkan and Metal, declared here so that no SDK is needed to build.
#include <cstdint>

#include "base/quoting.h"
#include "devices/library.h"
#include "host/system.h"

namespace accel {
namespace {

constexpr std::uint32_t most_devices = 256;

struct SharedLibrary {
  const char* file;

  // The arguments' types make the function's signature. A missing function gives `missing`.
  template <class Result, class... Arguments>
  Result call(Result missing, const char* name, Arguments... arguments) const {
    const auto function = reinterpret_cast<Result (*)(Arguments...)>(host::library_function(file, name));
    return function == nullptr ? missing : function(arguments...);
  }
};

string device_line(View name, bool is_gpu, View architecture = "", View uuid = "", View memory_mib = "") {
  return fill("\ndevice\t{}\t{}\t{}\t{}\t{}\n",
              {excerpt(name), is_gpu ? "gpu" : "other", architecture, uuid, memory_mib});
}

string cuda_device_line(const SharedLibrary& cuda, int ordinal) {
  constexpr int capability_major = 75;
  constexpr int capability_minor = 76;
  int device = 0;
  int major = 0;
  int minor = 0;
  char name[256] = {};
  char uuid[16] = {};
  size_t bytes = 0;
  if (cuda.call(-1, "cuDeviceGet", &device, ordinal) != 0) return "\nerror\tlost a device\n";
  cuda.call(-1, "cuDeviceGetName", +name, 255, device);
  cuda.call(-1, "cuDeviceGetAttribute", &major, capability_major, device);
  cuda.call(-1, "cuDeviceGetAttribute", &minor, capability_minor, device);
  cuda.call(-1, "cuDeviceTotalMem_v2", &bytes, device);
  // The second form tells MIG instances apart.
  const bool has_uuid =
      cuda.call(-1, "cuDeviceGetUuid_v2", +uuid, device) == 0 || cuda.call(-1, "cuDeviceGetUuid", +uuid, device) == 0;
  string hex = to_hex(View(uuid, sizeof uuid));
  for (const size_t dash : {20, 16, 12, 8}) hex.insert(dash, "-");
  return device_line(name, true, major > 0 ? fill("{}.{}", {std::to_string(major), std::to_string(minor)}) : "",
                     has_uuid ? (contains(name, "MIG") ? "MIG-" : "GPU-") + hex : "",
                     bytes > 0 ? std::to_string(bytes >> 20) : "");
}

string ask_cuda() {
  constexpr int stub_library = 34;
  constexpr int no_device = 100;
  constexpr int invalid_mask = 101;
  const SharedLibrary cuda{"libcuda.so.1"};
  int version = 0;
  int count = 0;
  const int status = cuda.call(stub_library, "cuInit", 0U);
  if (status == stub_library) return {};
  cuda.call(-1, "cuDriverGetVersion", &version);
  string answer =
      fill("\napi\t{}\n",
           {version > 0 ? fill("{}.{}", {std::to_string(version / 1000), std::to_string(version % 1000 / 10)}) : ""});
  if (status == no_device || status == invalid_mask) return answer;
  if (status != 0 || cuda.call(-1, "cuDeviceGetCount", &count) != 0) {
    const char* name = nullptr;
    cuda.call(-1, "cuGetErrorString", status, &name);
    return fill("{}error\tfailed with error {}: {}\n",
                {answer, std::to_string(status), name == nullptr ? "unknown" : name});
  }
  for (int ordinal = 0; ordinal < count && ordinal < static_cast<int>(most_devices); ++ordinal) {
    answer += cuda_device_line(cuda, ordinal);
  }
  return answer;
}

string ask_opencl() {
  constexpr std::uint64_t every_type = 0xFFFFFFFF;
  constexpr std::uint64_t gpu_type = 4;
  constexpr std::uint32_t type_field = 0x1000;
  constexpr std::uint32_t name_field = 0x102B;
  const SharedLibrary opencl{host::kernel_name() == "Darwin" ? "/System/Library/Frameworks/OpenCL.framework/OpenCL"
                                                             : "libOpenCL.so.1"};
  void* platforms[most_devices] = {};
  std::uint32_t count = 0;
  string answer;
  if (opencl.call(-1, "clGetPlatformIDs", most_devices, +platforms, &count) != 0) return answer;
  for (void* platform : platforms) {
    void* devices[most_devices] = {};
    if (platform == nullptr ||
        opencl.call(-1, "clGetDeviceIDs", platform, every_type, most_devices, +devices, &count) != 0) {
      continue;
    }
    for (void* device : devices) {
      if (device == nullptr) break;
      char name[1024] = {};
      std::uint64_t type = 0;
      size_t length = 0;
      opencl.call(-1, "clGetDeviceInfo", device, name_field, sizeof name - 1, +name, &length);
      opencl.call(-1, "clGetDeviceInfo", device, type_field, sizeof type, &type, &length);
      answer += device_line(name, (type & gpu_type) != 0);
    }
  }
  return answer;
}

string ask_vulkan() {
  struct InstanceRequest {
    int structure_type = 1;
    void* unused[7] = {};
  } request;
  struct alignas(8) Properties {
    std::uint32_t versions_and_ids[4];
    int type;  // 1 to 3 are integrated, discrete and virtual GPUs
    char name[256];
    char limits[2048];
  };
  const SharedLibrary vulkan{"libvulkan.so.1"};
  void* instance = nullptr;
  void* devices[most_devices] = {};
  std::uint32_t count = most_devices;
  string answer;
  if (vulkan.call(-1, "vkCreateInstance", &request, static_cast<void*>(nullptr), &instance) != 0) return answer;
  if (vulkan.call(-1, "vkEnumeratePhysicalDevices", instance, &count, +devices) < 0) return answer;
  for (std::uint32_t at = 0; at < count; ++at) {
    Properties properties{};
    vulkan.call(-1, "vkGetPhysicalDeviceProperties", devices[at], &properties);
    answer += device_line(properties.name, properties.type >= 1 && properties.type <= 3);
  }
  return answer;
}

string ask_metal() {
  const SharedLibrary metal{"/System/Library/Frameworks/Metal.framework/Metal"};
  const SharedLibrary objc{"/usr/lib/libobjc.dylib"};
  void* const nothing = nullptr;
  const auto selector = [&](const char* name) { return objc.call(nothing, "sel_registerName", name); };
  void* devices = metal.call(nothing, "MTLCopyAllDevices");
  const size_t count = devices == nullptr ? 0 : objc.call(size_t{0}, "objc_msgSend", devices, selector("count"));
  string answer;
  for (size_t at = 0; at < count; ++at) {
    void* device = objc.call(nothing, "objc_msgSend", devices, selector("objectAtIndex:"), at);
    void* name = objc.call(nothing, "objc_msgSend", device, selector("name"));
    answer += device_line(name == nullptr ? "" : objc.call("", "objc_msgSend", name, selector("UTF8String")), true);
  }
  return answer;
}

}  // namespace

string answer_from_library(View kind) {
  return kind == "cuda" ? ask_cuda() : kind == "opencl" ? ask_opencl() : kind == "vulkan" ? ask_vulkan() : ask_metal();
}

}  // namespace accel
