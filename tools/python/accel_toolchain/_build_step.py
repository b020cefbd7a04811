"""What the metadata provider and ``prepare`` share, since both run inside a frontend's build."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

from ._helper import AccelError, ask


class BuildStopped(AccelError, SystemExit):
    """If nothing catches it, Python prints the message and no traceback."""

    def __init__(self, error: AccelError) -> None:
        super().__init__(str(error), error.findings)
        self.code = str(error)


@contextmanager
def build_step(shows_warnings: bool) -> Iterator[None]:
    """A frontend asks several times in several processes, and the user should read each warning once."""
    shown = set()

    def is_new(record: logging.LogRecord) -> bool:
        was_shown = record.getMessage() in shown
        shown.add(record.getMessage())
        return shows_warnings and not was_shown

    logging.getLogger("accel_toolchain").addFilter(is_new)
    try:
        yield
    except AccelError as error:
        raise BuildStopped(error) from None
    finally:
        logging.getLogger("accel_toolchain").removeFilter(is_new)


def follow_outer_torch() -> str | None:
    """In an isolated build, names the user's own torch to all that follows. Returns its folder."""
    folder: str | None = ask("outer-torch", {})["path"]
    if folder:
        os.environ["ACCEL_TORCH"] = folder
    return folder
