// The processor's features on Windows, which lists them in no file.
#include "system/windows.h"

// This needs windows.h first.
#include <intrin.h>

namespace accel {

#if defined(_M_X64) && !defined(_M_ARM64EC)

Strings windows_processor_flags() {
  enum Register { eax, ebx, ecx, edx };
  // The registers that the system must save for a feature to be usable, as bits of XCR0.
  constexpr DWORD64 none = 0;
  constexpr DWORD64 avx = 0x4;
  constexpr DWORD64 avx512 = 0xE4;
  constexpr DWORD64 amx = 0x60000;
  struct Features {
    int leaf;
    int subleaf;
    Register where;
    DWORD64 state;
    const char* bits;
  };
  // From CPUID in Intel's Software Developer's Manual.
  constexpr Features table[] = {
      {1, 0, edx, none, "25:sse 26:sse2"},
      {1, 0, ecx, none, "0:pni 1:pclmulqdq 9:ssse3 19:sse4_1 20:sse4_2 23:popcnt 25:aes 31:hypervisor"},
      {1, 0, ecx, avx, "12:fma 28:avx 29:f16c"},
      {7, 0, ebx, none, "3:bmi1 8:bmi2 29:sha_ni"},
      {7, 0, ebx, avx, "5:avx2"},
      {7, 0, ebx, avx512, "16:avx512f 17:avx512dq 21:avx512ifma 28:avx512cd 30:avx512bw 31:avx512vl"},
      {7, 0, ecx, none, "8:gfni"},
      {7, 0, ecx, avx, "9:vaes"},
      {7, 0, ecx, avx512, "1:avx512vbmi 6:avx512_vbmi2 11:avx512_vnni 12:avx512_bitalg 14:avx512_vpopcntdq"},
      {7, 0, edx, avx512, "23:avx512_fp16"},
      {7, 0, edx, amx, "22:amx_bf16 24:amx_tile 25:amx_int8"},
      {7, 1, eax, avx, "4:avx_vnni"},
      {7, 1, eax, avx512, "5:avx512_bf16"},
      {7, 1, eax, amx, "21:amx_fp16"},
      {static_cast<int>(0x80000001U), 0, ecx, none, "5:abm"},
  };
  int registers[4] = {};
  __cpuidex(registers, 0, 0);
  const int last_leaf = registers[eax];
  Strings flags;
  for (const Features& row : table) {
    if (row.leaf > last_leaf || (GetEnabledXStateFeatures() & row.state) != row.state) continue;
    __cpuidex(registers, row.leaf, row.subleaf);
    for (const string& entry : split(row.bits)) {
      const bool is_set = (static_cast<unsigned>(registers[row.where]) >> leading_number(entry).value_or(0) & 1U) != 0;
      if (is_set) flags.push_back(after(entry, ":"));
    }
  }
  return flags;
}

#else

// Every Arm processor that runs Windows has this one.
Strings windows_processor_flags() { return {"asimd"}; }

#endif

}  // namespace accel
