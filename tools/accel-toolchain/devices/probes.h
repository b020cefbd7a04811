// Each kind's probe and the parsers behind it. A parser returns false for text that it does not know.
#pragma once

#include "devices/device.h"

namespace accel {

void probe_nvidia(Inventory& inventory, Depth depth);
void probe_amd(Inventory& inventory, Depth depth);
void probe_ascend(Inventory& inventory, Depth depth);
void probe_musa(Inventory& inventory, Depth depth);
void probe_kunlun(Inventory& inventory, Depth depth);
void probe_cambricon(Inventory& inventory, Depth depth);
void probe_graphcore(Inventory& inventory, Depth depth);
void probe_api(Inventory& inventory, Depth depth);

// `nvidia-smi --query-gpu=... --format=csv`, with its header.
bool parse_nvidia_query(View text, Inventory& inventory);
// `nvidia-smi -L`. A MIG instance follows its GPU, with "<GPU>:<instance>" as its id.
bool parse_nvidia_list(View text, Inventory& inventory);
// /proc/driver/nvidia/version.
bool parse_nvidia_module(View text, Inventory& inventory);
// The properties of one node of the kernel's topology; a processor's node adds no device.
bool parse_kfd_node(View text, Inventory& inventory);
// rocminfo, amd-smi and rocm-smi.
bool parse_amd_tool(View text, Inventory& inventory);
bool parse_npu_smi(View text, Inventory& inventory);
bool parse_mthreads_gmi(View text, Inventory& inventory);
bool parse_xpu_smi(View text, Inventory& inventory);
bool parse_cnmon(View text, Inventory& inventory);
bool parse_gc_info(View text, Inventory& inventory);

}  // namespace accel
