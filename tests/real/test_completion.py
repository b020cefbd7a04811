"""Tab completion, in each real shell."""

import os
import pty
import select
import subprocess

import pytest
from support.lab import powershell
from support.machine import HELPER, run

CASES = {
    "ver": "verify",
    "check --runt": "--runtime",
    "exec --backend ro": "rocm",
    "variant --style=fl": "--style=flash-attn",
    "completion z": "zsh",
}
START = {
    "bash": (["bash", "--norc", "-i"], 'eval "$(accel-toolchain completion bash)"'),
    "zsh": (["zsh", "-f", "-i"], 'autoload compinit; compinit -u -D; eval "$(accel-toolchain completion zsh)"'),
}


@pytest.fixture
def env(tmp_path):
    return {"HOME": str(tmp_path), "PATH": f"{HELPER.parent}:/usr/bin:/bin", "TERM": "dumb"}


@pytest.mark.parametrize("shell", START)
def test_pressing_tab(tmp_path, env, shell):
    """Each line is completed, and then echoed into a file."""
    command, setup = START[shell]
    (tmp_path / "only.whl").touch()
    cases = {**CASES, "verify on": "only.whl"}
    keys = [setup, "bindkey -e", *(f"accel-toolchain {typed}\t >>lines\x01echo " for typed in cases), "exit", ""]
    terminal, inner = pty.openpty()
    process = subprocess.Popen(
        ["setsid", "-wc", *command], stdin=inner, stdout=inner, stderr=inner, env=env, cwd=tmp_path
    )
    os.write(terminal, "\n".join(keys).encode())
    for _ in range(600):
        if select.select([terminal], [], [], 0.1)[0]:
            os.read(terminal, 65536)
        if process.poll() is not None:
            break
    process.kill()
    assert [line.split()[-1] for line in (tmp_path / "lines").read_text().splitlines()] == list(cases.values())


@pytest.mark.parametrize(("typed", "completed"), CASES.items())
def test_fish(tmp_path, env, typed, completed):
    script = f"accel-toolchain completion fish | source; complete -C 'accel-toolchain {typed}'"
    assert run(["fish", "-N", "-c", script], env=env, cwd=tmp_path).stdout.split() == [completed]


def test_powershell(tmp_path, env):
    script = "accel-toolchain completion powershell | Out-String | Invoke-Expression\n"
    for line in (f"accel-toolchain {typed}" for typed in CASES):
        script += f"(TabExpansion2 '{line}' {len(line)}).CompletionMatches.CompletionText\n"
    assert powershell(script, env).split() == list(CASES.values())


def test_every_listed_command_is_offered(env):
    offered = run([HELPER, "complete", "--", "accel-toolchain "], env=env).stdout.split()
    listed = run([HELPER, "--help"]).stdout.partition("Commands:\n")[2].partition("\n\n")[0]
    assert offered == [line.split()[0] for line in listed.splitlines()]
