"""The commands release, index and pick NAME. The helper reads their command line, and starts this."""

from __future__ import annotations

import importlib
import json
import re
import shlex
import signal
import sys
from importlib import metadata

from .._helper import AccelError


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class UsageError(AccelError):
    """Ends the command with status 2."""


def lacks_extra(name: str | None) -> AccelError:
    own = next(iter(metadata.distributions(name="accel-toolchain")), None)
    requirements = [each for each in (own and own.requires) or () if "release" in each] or [str(name)]
    wanted = [re.sub(r"\s*(;|and)\s*extra == .release.", "", each) for each in requirements]
    command = shlex.join([sys.executable, "-m", "pip", "install", *wanted])
    return AccelError(f"this command needs the extra 'release', and {name} is not installed. Install it:\n  {command}")


def main(command: str, arguments: str) -> int:
    # So that what was begun is cleared away, as it is after Ctrl-C.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    given = json.loads(arguments)
    try:
        try:
            module = importlib.import_module(f"{__name__}.{command}")
        except ModuleNotFoundError as error:
            raise lacks_extra(error.name) from None
        return int(module.run(given["operands"], given["options"]))
    except BrokenPipeError:
        return 1
    except (AccelError, OSError) as error:
        say("accel-toolchain: " + str(error).removeprefix("accel-toolchain: "))
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
