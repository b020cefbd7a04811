"""The CMake package under the real cmake.exe and ninja.exe."""

import pytest
from support.machine import CHECKOUT
from support.windows_toolkits import INSTALLER, STUDIO_2022, cuda, linking_toolset, studio
from support.wine import WINDOWS_HELPER, forward, native, tool

PACKAGE = f"-DAccelToolchain_DIR={forward(CHECKOUT / 'cmake')}"
CHECK = CHECKOUT / "cmake/AccelCheck.cmake"
CROSS_COMPILE = native(CHECKOUT / "tests/windows/cross_compile.py")
PROJECT = """cmake_minimum_required(VERSION 3.22)
project(myops VERSION 1.2 LANGUAGES NONE)
find_package(AccelToolchain REQUIRED)
enable_language(C)
add_executable(tool main.c)
target_link_options(tool PRIVATE /OPT:REF)
accel_version_header(tool PREFIX MYOPS)
enable_testing()
accel_add_test(NAME runs COMMAND tool REQUIRES nvcc:12.1)
accel_add_test(NAME skips COMMAND tool REQUIRES cuda)
"""
MAIN = """#include <myops/version.h>
#include <vcruntime.h>
int main(void) { return _MSC_VER == 1939 && sizeof MYOPS_VERSION == sizeof "1.2+cu121" ? 0 : 1; }
"""


def cmake(machine, *arguments, **options):
    return machine.run(tool("cmake"), *arguments, **options).text


def with_helper(machine):
    machine.env["ACCEL_HELPER"] = native(WINDOWS_HELPER)
    machine.path.append(native(tool("ninja").parent))


def test_ninja_builds_with_the_chosen_toolset_outside_any_prompt(machine):
    with_helper(machine)
    linking_toolset(machine, "14.44")
    cl = linking_toolset(machine, "14.39")
    cuda(machine, "12.1")
    machine.write("source/CMakeLists.txt", PROJECT)
    machine.write("source/main.c", MAIN)
    cmake(machine, "-GNinja", "-Ssource", "-Bbuild", PACKAGE, "-DACCEL_BACKEND=cuda", "-Werror=dev")
    cmake(machine, "--build", "build")
    assert any("main.c" in line for line in machine.started(cl))
    assert "no work to do" in cmake(machine, "--build", "build")

    tested = machine.run(tool("ctest"), "--test-dir", "build").text
    assert ("runs ....." in tested, tested.count("Passed"), tested.count("***Skipped")) == (True, 1, 1)
    assert machine.json("verify", "build/tool.exe")["record"]["variant"] == "+cu121"


def test_an_unmodified_project_follows_exec(machine):
    with_helper(machine)
    linking_toolset(machine, "14.44")
    linking_toolset(machine, "14.39")
    cuda(machine, "12.1")
    machine.write(
        "source/CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(p C)\nadd_executable(p p.c)\n"
    )
    machine.write("source/p.c", "#include <vcruntime.h>\nint main(void) { return _MSC_VER - 1900; }\n")
    for step in (["-Ssource", "-Bbuild"], ["--build", "build"]):
        machine.accel("exec", "--backend=cuda", "--", tool("cmake"), *step)
    machine.run(machine / "build/p.exe", status=39)


def test_cmakes_own_search_finds_the_chosen_wheels(plain_machine):
    machine = plain_machine
    with_helper(machine)
    machine.python()
    root = machine.wheels("cuda130") / "nvidia/cu13"
    machine.torch("2.12.0+cu130", cuda="13.0")
    machine.env["CUDA_PATH"] = native(cuda(machine, "12.9"))
    linking_toolset(machine, "14.44")
    body = "find_package(AccelToolchain REQUIRED)\nenable_language(C)\nfind_package(CUDAToolkit REQUIRED)\n"
    body += 'message(STATUS "found ${CUDAToolkit_VERSION} ${CUDAToolkit_BIN_DIR} ${AccelToolchain_DLL_DIRS}")\n'
    machine.write("source/CMakeLists.txt", f"cmake_minimum_required(VERSION 3.22)\nproject(p NONE)\n{body}")
    text = cmake(machine, "-GNinja", "-Ssource", "-Bbuild", PACKAGE)
    assert f"found 13.0.88 {forward(root)}/bin {forward(root)}/bin/x86_64" in text


