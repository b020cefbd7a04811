"""Translates one CUDA source, and the project's headers that it includes, with torch's own hipify.

    python run_hipify.py TORCH_FOLDER SOURCE OUTPUT [INCLUDE_FOLDER...]

hipify writes beside its input, so it works on copies, in a folder beside the output. torch itself is not imported.
"""

import re
import shutil
import sys
from importlib import import_module
from pathlib import Path

INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]', re.MULTILINE)


def copy_with_headers(file: Path, folders: list[Path], work: Path, copies: dict[Path, Path]) -> Path:
    """Each copy includes the other copies, which hipify then follows. Other headers are left to the compiler."""
    if file in copies:
        return copies[file]
    copies[file] = work / f"{len(copies)}-{file.name}"

    def redirect(line: re.Match[bytes]) -> bytes:
        for folder in (file.parent, *folders):
            header = folder / line[1].decode()
            if header.is_file():
                return f'#include "{copy_with_headers(header.resolve(), folders, work, copies).name}"'.encode()
        return line[0]

    copies[file].write_bytes(INCLUDE.sub(redirect, file.read_bytes()))
    return copies[file]


def main() -> None:
    torch, source, output, *folders = map(Path, filter(None, sys.argv[1:]))
    work = output.with_suffix("")
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    copies: dict[Path, Path] = {}
    copy = copy_with_headers(source, folders, work, copies)

    sys.path.append(str(torch / "utils"))
    results = import_module("hipify.hipify_python").hipify(
        project_directory=str(work),
        output_directory=str(work),
        includes=[str(work / "*")],
        extra_files=[str(copy)],
        is_pytorch_extension=True,
        hipify_extra_files_only=True,
        show_progress=False,
    )
    output.write_text(f'#include "{results[str(copy)].hipified_path or copy}"\n')
    escaped = [str(file).replace(" ", "\\ ") for file in (output, *copies)]
    output.with_suffix(".d").write_text(f"{escaped[0]}: {' '.join(escaped[1:])}\n")


if __name__ == "__main__":
    main()
