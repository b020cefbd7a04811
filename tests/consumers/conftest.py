import pytest
from support.machine import HELPER
from support.projects import BUILD_PROGRAMS, Project


@pytest.fixture
def project(machine):
    """A project on the simulated machine, which gets the real CMake and C++ compiler."""
    machine.use_real(*BUILD_PROGRAMS)
    machine.env["ACCEL_HELPER"] = str(HELPER)
    return Project(machine / "my project", machine / "my build", machine.env)