def under_visual_studio(machine, **variables):
    """Such a generator needs MSBuild, so these are the variables that CMake's manual says it sets."""
    variables = {
        "CMAKE_GENERATOR": "Visual Studio 17 2022",
        "CMAKE_GENERATOR_INSTANCE": forward(machine / STUDIO_2022),
        "CMAKE_VS_PLATFORM_NAME": "x64",
        "CMAKE_VS_PLATFORM_TOOLSET": "v143",
        **variables,
    }
    settings = "".join(f'set({name} "{value}")\n' for name, value in variables.items())
    body = f"cmake_minimum_required(VERSION 3.22)\nproject(p NONE)\n{settings}find_package(AccelToolchain REQUIRED)\n"
    machine.write("source/CMakeLists.txt", body)
    arguments = ["--fresh", "-GNinja", "-Ssource", "-Bbuild", PACKAGE, "-DACCEL_BACKEND=cuda"]
    done = machine.run(tool("cmake"), *arguments, status=None)
    return done.returncode, " ".join(done.text.split())


def test_a_visual_studio_generator_is_checked_and_gets_the_option_that_fits(plain_machine):
    machine = plain_machine
    with_helper(machine)
    studio(machine, "14.39", "14.44")
    root = cuda(machine, "12.1")
    option = f"-T 'v143,version=14.39.35207,cuda={forward(root)}'"
    status, text = under_visual_studio(machine)
    assert (status, "[host-compiler-unsupported]" in text, option in text) == (1, True, True)

    toolset = {"CMAKE_VS_PLATFORM_TOOLSET_VERSION": "14.39.35207"}
    for taken, reason in [
        ({}, "has the build rules of no CUDA"),
        ({"CMAKE_VS_PLATFORM_TOOLSET_CUDA": "12.1"}, "not set"),
    ]:
        status, text = under_visual_studio(machine, **toolset, **taken)
        assert (status, "[generator-mismatch]" in text, reason in text, option in text) == (1, True, True, True)
    assert (
        under_visual_studio(machine, **toolset, CMAKE_VS_PLATFORM_TOOLSET_CUDA_CUSTOM_DIR=f"{forward(root)}/")[0] == 0
    )


def test_a_toolkit_without_msbuilds_files_is_sent_to_ninja(plain_machine):
    machine = plain_machine
    with_helper(machine)
    studio(machine, "14.44")
    cuda(machine, "12.9", msbuild=False)
    status, text = under_visual_studio(machine)
    assert (status, "-G Ninja" in text, " -T " in text) == (1, True, False)


@pytest.mark.parametrize("compiler", ["g++", "cl"])
def test_a_bare_checkout_compiles_its_helper_once(machine, compiler):
    if compiler == "cl":
        [program] = studio(machine, "14.44")
        machine.program(f"{INSTALLER}/vswhere.exe", f"out {native(machine / STUDIO_2022)}")
        machine.write(f"{STUDIO_2022}/VC/Auxiliary/Build/vcvarsall.bat", "@set INCLUDE=of %2\r\n")
    else:
        program = machine / "mingw64/bin/g++.exe"
        machine.add_path(program.parent)
    machine.program(program, f"unix {CROSS_COMPILE} {compiler}")
    # Wine sets this variable itself.
    check = ["-E", "env", f"ProgramFiles(x86)={native(machine / 'Program Files (x86)')}", tool("cmake"), "-P", CHECK]
    text = cmake(machine, *check)
    assert ("compiling its helper" in text, "+cpu" in text) == (True, True)
    assert "compiling its helper" not in cmake(machine, *check)


def test_without_a_compiler_it_says_what_to_install(machine):
    assert "no Visual Studio has its C++ tools" in " ".join(cmake(machine, "-P", CHECK, status=1).split())
