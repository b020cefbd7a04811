"""Outside programs, exec, and what env prints for each shell."""

import json
import time

import pytest
from support.lab import powershell
from support.windows_toolkits import cuda, studio
from support.wine import BENCH, WINDOWS_HELPER, native

AWKWARD = ["", "a b", 'say "hi"', "ends\\", 'x\\"y', "100%", "%PATH%", "a&b|c<d>e^f", "(é 机)", "!x!", "$x `y` 'z'"]
PRINT_ARGUMENTS = "import json, sys; print(json.dumps(sys.argv[1:]))"


def test_the_unit_tests(machine):
    assert "PASSED" in machine.run(BENCH / "tests/unit_tests.exe").stdout


def stops_growing(file):
    time.sleep(0.5)
    size = file.stat().st_size
    time.sleep(0.5)
    return file.stat().st_size == size


@pytest.mark.parametrize(
    ("ending", "code", "reason"),
    [
        ("hang", "answer-unknown", "timed out"),
        ("flood", "no-toolkit", "printed more"),
        ("exit 0xC0000135", "no-toolkit", "needs a DLL"),
        ("exit 0xC0000005", "no-toolkit", "0xC0000005"),
    ],
)
def test_a_broken_tool_is_named(machine, ending, code, reason):
    studio(machine, "14.44")
    machine.program(cuda(machine, "12.9") / "bin/nvcc.exe", ending)
    verdict = machine.check("--backend=cuda", "--timeout=3")
    assert verdict.codes == [code]
    assert reason in json.dumps(verdict)


def test_a_hung_tools_grandchild_ends_with_it(machine):
    studio(machine, "14.44")
    machine.program(cuda(machine, "12.9") / "bin/nvcc.exe", f"leave {native(machine / 'beat')}", "hang")
    assert machine.check("--backend=cuda", "--timeout=3").codes == ["answer-unknown"]
    assert stops_growing(machine / "beat")


def test_exec_passes_arguments_and_the_status_on(machine):
    python = machine.python()
    done = machine.accel("exec", "--", "python", "-c", PRINT_ARGUMENTS + "; sys.exit(300)", *AWKWARD, status=300 % 256)
    assert json.loads(done.stdout) == AWKWARD
    assert machine.accel("exec", "--", "no-such-program", status=127).stderr.count("no-such-program") == 1

    machine.write("Scripts/show.cmd", f'@"%~dp0..\\{python.parent.name}\\python.exe" -c "{PRINT_ARGUMENTS}" %*\r\n')
    machine.add_path("Scripts")
    words = ["a b", "a&b", "c|d", "x>y"]
    assert json.loads(machine.value("exec", "--", "show", *words)) == words


def test_exec_does_not_run_a_program_of_the_working_folder(machine):
    machine.program("planted.exe")
    machine.accel("exec", "--", "planted", status=127)
    machine.accel("exec", "--", ".\\planted")
    assert len(machine.started("planted.exe")) == 1


def awkward_environment(machine):
    studio(machine, "14.44")
    cuda(machine, "12.9", "cuda $x 'a' & 100% ^!")
    machine.env.update(ACCEL_BACKEND="cuda", CUDA_PATH=native(machine / "cuda $x 'a' & 100% ^!"))
    machine.env["NVCC_APPEND_FLAGS"] = '-DA="b&c" -DD=(%TEMP%)'
    return machine.json("env")["environment"]


def test_env_for_powershell_gives_the_same_values(machine):
    wanted = awkward_environment(machine)
    script = machine.write("env.ps1", machine.value("env", "--shell=powershell"))
    assert script.read_text().isascii()
    command = f". '{script}'; [Environment]::GetEnvironmentVariables() | ConvertTo-Json"
    found = json.loads(powershell(command, {"HOME": str(machine.root), "PATH": "/usr/bin"}))
    assert {name: found.get(name) for name in wanted} == wanted


def test_env_for_cmd_gives_the_same_values(plain_machine):
    machine = plain_machine
    wanted = awkward_environment(machine)
    machine.write("env.bat", machine.value("env", "--shell=cmd") + "\r\n@%*\r\n")
    found = machine.variables_under("cmd", "/c", "env.bat")
    assert {name: found.get(name.upper()) for name in wanted} == wanted


def test_the_shell_in_use_is_the_default(machine):
    del machine.env["ACCEL_SHELL"]
    studio(machine, "14.44")
    cuda(machine, "12.9")
    machine.env["ACCEL_BACKEND"] = "cuda"
    assert '@set "DISTUTILS_USE_SDK=1"' in machine.run("cmd", "/c", WINDOWS_HELPER, "env").stdout
    assert "$env:DISTUTILS_USE_SDK = '1'" in machine.value("env")
