"""Each way in which a project can reach the package."""

import pytest
from support.machine import CHECKOUT, HELPER
from support.toolkits import cuda

MINIMAL = CHECKOUT / "examples/minimal"
PROGRAM = f"""find_package(AccelToolchain 0.1 REQUIRED)
add_executable(minimal "{MINIMAL}/main.c")
target_link_libraries(minimal AccelToolchain::Version)"""
FETCH = f'include(FetchContent)\nFetchContent_Declare(AccelToolchain SOURCE_DIR "{CHECKOUT}" {{}})\n'
FETCH += "FetchContent_MakeAvailable(AccelToolchain)\n"


@pytest.fixture(autouse=True)
def _cu124(machine):
    machine.torch("2.6.0+cu124", cuda="12.4")
    cuda(machine, "usr/local/cuda", "12.6.85")


def variant_in_program(project, *arguments):
    project.configure(*arguments)
    project.build()
    return project.output("minimal").split()[-1]


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_bare_checkout(project, generator):
    project.source, project.generator = MINIMAL, generator
    assert variant_in_program(project) == "+cu124"


def test_installed(machine, project):
    del machine.env["ACCEL_HELPER"]
    machine.run("cmake", "--install", HELPER.parents[1], "--prefix", machine / "first")
    (machine / "first").rename(machine / "moved")
    project.source, project.arguments = MINIMAL, [f"-DCMAKE_PREFIX_PATH={machine / 'moved'}"]
    assert variant_in_program(project) == "+cu124"
    assert "+cu124" in machine.run("cmake", "-P", "moved/share/cmake/AccelToolchain/AccelCheck.cmake").stdout
    assert not (machine / "home/.cache").exists()


@pytest.mark.parametrize(
    "way",
    [f'add_subdirectory("{CHECKOUT}" accel)\n', FETCH.format(""), FETCH.format("OVERRIDE_FIND_PACKAGE")],
    ids=["add_subdirectory", "FetchContent", "OVERRIDE_FIND_PACKAGE"],
)
def test_as_a_subproject(project, way):
    project.arguments = []
    assert variant_in_program(project.write(way + PROGRAM, "C")) == "+cu124"


def test_before_project(project):
    project.write(PROGRAM.partition("\n")[2], "C", before="find_package(AccelToolchain REQUIRED)")
    assert variant_in_program(project) == "+cu124"


@pytest.mark.parametrize("variable", ["CMAKE_PROJECT_TOP_LEVEL_INCLUDES", "CMAKE_PROJECT_INCLUDE_BEFORE"])
def test_injected(machine, project, variable):
    project.arguments = [f"-D{variable}={CHECKOUT}/cmake/AccelInject.cmake"]
    assert project.values("CMAKE_CUDA_COMPILER", call="") == [str(machine / "usr/local/cuda/bin/nvcc")]
    assert "[set-aside]" in project.configure("-DACCEL_STRICT=ON")
    assert "toolkit-minor-mismatch" in project.write("find_package(Torch)").configure(status=1)


def test_a_newer_version_is_not_found(project):
    assert "99" in project.write("find_package(AccelToolchain 99 REQUIRED)").configure(status=1)


def test_as_a_script(machine, project):
    script = CHECKOUT / "cmake/AccelCheck.cmake"
    text = machine.run("cmake", "-P", script).stdout
    assert "+cu124" in text
    assert "toolkit-minor-mismatch" in text
    assert (
        '"status": "error"' in machine.run("cmake", "-DACCEL_STRICT=1", "-DACCEL_JSON=1", "-P", script, status=1).stdout
    )
    assert "before -P" in machine.run("cmake", "-P", script, "-DACCEL_STRICT=1", status=1).stderr
    machine.env["ACCEL_HELPER"] = "/absent"
    assert "ACCEL_HELPER names /absent" in machine.run("cmake", "-P", script, status=1).stderr
