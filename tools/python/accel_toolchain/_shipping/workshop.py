"""The folder, the environment and the log in which one cell is made."""

from __future__ import annotations

import json
import os
import shlex
import signal
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._helper import AccelError, helper_path

_LAST_LINES = 12


class StepFailed(AccelError):
    """Has the end of the step's output, where its cause stands."""


@dataclass
class Workshop:
    folder: Path
    log: Path
    variables: dict[str, str]
    show_step: Callable[[str], None]

    @property
    def python(self) -> Path:
        return self.folder / "environment/bin/python"

    def _start(self, words: list[str], variables: Mapping[str, str], captures: bool) -> tuple[int, bytes, str]:
        with self.log.open("a+b") as log:
            log.write(os.fsencode(f"$ {shlex.join(words)}\n"))
            log.flush()
            start = log.tell()
            # In the root folder, uv finds no project's settings, and Python none of its modules.
            process = subprocess.Popen(
                words,
                cwd="/",
                env={**self.variables, **variables},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE if captures else log,
                stderr=log,
                start_new_session=True,
            )
            try:
                output, _ = process.communicate()
            except BaseException:
                # Nothing may go on writing into the folder that is about to be deleted.
                os.killpg(process.pid, signal.SIGTERM)
                process.wait()
                raise
            log.seek(start)
            return process.returncode, output, log.read().decode(errors="replace")

    def run(self, *words: object, **variables: str) -> None:
        status, _, said = self._start(list(map(str, words)), variables, captures=False)
        lines = [line for line in said.splitlines() if line.strip()]
        if status != 0:
            findings = [at for at, line in enumerate(lines) if line.startswith("error [")]
            raise StepFailed(
                "\n".join(lines[findings[0] if findings else -_LAST_LINES :]) or f"{words[0]} ended with {status}"
            )
        for line in lines:
            if line.startswith("warning ["):
                self.show_step(line)

    def a_fix_sets(self, variable: str) -> bool:
        return f"  export {variable}=".encode() in self.log.read_bytes()

    def ask(self, *words: object) -> Any:
        """The helper's JSON, whatever its findings are."""
        _, output, said = self._start([str(helper_path()), *map(str, words), "--json"], {}, captures=True)
        if not output:
            raise StepFailed(said.strip())
        return json.loads(output)
