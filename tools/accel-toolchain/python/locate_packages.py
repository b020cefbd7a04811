"""Prints facts about this Python, and the folder of each package that is named, each ended by a NUL.

It asks the import system's finders, which know editable installs, and imports none of the packages. Under -S it
runs none of their hooks, except the one that tells where an editable torch is.
"""

import os
import sys

sys.path[:] = [entry for entry in sys.path if entry]
TORCHS_HOOKS = (*(f"import __editable___torch_{major}" for major in "123"), "import _torch_editable")


def run_if_it_finds_folders(line: str, *_: object) -> None:
    if "addsitedir(" in line or "sys.path." in line or line.startswith(TORCHS_HOOKS):
        exec(line, {"sitedir": sys._getframe(1).f_locals.get("sitedir")})


if sys.flags.no_site:
    import site

    # This is what site calls for each line of code in a .pth file.
    vars(site)["exec"] = run_if_it_finds_folders
    site.main()
import sysconfig


def folder_of(name: str) -> str:
    specs = (finder.find_spec(name, None) for finder in sys.meta_path if hasattr(finder, "find_spec"))
    spec = next(filter(None, specs), None)
    if spec is None:
        return ""
    for folder in spec.submodule_search_locations or ():
        # A folder with neither __init__.py nor version.py is what an uninstall leaves behind.
        if spec.has_location or os.path.lexists(os.path.join(folder, "version.py")):
            return folder
    return ""


headers = sysconfig.get_path("include", "nt" if os.name == "nt" else "posix_prefix")
facts = ["", "accel-python", sys.version, sys.prefix, os.pathsep.join(sys.path), headers, sys.base_prefix]
sys.stdout.buffer.write(os.fsencode("\0".join([*facts, *map(folder_of, sys.argv[1:])]) + "\0"))
sys.stdout.flush()
# An orderly shutdown would be a tenth of so short a run.
os._exit(0)
