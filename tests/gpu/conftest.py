import os
import sys
from pathlib import Path

import pytest
from support.machine import HELPER, run


@pytest.fixture
def env():
    """The user's own, since that may be what leads to the driver."""
    own = {name: value for name, value in os.environ.items() if name != "TORCH_CUDA_ARCH_LIST"}
    return {**own, "ACCEL_HELPER": str(HELPER), "ACCEL_PYTHON": sys.executable}


@pytest.fixture(scope="session")
def seen_by_cuda(tmp_path_factory):
    """A function from an environment to the devices that a CUDA program gets in it."""
    program = tmp_path_factory.mktemp("runtime") / "list_devices"
    run([HELPER, "exec", "--", "nvcc", Path(__file__).with_name("list_devices.cu"), "-o", program])

    def devices(env):
        rows = [line.split(";") for line in run([program], env=env).stdout.splitlines()]
        return [{"uuid": row[0], "name": row[1], "architecture": row[2], "memory_mib": int(row[3])} for row in rows]

    return devices


@pytest.fixture(scope="session")
def gpu(seen_by_cuda):
    devices = seen_by_cuda(os.environ)
    assert devices, "CUDA sees no device here"
    return devices[0]
