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
    "chamferdist": "ac9d3a723329d230bcdd5ee8a01f13632ebae31b2ae221116579637ed57a4567",  # 1.0.3
    "diso": "2ada1c21b84f72fdcec6abc3c4e09200824a7cc9d5de9623a28052e8b1f22c95",  # 0.1.4
    "exllamav2": "c9eeba99d817c79a6271c3efb0e54f1c5f046a4cab874210fd3745d46b465f56",  # 0.0.4
    "grouped-gemm": "f0555da33a975610e9160f52449082c5e699525524581a0e5f990b14b02676a3",  # 0.3.0
    "gsplat": "343f080c470e891ba3c697c03bdf0952cb982d1d535fdc24adb23c2cb4fba906",  # 1.5.3
    "inplace-abn": "7c286ca53d35cb37b0d1f8b9beb5a910c694129d3d4f7b8e53188370bb260c27",  # 1.1.0
    "llama-cpp-python": "0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f",  # 0.3.38
    "mmcv": "ac479247e808d8802f89eadf04d4118de86bdfe81361ec5aed0cc1bf731c67c9",  # 2.2.0
    "nerfacc": "01850cbbd71b6aeab059cbfb695755f8b6604f3fdfe48c44925b4b97c0c324db",  # 0.5.3
    "pytorch-fast-transformers": "d1826bc31b9dfbcd018998b897667e89fc6566bd3f8c424cda9f0943544f7e90",  # 0.4.0
    "sam2": "7e0ea252d43c10d853e3acfce0b5770ac683c30481bd6de311300e9d44f45b74",  # 1.1.0
    "spatial-correlation-sampler": "872d720d3740f3caf0d15620af5180af8a1971568f9c7cda3664757262688d11",  # 0.5.0
    "torch-discounted-cumsum": "34e6a7e10f416a7aa84e5fb4e00d6a84a0cfbb0a68bcf22a3434488360f0ea37",  # 1.1.0
    "torch-harmonics": "f9ff6b2a877e492c9a9fa98dec85eb4be36265e4ec737127fb6eb2537337e9ff",  # 0.8.1
    "torch-linear-assignment": "317566b2781a31a1253141a94d9a7cb8ece05be131741f582634ebbd791435d4",  # 0.1.0
    "torch-scatter": "69b3aa435f2424ac6a1bfb6ff702da6eb73b33ca0db38fb26989c74159258e47",  # 2.1.2
    "torch-spline-conv": "ed45a81da29f774665dbdd4709d7e534cdf16d2e7006dbd06957f35bd09661b2",  # 1.2.2
    "torchac-cuda": "781036824c0bf38b0ab2e93897b9ab1737c585375139aec21b792631385c145c",  # 0.2.5
    "torchsort": "416a7dd2ab88332b27e98318d7fb2e0243b9fb6f1fffcf77760d63103d70dd04",  # 0.1.10
    "tvdcn": "7e9d9fd464551cf6ad8abf21ccb99e9f480e4a95b88455a0df9dcbe128207a37",  # 1.1.0
    "vllm": "d26a95dcb92e2ff78ed4b48bff247d845b0c768edf6c0acf2401376a56c57b61",  # 0.17.1
}


def archive_of(name):
    """pip would run its build script to download it, so the index is read here."""
    folder = CACHE / "sources" / SOURCES[name]
    if not any(folder.glob("*.tar.gz")):
        page = f"{os.environ.get('PIP_INDEX_URL', 'https://pypi.org/simple').rstrip('/')}/{name}/"
        link = re.search(f'href="([^"#]+)#sha256={SOURCES[name]}"', urlopen(page, timeout=300).read().decode())[1]
        content = urlopen(urljoin(page, link), timeout=300).read()
        assert hashlib.sha256(content).hexdigest() == SOURCES[name]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / link.rpartition("/")[2]).write_bytes(content)
    return next(folder.glob("*.tar.gz"))


def unpack(name, folder):
    """Returns the project's folder."""
    with tarfile.open(archive_of(name)) as files:
        files.extractall(folder)
        return folder / files.getnames()[0].partition("/")[0]
