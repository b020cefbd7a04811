"""The devices that the helper lists are those that a CUDA program gets."""

import json
from pathlib import Path

import pytest
from support.lab import ask
from support.machine import HELPER, run

MASKS = [
    *["", "0", "99", "0,99", "99,0", "0,0", "-1", "0,-1", "all", "none", " 0", "0 ", "00", "+0", "0x", "0,", ",0"],
    *["{uuid}", "{uuid:.12}", "{uuid},0", "0,{uuid}", "{uuid},{uuid}", "GPU-", "GPU-zz", "0,GPU-zz", "MIG-{uuid}"],
]


def uuids(devices):
    return [device["uuid"] for device in devices]


def test_the_driver_library_describes_each_device_as_the_runtime_does(env, seen_by_cuda, gpu):
    listed = ask(env, "devices", "--kind=cuda")
    assert listed.codes == []
    assert [{key: device[key] for key in gpu} for device in listed["devices"]] == seen_by_cuda(env)


@pytest.mark.parametrize("mask", MASKS)
def test_a_mask_hides_what_it_hides_from_the_runtime(env, seen_by_cuda, gpu, tmp_path, mask):
    env.update(CUDA_VISIBLE_DEVICES=mask.format(**gpu), CUDA_DEVICE_ORDER="PCI_BUS_ID")
    by_library = ask(env, "devices", "--kind=cuda")
    # Under another root no library is loaded, so nvidia-smi answers and the helper applies the mask itself.
    by_tool = ask(env, "devices", "--kind=cuda", f"--fs-root={tmp_path}")
    assert uuids(by_library["devices"]) == uuids(by_tool["devices"]) == uuids(seen_by_cuda(env))


def test_a_selection_confines_a_worker_to_its_device(env, seen_by_cuda, gpu):
    first = ask(env, "devices", "--kind=cuda")["devices"][0]["id"]
    exports = run([HELPER, "devices", f"--select={first}", "--env"], env=env).stdout
    env["CUDA_VISIBLE_DEVICES"] = run(["sh", "-c", f'{exports}\nprintf %s "$CUDA_VISIBLE_DEVICES"'], env=env).stdout
    assert seen_by_cuda(env) == [gpu]


def test_capabilities_follow_the_device(env, gpu):
    env["CUDA_VISIBLE_DEVICES"] = gpu["uuid"]
    run([HELPER, "has", "gpu", "cuda", "cudagraph", "compute:5.0+", f"compute:{gpu['architecture']}"], env=env)
    for lacking in ("gpus:2+", "compute:19.0+", "compute:5.0"):
        run([HELPER, "has", lacking], env=env, status=1)


def test_a_report_has_the_drivers_version_and_replays(env, tmp_path):
    driver = run(["nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"], env=env).stdout.split()[0]
    report = ask(env, "report", f"--save={tmp_path}/saved.json")
    assert report.codes == []
    assert driver in json.dumps(report["drivers"])
    assert ask({}, "report", f"--replay={tmp_path}/saved.json") == report


def test_a_stub_in_place_of_the_driver_is_named(env, seen_by_cuda, tmp_path):
    folders = ask(env, "check")["toolkit"]["library_dirs"]
    stub = next(stub for folder in folders for stub in Path(folder).glob("stubs/libcuda.so"))
    (tmp_path / "libcuda.so.1").symlink_to(stub)
    env["LD_LIBRARY_PATH"] = f"{tmp_path}:{env.get('LD_LIBRARY_PATH', '')}"
    assert seen_by_cuda(env) == []
    verdict = ask(env, "check", "--runtime")
    assert "no-device" in verdict.codes
    assert "stub" in verdict.finding("probe-failed")
