"""Package managers for the store: a stand-in, and the real ones on a machine that has nothing else."""

import os
import shutil

from support.toolkits import TARGET, cuda

# With /usr/local empty there is no system CUDA, and no micromamba.
WITHOUT_USR_LOCAL = ["unshare", "--mount", *([] if os.geteuid() == 0 else ["--map-root-user"])]
WITHOUT_USR_LOCAL += ["sh", "-ec", 'mount -t tmpfs none /usr/local; exec "$@"', "sh"]


def network_settings():
    """What the package managers need to reach their registries from here."""
    words = ("PROXY", "SSL_", "_CA_", "PIP_", "UV_", "CONDARC", "CONDA_CHANNEL")
    settings = {name: value for name, value in os.environ.items() if any(word in name.upper() for word in words)}
    if "SSL_CERT_FILE" in settings:
        settings.setdefault("MAMBA_SSL_VERIFY", settings["SSL_CERT_FILE"])
    return settings


def pasted_remedies(verdict, code):
    """The lines that a user would paste, for each way that the finding's fix offers."""
    fix = next(finding["fix"] for finding in verdict["findings"] if finding["code"] == code)
    return [[line[2:] for line in way.splitlines() if line.startswith("  ")] for way in fix.split("\nOr ")]


def simulated_conda(machine, before="", after=""):
    """Offers CUDA 12.4, its NVML and g++ 13. The prefix is $4."""
    cuda(machine, "channel/cuda-12.4", "12.4.131", layout="conda", gcc=13)
    machine.compiler("channel/gcc-13/bin/g++", gcc="13.4.0")
    for name in ("include/nvml.h", "lib/stubs/libnvidia-ml.so"):
        machine.write(f"channel/cuda-12.4-nvml/{TARGET}/{name}")
    copy = f'{shutil.which("cp")} -r "{machine / "channel"}/${{4##*/}}" "$4"'
    machine.program("usr/bin/micromamba", f"set -e\n{before}\necho Linking\n{copy}\n{after}")
