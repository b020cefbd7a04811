"""accel_add_test."""

import pytest
from support.hardware import amd, nvidia
from support.machine import CHECKOUT
from support.sharing import share_out

START = "find_package(AccelToolchain REQUIRED)\nenable_testing()\n"


def test_no_device_is_oversubscribed_and_the_mask_is_kept(machine, project):
    nvidia(machine, ["8.0"] * 4)
    machine.env["CUDA_VISIBLE_DEVICES"] = "3,1"
    _, peak = share_out(
        machine,
        project,
        [(1, 50, "cuda")] * 6 + [(1, 100, "gpu"), (2, 100, "cuda"), (2, 50, "cuda"), (2, 30, "gpu")] * 2,
    )
    assert peak == {"3": 100, "1": 100}


def test_two_halves_run_on_one_device_at_once(machine, project):
    """Each ends only when the other has started."""
    nvidia(machine, ["8.0"])
    meet = machine.program("meet", ': > "$1"; until [ -e "$2" ]; do /bin/sleep 0.01; done')
    half = f'accel_add_test(NAME {{0}} COMMAND "{meet}" {{0}} {{1}} REQUIRES cuda PERCENT 50)\n'
    project.write(START + half.format("a", "b") + half.format("b", "a")).configure()
    assert project.test("-j2", "--timeout", "60").count("Passed") == 2


def test_a_test_gets_a_device_that_suits_it(machine, project):
    nvidia(machine, ["7.0", "9.0", "7.0"])
    given, peak = share_out(machine, project, [(1, 100, "compute:9.0+"), (1, 100, "cuda")] * 3)
    assert [given[number] for number in (0, 2, 4)] == [["1"]] * 3
    assert max(peak.values()) == 100


def test_requirements_are_judged_when_the_test_runs(machine, project):
    project.source = CHECKOUT / "examples/gpu-tests"
    project.configure()
    text = project.test("-V")
    assert text.count("***Skipped") == 5
    assert "Skipped: no gpu: no GPU is visible" in text

    machine.env["ACCEL_REQUIRE"] = "rocm"
    assert "because of ACCEL_REQUIRE" in project.test("-V", "-R", "matrix", status=8)
    amd(machine, [90402, 90402])
    machine.env["ROCR_VISIBLE_DEVICES"] = "1"
    text = project.test("-V", "-j4")
    assert (text.count("***Skipped"), text.count("HIP_VISIBLE_DEVICES=0")) == (1, 4)


def test_too_few_devices_is_a_skip(machine, project):
    nvidia(machine, ["8.0"])
    amd(machine, [90402, 90402])
    project.write(
        START + "accel_add_test(NAME one COMMAND env GPUS 1)\naccel_add_test(NAME two COMMAND env REQUIRES cuda GPUS 2)"
    )
    project.configure()
    text = project.test("-V")
    assert "the number of visible cuda devices is 1" in text
    assert text.count("***Skipped") == 1


def test_flags_targets_and_arguments(machine, project):
    machine.write(
        project.source / "echo.c", "#include <stdio.h>\nint main(int n, char** v) { return puts(v[n - 1]) < 0; }"
    )
    body = (
        'set(USE_A ON)\nadd_executable(echo echo.c)\naccel_add_test(NAME a COMMAND echo "x;y $z" REQUIRES flag:USE_A)\n'
    )
    project.write(START + body + "accel_add_test(NAME b COMMAND echo REQUIRES flag:USE_B)", "C").configure()
    project.build()
    text = project.test("-V")
    assert "1: x;y $z" in text
    assert "the build flag USE_B is not set" in text


def test_an_unknown_capability_fails_that_test_alone(project):
    project.write(
        START + "accel_add_test(NAME a COMMAND env REQUIRES cdua)\naccel_add_test(NAME b COMMAND env)"
    ).configure()
    text = project.test("--output-on-failure", status=8)
    assert "did you mean cuda" in text
    assert "1 tests failed out of 2" in text


@pytest.mark.parametrize("arguments", ["NAME a", "NAME a COMMAND x PERCENT 0", "NAME a COMMAND x GPUS two"])
def test_bad_arguments(project, arguments):
    assert "got: NAME" in " ".join(project.write(START + f"accel_add_test({arguments})").configure(status=1).split())
