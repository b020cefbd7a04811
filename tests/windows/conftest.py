import fcntl
import subprocess

import pytest
from support.machine import CHECKOUT, run
from support.wine import BENCH, MINGW, WINE, WINE_VARIABLES, WindowsMachine


def build_for_windows():
    settings = ["-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_CXX_COMPILER={MINGW}", "-DCMAKE_CXX_FLAGS=-Werror"]
    settings += [f"-DCMAKE_C_COMPILER={MINGW.replace('g++', 'gcc')}", "-DCMAKE_BUILD_TYPE=None"]
    settings += ["-DBUILD_TESTING=ON", "-DACCEL_TEST_GOOGLETEST=/usr/src/googletest"]
    run(["cmake", "-GNinja", "-S", CHECKOUT, "-B", BENCH, "-DCMAKE_UNITY_BUILD=ON", *settings])
    run(["cmake", "--build", BENCH])


@pytest.fixture(scope="session")
def wine():
    """Wine's services keep the streams of the program that starts them, so one that has none of ours goes first."""
    quiet = {"env": WINE_VARIABLES, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    BENCH.mkdir(exist_ok=True)
    with open(BENCH / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        build_for_windows()
        keeper = subprocess.Popen([*WINE, "cmd"], stdin=subprocess.PIPE, **quiet)
        subprocess.run([*WINE, "winecfg", "-v", "win10"], check=True, timeout=600, **quiet)
    yield
    keeper.communicate(b"exit\r\n")


@pytest.fixture
def machine(wine, tmp_path):
    """Every path of it has blanks, brackets and letters from beyond any one code page."""
    return WindowsMachine(tmp_path / "Ré 机 (x)")


@pytest.fixture
def plain_machine(wine, tmp_path):
    """For the vendors' programs that take nothing but the system's code page."""
    return WindowsMachine(tmp_path / "a machine")
