"""Prints what verify says of packages from PyPI beside what really happens.

tests/prebuilt/run prepares and starts this. Its arguments name the packages to try; none means all.
"""

import json
import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from prebuilt.packages import PACKAGES, Environment

TORCHES = (None, "torch-cuda12", "torch-newest")


def judge(cell):
    package, torch = cell
    with tempfile.TemporaryDirectory(dir=os.environ["ACCEL_TEST_CACHE"]) as folder:
        environment = Environment(Path(folder), torch, package)
        real = environment.python(package.use)
        answer = json.loads(environment.verify("--json", package.name).stdout)
    truth = "loads" if real.returncode == 0 else "will not load"
    verdict = "open" if answer["answer"] == "not known" else "right" if answer["answer"] == truth else "WRONG"
    codes = " ".join(dict.fromkeys(each["code"] for each in answer["findings"] if each["severity"] != "note"))
    cause = "" if real.returncode == 0 else (real.stderr.strip().splitlines() or ["?"])[-1][-100:]
    cells = [package.requirement, torch or "no torch", truth, answer["answer"], verdict, codes, cause]
    print(f"| {' | '.join(cells)} |", flush=True)
    return verdict


def main():
    packages = [package for package in PACKAGES if package.name in sys.argv[1:] or len(sys.argv) == 1]
    for package in packages:
        package.fetch()
    print("| Package | Beside | Really | verify | | Findings | The error |\n|---|---|---|---|---|---|---|")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = Counter(pool.map(judge, [(package, torch) for package in packages for torch in TORCHES]))
    print(f"Of {counts.total()}: {counts['right']} right, {counts['open']} not known, {counts['WRONG']} wrong.")
    return 0 if counts["right"] >= 0.95 * counts.total() else 1


if __name__ == "__main__":
    sys.exit(main())
