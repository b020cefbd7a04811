"""This project's Python package, and servers on loopback for the commands that it has."""

import fcntl
import sys
import sysconfig
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from support.machine import CHECKOUT, run


def lend_sources(machine):
    """Its Python gets the working tree's package, and the tests' own libraries."""
    machine.write(machine.site / "lent.pth", f"{CHECKOUT / 'tools/python'}\n{sysconfig.get_path('purelib')}\n")
    machine.env["PYTHONDONTWRITEBYTECODE"] = "1"


def own_wheel(folder):
    """As CI builds it. The build folder is shared, so only the first caller waits for the compiler."""
    with (CHECKOUT / "build/wheel.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        run([CHECKOUT / ".ci/wheel", folder])
    return next(folder.glob("accel_toolchain-*.whl"))


def install_for_releasing(folder):
    """Returns the command, in an environment of its own."""
    run([sys.executable, "-m", "venv", folder / "tool"])
    run([folder / "tool/bin/pip", "install", f"{own_wheel(folder)}[release]"])
    return folder / "tool/bin/accel-toolchain"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def serving(folder, handler=QuietHandler):
    """Gives the folder's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
