"""Configuring and building small CMake projects."""

import os
import shutil
import subprocess

from support.machine import CHECKOUT, run

BUILD_PROGRAMS = ("cmake", "ctest", "ninja", "make", "cc", "c++", "g++", "as", "ld", "sh", "uname", "env", "grep")


def copy_checkout(destination):
    """The working tree as a fresh clone would have it."""
    listed = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], cwd=CHECKOUT)
    for name in filter(None, os.fsdecode(listed).split("\0")):
        if (CHECKOUT / name).is_file():
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(CHECKOUT / name, destination / name)
    return destination


class Project:
    def __init__(self, source, build, env, cmake="cmake", generator="Ninja"):
        self.source, self.build_dir, self.env, self.cmake, self.generator = source, build, env, cmake, generator
        self.arguments = [f"-DAccelToolchain_DIR={CHECKOUT / 'cmake'}"]

    def write(self, body, languages="NONE", before=""):
        self.source.mkdir(parents=True, exist_ok=True)
        text = f"cmake_minimum_required(VERSION 3.22)\n{before}\nproject(consumer LANGUAGES {languages})\n{body}\n"
        (self.source / "CMakeLists.txt").write_text(text)
        return self

    def configure(self, *arguments, status=0):
        command = [self.cmake, "-S", self.source, "-B", self.build_dir, "-G", self.generator, "-Werror=dev"]
        return run([*command, *self.arguments, *arguments], env=self.env, status=status).text

    def build(self, status=0):
        return run([self.cmake, "--build", self.build_dir, "--verbose"], env=self.env, status=status).text

    def output(self, program):
        return run([self.build_dir / program], env=self.env).stdout

    def test(self, *arguments, status=0):
        ctest = os.path.join(os.path.dirname(self.cmake), "ctest")
        return run([ctest, "--test-dir", self.build_dir, *arguments], env=self.env, status=status).text

    def values(self, *names, arguments=(), call="find_package(AccelToolchain REQUIRED)"):
        """Of these variables, after the call."""
        self.write(call + "".join(f'\nfile(WRITE "${{CMAKE_BINARY_DIR}}/{name}" "${{{name}}}")' for name in names))
        self.configure(*arguments)
        return [os.fsdecode((self.build_dir / name).read_bytes()) for name in names]
