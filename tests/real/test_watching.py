"""The launcher in front of real compilers: what it cures, what it leaves alone, and what exec says at the end."""

import os
import re
import shutil

import pytest
from support.installing import WITHOUT_USR_LOCAL, network_settings
from support.lab import cmake, installed, wheel_tree
from support.machine import CHECKOUT, HELPER, run

KERNEL = "__global__ void k(float* x) { *x += 1; }\n"


@pytest.fixture
def env(tmp_path):
    """NVIDIA's wheels of CUDA 13.2, with no library but the runtime."""
    yield {
        **network_settings(),
        "HOME": str(tmp_path),
        "PATH": "/usr/bin:/bin",
        "ACCEL_HELPER": str(HELPER),
        "ACCEL_TOOLKIT": str(wheel_tree("cuda132-pip")),
        "ACCEL_STORE": str(tmp_path / "store"),
        "ACCEL_ARCH": "8.0",
    }
    shutil.rmtree(tmp_path / "store", ignore_errors=True)


@pytest.fixture
def shell(tmp_path, env):
    """Runs a script under exec, in a folder with k.cu."""
    (tmp_path / "k.cu").write_text(KERNEL)

    def under_exec(script, *options, status=0):
        command = [*WITHOUT_USR_LOCAL, HELPER, "exec", *options, "--", "sh", "-ec", script]
        return run(command, cwd=tmp_path, env=env, status=status)

    return under_exec


def architectures_in(file):
    listing = run([installed("cuobjdump", "bin/cuobjdump"), "--list-elf", file]).stdout
    return sorted(set(re.findall(r"sm_\d+", listing)))


def test_a_step_that_works_is_the_compilers_own(shell, tmp_path):
    (tmp_path / "w.cpp").write_text('#warning "mine"\nint f() { return __cplusplus; }\n')
    line = "c++ -std=c++11 -c w.cpp -o"
    plain = run(["sh", "-c", f"{line} plain.o"], cwd=tmp_path, env={"PATH": "/usr/bin:/bin"})
    assert shell(f"{line} watched.o").text == plain.text
    assert (tmp_path / "watched.o").read_bytes() == (tmp_path / "plain.o").read_bytes()


@pytest.mark.parametrize(
    ("flags", "built"),
    [
        ("-gencode arch=compute_37,code=sm_37 -gencode=arch=compute_50,code=sm_50", ["sm_80"]),
        ("-arch sm_60", ["sm_80"]),
        ("--generate-code=arch=compute_70,code=sm_70 -gencode arch=compute_90,code=sm_90", ["sm_80", "sm_90"]),
    ],
)
def test_dropped_architectures_give_way_to_those_that_were_asked_for(shell, tmp_path, flags, built):
    assert "has dropped" in shell(f"nvcc {flags} -c k.cu").stderr
    assert architectures_in(tmp_path / "k.o") == built


def test_an_architecture_that_is_too_new_is_named_and_not_cured(shell):
    errors = shell("nvcc -arch=sm_190 -c k.cu", status=1).stderr
    assert "k.cu failed" in errors.partition("error [arch-unsupported]")[2]


def test_the_command_runs_once(shell, tmp_path):
    shell("echo ran >> count; nvcc -arch=sm_60 -c k.cu")
    assert (tmp_path / "count").read_text() == "ran\n"


def test_a_missing_library_is_named_and_then_fetched(shell, tmp_path):
    source = '#include <curand.h>\n#include <cstdio>\nint main() { int v; curandGetVersion(&v); puts("ran"); }\n'
    (tmp_path / "r.cu").write_text(source)
    script = "nvcc -c r.cu && nvcc r.o -lcurand -o r"
    errors = shell(script, status=1).stderr
    assert "curand" in errors.partition("error [library-missing]")[2]
    assert not (tmp_path / "store").exists()
    assert "fetched" in shell(script, "--install").stderr
    assert run([*WITHOUT_USR_LOCAL, tmp_path / "r"], env={"PATH": "/usr/bin:/bin"}).stdout == "ran\n"


@pytest.mark.parametrize("toolkit", ["cuda132-pip", "cuda121"])
def test_the_headers_of_a_whole_toolkit_can_be_fetched(shell, tmp_path, env, toolkit):
    headers = ["cudaProfiler.h", "cuda_profiler_api.h", "nvtx3/nvToolsExt.h", "nvml.h", "cupti.h", "nv_decode.h"]
    headers += ["nvPTXCompiler.h", "nvjpeg.h", "nvrtc.h", "nvJitLink.h"]
    env["ACCEL_TOOLKIT"] = str(installed(toolkit) if toolkit == "cuda121" else wheel_tree(toolkit))
    (tmp_path / "k.cu").write_text("".join(f"#include <{header}>\n" for header in headers) + KERNEL)
    shell("nvcc -c k.cu", "--install")
    assert "step-cured" not in shell("echo $CUDA_HOME; nvcc -c k.cu").stdout


