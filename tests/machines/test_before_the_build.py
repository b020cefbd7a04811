"""What exec does before its command starts: it names leftovers, and refuses nothing that would work."""

import os

import pytest
from support.hardware import nvidia
from support.toolkits import cuda


@pytest.fixture
def one(machine):
    cuda(machine, "usr/local/cuda-12.8", "12.8.93")
    machine.program("usr/bin/make", 'echo "$CUDA_HOME $TORCH_CUDA_ARCH_LIST"')
    return machine


def test_objects_of_another_torch_are_named_and_stay(one):
    torch = one.torch("2.8.0", cuda="12.8")
    one.write("setup.py", "import torch")
    made = one.write("build/temp.linux/k.o", f"\0{torch}/include/ATen/ATen.h\0")
    record = one.write(one.site / "torch-2.8.0.dist-info/RECORD")
    os.utime(record, (0, 0))
    assert "build-dir-stale" not in one.accel("exec", "--", "make").stderr
    os.utime(made, (0, 0))
    record.touch()
    assert "rm -r" in one.accel("exec", "--", "make").stderr.partition("[build-dir-stale]")[2]
    assert made.exists()


@pytest.mark.parametrize(("release", "is_stale"), [("12.8", False), ("11.8", True)])
def test_a_cmake_cache_with_another_toolkit(one, release, is_stale):
    one.write("CMakeLists.txt")
    one.write("build/CMakeCache.txt", f"#\nCMAKE_CUDA_COMPILER:FILEPATH={one.root}/usr/local/cuda-{release}/bin/nvcc\n")
    assert ("[build-dir-stale]" in one.accel("exec", "--", "make").stderr) == is_stale


def test_a_lock_counts_as_dead_only_if_no_process_holds_it(one):
    one.write(one.torch("2.8.0", cuda="12.8") / "utils/cpp_extension.py", "baton = FileBaton(lock)")
    one.env["TORCH_EXTENSIONS_DIR"] = str(one / "extensions")
    lock = one.write("extensions/k/lock")
    with lock.open():
        assert "lock-stale" not in one.accel("exec", "--", "make").stderr
    assert str(lock) in one.accel("exec", "--", "make").stderr.partition("[lock-stale]")[2]
    assert lock.exists()


@pytest.mark.parametrize(("makefile", "status"), [("k: k.cu\n\tnvcc k.cu\n", 0), ("I = $(shell find-torch)\n", 1)])
def test_torch_binds_only_a_project_that_uses_it(one, makefile, status):
    one.torch("2.9.0", cuda="13.0")
    one.write("Makefile", makefile)
    done = one.accel("exec", "--", "make", status=status)
    assert ("cuda-12.8" in done.stdout, "[toolkit-major-mismatch]" in done.stderr) == (status == 0, status == 1)


@pytest.mark.parametrize(("file", "status"), [("Makefile", 0), ("CMakeLists.txt", 1)])
def test_a_variable_pins_only_a_build_that_reads_it(one, file, status):
    one.env["CUDACXX"] = str(one / "gone/nvcc")
    one.write(file)
    assert "CUDACXX" in one.accel("exec", "--", "make", status=status).stderr


def test_a_preset_list_loses_what_the_toolkit_has_dropped_and_a_request_does_not(one):
    one.env["TORCH_CUDA_ARCH_LIST"] = "3.5;8.0"
    assert one.accel("exec", "--", "make").stdout.split()[1] == "8.0"
    assert "[arch-unsupported]" in one.accel("exec", "--arch=3.5;8.0", "--", "make", status=1).stderr


def test_a_gpu_beside_a_broken_toolkit_is_no_build_for_the_processor(machine):
    cuda(machine, "usr/local/cuda", "12.4.131", headers=False)
    assert machine.check()["variant"] == "+cpu"
    nvidia(machine, ["8.6"])
    assert machine.check().codes == ["no-toolkit"]
