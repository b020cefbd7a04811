"""Simulated drivers, written by hand after the real tools' formats."""

import os

from support.machine import CHECKOUT, prints, run

NAMES = {"7.0": "Tesla V100", "8.0": "NVIDIA A100", "8.6": "NVIDIA A10", "9.0": "NVIDIA H100", "12.0": "RTX 5090"}


def uuid(index):
    return f"GPU-{index:02x}{index:02x}{index:02x}{index:02x}-0000-0000-0000-000000000000"


def nodes(machine, *names):
    for name in names:
        machine.link(f"dev/{name}", os.devnull)


def nvidia(machine, capabilities, driver="575.57.08", api="12.9", mig=0, old=False, folder="usr/bin"):
    """`mig` splits GPU 0 into that many instances; an `old` nvidia-smi does not know compute_cap."""
    table = "index, uuid, name, driver_version, memory.total [MiB], compute_cap, mig.mode.current\n"
    listing = ""
    for index, capability in enumerate(capabilities):
        split = mig if index == 0 else 0
        cells = [index, uuid(index), NAMES[capability], driver, "40960 MiB", "[N/A]" if old else capability]
        table += ", ".join(map(str, cells)) + (", Enabled\n" if split else ", [N/A]\n")
        listing += f"GPU {index}: {NAMES[capability]} (UUID: {uuid(index)})\n"
        listing += "".join(f"  MIG 1g.5gb  Device  {n}: (UUID: MIG-{n}{n}{n})\n" for n in range(split))
    refusal = """*compute_cap*) echo 'Field "compute_cap" is not a valid field to query.'; exit 2;;""" if old else ""
    topology = prints("\t\x1b[4mGPU0\tGPU1\x1b[0m\nGPU0\t X \tNV4\n")
    machine.program(
        f"{folder}/nvidia-smi",
        f"case $1 in\n{refusal}\n--query*) {prints(table)};;\n-L) {prints(listing)};;\ntopo) {topology};;\n"
        f"*) echo '| Driver Version: {driver}  CUDA Version: {api} |';;\nesac",
    )
    machine.write("sys/module/nvidia/version", driver + "\n")
    nodes(machine, "nvidiactl", *(f"nvidia{index}" for index in range(len(capabilities))))


def cuda_library(machine):
    """A libcuda.so.1 for the loader to find. Libraries are loaded on the real system root only."""
    library = machine.write("driver/libcuda.so.1")
    run(["c++", "-shared", "-fPIC", CHECKOUT / "tests/support/simulated_libcuda.cpp", "-o", library])
    machine.env["LD_LIBRARY_PATH"] = str(library.parent)
    del machine.env["ACCEL_FS_ROOT"]


def amd(machine, targets, given=None):
    """The kernel's topology. `given` are the positions that a container may open."""
    folder = "sys/class/kfd/kfd/topology/nodes"
    machine.write(f"{folder}/0/properties", "simd_count 0\ngfx_target_version 0\n")
    nodes(machine, "kfd")
    for index, target in enumerate(targets):
        properties = f"simd_count 8\ngfx_target_version {target}\ndrm_render_minor {128 + index}\n"
        machine.write(f"{folder}/{index + 1}/properties", properties + f"unique_id {0xABC0 + index}\n")
        if given is None or index in given:
            nodes(machine, f"dri/renderD{128 + index}")


def ascend(machine, cards):
    rows = [f"  {card}  0  {logical}  Ascend 910B4\n  {card}  1  -  Mcu\n" for logical, card in enumerate(cards)]
    machine.program("usr/local/bin/npu-smi", prints("  NPU ID  Chip ID  Chip Logic ID  Chip Name\n" + "".join(rows)))
    machine.write("usr/local/Ascend/driver/version.info", "Version=25.2.0\nInnerversion=V100\n")
