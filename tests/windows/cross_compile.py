#!/usr/bin/python3
"""Does the work of a Windows compiler's stand-in with Debian's MinGW: cross_compile.py g++|cl ANSWER ARGUMENT...

As cl, the real clang-cl reads the options, with MinGW's headers in place of Microsoft's.
"""

import re
import subprocess
import sys
from pathlib import Path

MINGW = "x86_64-w64-mingw32-g++-posix"
CLANG_CL = ["clang-19", "--driver-mode=cl", "--target=x86_64-w64-mingw32", "-Werror=unknown-argument"]
# This MinGW has no stack guard, and its intrin.h collides with clang's cpuid.h.
CLANG_CL += ["/GS-", "/D__CPUID_H"]


def cl_commands(arguments):
    if "/link" not in arguments:
        return [[*CLANG_CL, *mingw_headers(), *arguments]]
    options, inputs = arguments[: arguments.index("/link")], arguments[arguments.index("/link") + 1 :]
    [program] = [option[3:] for option in options if option.startswith("/Fe")]
    inputs = [re.sub(r"(.*)\.lib$", r"-l\1", each) for each in inputs]
    return [*cl_commands([*options, "/c", "/Fomain.o"]), [MINGW, "main.o", *inputs, "-static", "-o", program]]


def mingw_headers():
    said = subprocess.run([MINGW, "-xc++", "-E", "-v", "/dev/null"], capture_output=True, text=True).stderr
    folders = [
        folder for folder in re.findall(r"^ (/\S+)$", said, re.M) if not re.search(r"posix/include(-fixed)?$", folder)
    ]
    return [f"/imsvc{folder}" for folder in folders]


def main():
    answer, *arguments = (re.sub("Z:(?=/)", "", word.replace("\\", "/")) for word in sys.argv[2:])
    for command in cl_commands(arguments) if sys.argv[1] == "cl" else [[MINGW, *arguments]]:
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if done.returncode != 0:
            break
    draft = Path(f"{answer}.draft")
    draft.write_text(f"{done.returncode}\n{done.stdout}")
    draft.rename(answer)


main()
