// Stands in for the driver's library: three GPUs, the fastest first, under a mask of numbers or UUID prefixes.
// SIMULATED_CUINIT makes cuInit return an error, hang or crash.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

namespace {

std::vector<int> visible() {
  const char* mask = std::getenv("CUDA_VISIBLE_DEVICES");
  if (mask == nullptr) return {0, 1, 2};
  std::vector<int> devices;
  std::string entries = mask;
  for (char* entry = std::strtok(entries.data(), ","); entry != nullptr; entry = std::strtok(nullptr, ",")) {
    devices.push_back(std::strncmp(entry, "GPU-0", 5) == 0 ? entry[5] - '0' : entry[0] - '0');
  }
  return devices;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): NVIDIA's names
extern "C" {

int cuInit(unsigned /*flags*/) {
  const char* setting = std::getenv("SIMULATED_CUINIT");
  const std::string behaviour = setting == nullptr ? "0" : setting;
  while (behaviour == "hang") sleep(1);
  if (behaviour == "crash") std::abort();
  return visible().empty() ? 100 : std::stoi(behaviour);
}

int cuDriverGetVersion(int* version) {
  *version = 13000;
  return 0;
}

int cuDeviceGetCount(int* count) {
  *count = static_cast<int>(visible().size());
  return 0;
}

int cuDeviceGet(int* device, int ordinal) {
  *device = visible()[ordinal];
  return 0;
}

int cuDeviceGetName(char* name, int length, int device) {
  std::snprintf(name, length, "Simulated %d", device);
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  const int major = device == 0 ? 9 : 8;
  *value = attribute == 75 ? major : 0;
  return 0;
}

int cuDeviceGetUuid(char* uuid, int device) {
  std::memset(uuid, 0, 16);
  std::memset(uuid, device, 4);
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
