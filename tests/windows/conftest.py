import fcntl
import shutil
import subprocess
import tempfile

import pytest
from support.machine import CHECKOUT, run
from support.wine import BENCH, MINGW, WINE, WINE_PREFIX, WINE_VARIABLES, WindowsMachine


def build_for_windows():
    settings = ["-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_CXX_COMPILER={MINGW}", "-DCMAKE_CXX_FLAGS=-Werror"]
    settings += [f"-DCMAKE_C_COMPILER={MINGW.replace('g++', 'gcc')}", "-DCMAKE_BUILD_TYPE=None"]
    settings += ["-DBUILD_TESTING=ON", "-DACCEL_TEST_GOOGLETEST=/usr/src/googletest"]
    run(["cmake", "-GNinja", "-S", CHECKOUT, "-B", BENCH, "-DCMAKE_UNITY_BUILD=ON", *settings])
    run(["cmake", "--build", BENCH])


def start_service(*command):
    """What it leaves running keeps its streams, so they are a file and not a pipe."""
    with tempfile.TemporaryFile("w+") as log:
        done = subprocess.run(command, env=WINE_VARIABLES, stdout=log, stderr=log, timeout=600)
        log.seek(0)
        assert done.returncode == 0, log.read()


@pytest.fixture(scope="session")
def wine():
    """The server goes first and stays, since a program that meets one starting or ending can fail."""
    WINE_PREFIX.mkdir(parents=True)
    with open(BENCH / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        build_for_windows()
    start_service("wineserver", "--persistent=600")
    start_service(*WINE, "winecfg", "-v", "win10")
    yield
    run(["wineserver", "--kill"], env=WINE_VARIABLES)
    run(["wineserver", "--wait"], env=WINE_VARIABLES)
    shutil.rmtree(WINE_PREFIX)


@pytest.fixture
def machine(wine, tmp_path):
    """Every path of it has blanks, brackets and letters from beyond any one code page."""
    return WindowsMachine(tmp_path / "Ré 机 (x)")


@pytest.fixture
def plain_machine(wine, tmp_path):
    """For the vendors' programs that take nothing but the system's code page."""
    return WindowsMachine(tmp_path / "a machine")