@pytest.mark.parametrize(
    "trial",
    [
        "echo '#include <curand.h>' > probe.cu; nvcc -c probe.cu",
        "nvcc -arch=sm_60 -c k.cu -o /dev/null",
        "nvcc -arch=sm_60 -c k.cu 2>/dev/null",
        "echo '#include <curand.h>' | c++ -x c++ -E -",
        "echo 'int main() {}' > probe.cpp; c++ -c probe.cpp; c++ probe.o -lcurand",
    ],
)
def test_a_trial_gets_the_compilers_own_answer(shell, tmp_path, trial):
    done = shell(f"if ({trial}); then echo yes; else echo no; fi; nvcc -c k.cu", "--install")
    assert done.stdout.splitlines()[-1] == "no"
    assert "[" not in "".join(
        line for line in done.stderr.splitlines() if line.startswith(("error", "warning", "note"))
    )
    assert not (tmp_path / "store").exists()


def test_a_swallowed_failure_fails_unless_it_is_allowed(shell, tmp_path):
    (tmp_path / "broken.cu").write_text("__global__ void k() { nothing(); }\n")
    script = "nvcc -c broken.cu || echo carrying on"
    errors = shell(script, status=1).stderr.partition("error [kernels-left-out]")[2]
    assert "broken.cu" in errors
    assert "nothing" in errors
    shell(script, "--allow=kernels-left-out")


def test_a_failure_that_the_build_gets_round_is_none(shell):
    shell("nvcc -arch=sm_190 -c k.cu || nvcc -c k.cu")


def test_the_last_thing_on_the_screen_is_one_cause(shell, tmp_path):
    (tmp_path / "a.cu").write_text("#include <cufft.h>\n")
    (tmp_path / "b.cu").write_text("int f() { return nothing; }\n")
    errors = shell("nvcc -c a.cu || nvcc -c b.cu || exit 5", status=5).stderr
    assert re.findall(r"(?m)^error \[([\w-]+)\]", errors) == ["library-missing"]
    assert "install" in errors.splitlines()[-1]


def test_a_build_folder_that_was_made_under_exec_builds_without_it(shell, tmp_path, env):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\nproject(k CXX CUDA)\nadd_library(k MODULE k.cu)\n"
    )
    shell(f"{cmake('newest')} -GNinja -B build")
    run([*WITHOUT_USR_LOCAL, "ninja", "-C", tmp_path / "build"], env={"PATH": "/usr/bin:/bin"})
    assert architectures_in(tmp_path / "build/libk.so") == ["sm_80"]


def test_an_injected_project_is_cured_without_exec(project, env):
    project.arguments = [f"-DCMAKE_PROJECT_INCLUDE_BEFORE={CHECKOUT}/cmake/AccelInject.cmake", "-Wno-error=dev"]
    project.cmake = cmake("newest")
    body = "enable_language(CUDA)\nadd_library(k MODULE k.cu)\n"
    project.write(body + 'set_target_properties(k PROPERTIES CUDA_ARCHITECTURES "52;90")', "CXX")
    (project.source / "k.cu").write_text(KERNEL)
    project.configure()
    assert "has dropped" in project.build()
    assert "sm_90" in architectures_in(project.build_dir / "libk.so")


@pytest.mark.parametrize("toolkit", ["cuda132-pip", "cuda129"])
def test_cuda_home_has_the_usual_layout(shell, tmp_path, env, toolkit):
    env["ACCEL_TOOLKIT"] = str(installed(toolkit) if toolkit == "cuda129" else wheel_tree(toolkit))
    (tmp_path / "m.cpp").write_text(
        "#include <cuda.h>\n#include <cuda_runtime.h>\nint main() { return cuInit(0) + cudaFree(0); }\n"
    )
    os.utime(tmp_path / "m.cpp", (0, 0))
    flags = "-I$CUDA_HOME/include -L$CUDA_HOME/lib64 -L$CUDA_HOME/lib64/stubs -lcudart -lcuda"
    done = shell(f"env -u CPATH -u LIBRARY_PATH /usr/bin/c++ m.cpp {flags}; $CUDA_HOME/bin/nvcc -c k.cu")
    assert "step-cured" not in done.stderr


def test_a_cure_is_remembered(shell, tmp_path, env):
    """nvcc says each refusal once, so a second step that ran as it was written would be counted."""
    counter = tmp_path / "counting"
    counter.write_text(f'#!/bin/sh\necho "$*" >> {tmp_path}/runs\nexec "$@"\n')
    counter.chmod(0o755)
    shutil.copy(tmp_path / "k.cu", tmp_path / "l.cu")
    shell(f"for name in k l; do $CMAKE_CXX_COMPILER_LAUNCHER {counter} nvcc -arch=sm_60 -c $name.cu; done")
    runs = (tmp_path / "runs").read_text().splitlines()
    assert ["sm_60" in line for line in runs] == [True, False, False]
