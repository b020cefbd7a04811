"""Other people's projects, from their source distributions on PyPI."""

import hashlib
import os
import re
import tarfile
from urllib.parse import urljoin
from urllib.request import urlopen

from support.lab import CACHE

# Each build script was read at this version, and downloads nothing as the tests run it.
SOURCES = {
    "causal-conv1d": "3202758494eaa7b597ce1c282dfa188889506bfcb92cad3c407d26736bfcd32b",  # 1.7.0
    "gsplat": "343f080c470e891ba3c697c03bdf0952cb982d1d535fdc24adb23c2cb4fba906",  # 1.5.3
    "torch-scatter": "69b3aa435f2424ac6a1bfb6ff702da6eb73b33ca0db38fb26989c74159258e47",  # 2.1.2
    "llama-cpp-python": "0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f",  # 0.3.38
    "vllm": "d26a95dcb92e2ff78ed4b48bff247d845b0c768edf6c0acf2401376a56c57b61",  # 0.17.1
}


def unpack(name, folder):
    """Returns the project's folder. pip would run its build script to download it, so the index is read here."""
    archive = CACHE / "sources" / f"{SOURCES[name]}.tar.gz"
    if not archive.exists():
        page = f"{os.environ.get('PIP_INDEX_URL', 'https://pypi.org/simple').rstrip('/')}/{name}/"
        link = re.search(f'href="([^"#]+)#sha256={SOURCES[name]}"', urlopen(page, timeout=300).read().decode())[1]
        content = urlopen(urljoin(page, link), timeout=300).read()
        assert hashlib.sha256(content).hexdigest() == SOURCES[name]
        archive.parent.mkdir(exist_ok=True)
        archive.write_bytes(content)
    with tarfile.open(archive) as files:
        files.extractall(folder)
        return folder / files.getnames()[0].partition("/")[0]
