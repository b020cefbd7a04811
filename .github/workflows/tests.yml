name: Tests

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      # Ubuntu keeps mount namespaces from users, and some tests hide folders in one.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: tests/run

  wheel:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/wheel
      - run: docker run --rm -v "$PWD/dist:/dist" python:3.9-slim-buster sh -ec 'pip install /dist/*.whl; accel-toolchain check'
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/*.whl

  # The other tests build and load ELF files.
  macos:
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: brew install googletest ninja
      - run: cmake --preset debug && cmake --build --preset debug && ctest --preset debug
      - run: cmake -P cmake/AccelCheck.cmake

  windows-units:
    strategy:
      fail-fast: false
      matrix:
        compiler: ['-T v143', '-T ClangCL', '-G Ninja -DCMAKE_CXX_COMPILER=g++']
    runs-on: windows-2022
    timeout-minutes: 30
    defaults:
      run:
        shell: cmd
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: google/googletest
          ref: v1.15.2
          path: build/googletest
      - run: cmake -S . -B build/tests ${{ matrix.compiler }} -DBUILD_TESTING=ON "-DACCEL_TEST_GOOGLETEST=%CD%/build/googletest"
      - run: cmake --build build/tests --config Release
      - run: ctest --test-dir build/tests -C Release --output-on-failure --no-tests=error

  # With no developer prompt, and no CUDA but the one that is installed on the way.
  windows-builds:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2022, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: cmd
    env:
      ACCEL_ARCH: '8.0'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - name: Compile the helper from the bare checkout
        run: cmake -P cmake/AccelCheck.cmake
      - run: python -m pip install . ninja "setuptools>=70.1" setuptools-scm numpy
      - run: python -m pip install torch --index-url https://download.pytorch.org/whl/cu130
      - run: accel-toolchain install --need torch
      - run: accel-toolchain check --compile --need torch
      - name: Build a kernel with CMake
        run: >
          cmake -G Ninja -S examples/portable-kernel -B build/kernel "-DAccelToolchain_DIR=%CD%/cmake"
          "-DCMAKE_PROJECT_INCLUDE_BEFORE=%CD%/cmake/AccelInject.cmake" && cmake --build build/kernel
      - name: Build an extension with setuptools
        run: accel-toolchain exec -- python -m pip install --no-build-isolation ./examples/setuptools
      - run: accel-toolchain verify fastops --import fastops
