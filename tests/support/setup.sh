# shellcheck shell=bash
# Installing what the tests need, into a cache outside the checkout. Sourced by the scripts that run them.

cache=${ACCEL_TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/accel-toolchain-tests}
export ACCEL_TEST_CACHE=$cache

fail() {
  echo "$*" >&2
  exit 1
}

debian_packages() {
  command -v dpkg-query >/dev/null || {
    echo "This is not a Debian system; taking it that these are installed: $*" >&2
    return
  }
  local missing=() package sudo=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# True if the environment $1 was completed from these very specifications; otherwise clears the way for it.
is_installed() {
  [ "$(cat "$cache/$1/.specs" 2>/dev/null)" = "$*" ] && return
  echo "Installing $1 into $cache"
  rm -rf "${cache:?}/$1"
  return 1
}

pip_environment() {
  is_installed "$@" && return
  python3 -m venv "$cache/$1"
  "$cache/$1/bin/python" -m pip install -q --no-cache-dir "${@:2}"
  echo "$*" >"$cache/$1/.specs"
}

# Each into a folder of its own, without what it requires.
pip_packages() {
  local package
  for package in "$@"; do
    is_installed "$package" && continue
    "$cache/tools/bin/python" -m pip install -q --no-deps --no-compile --only-binary :all: --target "$cache/$package/packages" "$package"
    echo "$package" >"$cache/$package/.specs"
  done
}

conda_environment() {
  is_installed "$@" && return
  local conda
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "Real toolchains come from conda-forge: install micromamba, mamba or conda."
  # A home of its own keeps these out of ~/.conda/environments.txt, where the user's builds would find them.
  # The overrides stand for a driver and for Windows, without which conda refuses their packages.
  local settings=(HOME="$cache" MAMBA_ROOT_PREFIX="$cache/mamba" CONDA_OVERRIDE_CUDA=13.2 CONDA_OVERRIDE_WIN=10)
  [ ! -f "$HOME/.condarc" ] || settings+=(CONDARC="${CONDARC:-$HOME/.condarc}")
  mkdir -p "$cache"
  env "${settings[@]}" "$conda" create -y -p "$cache/$1" --override-channels -c conda-forge "${@:2}" \
    >"$cache/$1.log" 2>&1 || fail "$(tail -n 20 "$cache/$1.log")"
  # The archives would take gigabytes more. Their unpacked files stay, shared with the environments.
  [ ! -d "$cache/mamba/pkgs" ] || find "$cache/mamba/pkgs" -name '*.conda' -type f -delete
  echo "$*" >"$cache/$1/.specs"
}

install_test_tools() {
  debian_packages g++ cmake ninja-build make git libgtest-dev python3 python3-venv
  pip_environment tools pytest hypothesis packaging build 'scikit-build-core>=1.0' 'setuptools>=70.1' setuptools-scm \
    selenium uv
}

# Wheels for Windows, into <name>/packages. pip would take what they require for Linux, so nothing is implied.
windows_wheels() {
  is_installed "$@" && return
  "$cache/tools/bin/python" -m pip install -q --no-cache-dir --no-deps --no-compile --only-binary :all: \
    --platform win_amd64 --python-version 3.12 --target "$cache/$1/packages" "${@:2}"
  echo "$*" >"$cache/$1/.specs"
}

install_windows_programs() {
  debian_packages wine wine64 g++-mingw-w64-x86-64-posix clang-19 llvm-19 googletest
  conda_environment windows-python --platform win-64 python=3.12 pip
  windows_wheels windows-cuda130 nvidia-{cuda-nvcc,cuda-crt,cuda-runtime,cuda-cccl,nvvm}'==13.0.*'
  windows_wheels windows-cuda132 nvidia-{cuda-nvcc,cuda-crt,cuda-runtime,cuda-cccl,nvvm}'==13.2.*'
  windows_wheels windows-tools cmake ninja ziglang==0.14.1
  windows_wheels windows-torch torch==2.16.0 filelock typing-extensions sympy mpmath networkx jinja2 markupsafe fsspec
  windows_wheels windows-torchvision torchvision==0.23.0
}

install_wheel_tools() {
  debian_packages cmake ninja-build python3 python3-venv
  pip_environment shipping auditwheel patchelf variantlib build
  conda_environment gcc-manylinux gxx=12 "sysroot_linux-$(uname -m | sed s/x86_64/64/)=2.28"
}

install_real_toolchains() {
  local for_wheels=('scikit-build-core>=1.0' 'setuptools>=70.1')
  debian_packages hipcc libamdhip64-dev rocm-device-libs ccache clang clang-19 clang-22 clang-tools-22 \
    pocl-opencl-icd ocl-icd-libopencl1 mesa-vulkan-drivers libvulkan1 libclang-rt-dev \
    g++-aarch64-linux-gnu qemu-user googletest zlib1g-dev openmpi-bin zsh fish
  conda_environment cuda121 cuda-version=12.1 cuda-nvcc cuda-cudart-dev
  conda_environment cuda129 cuda-version=12.9 cuda-nvcc cuda-cudart-dev cuda-nvrtc-dev cuda-nvml-dev \
    libcublas-dev libcusparse-dev libcusolver-dev
  conda_environment cuda132 cuda-version=13.2 cuda-nvcc cuda-cudart-dev
  conda_environment torch-cuda 'pytorch=2.10.0=cuda129*' python=3.13 numpy pip
  conda_environment torch-cpu 'pytorch=2.14.1=cpu*' python=3.13 numpy pip
  conda_environment oneapi dpcpp_linux-64=2025.3.2 intel-opencl-rt=2025.3.2
  conda_environment oneapi-older dpcpp_impl_linux-64=2025.1.0
  conda_environment cmake-oldest cmake=3.22
  conda_environment cmake-newest 'cmake>=4'
  conda_environment gcc-oldest gxx_linux-64=9
  conda_environment gcc-newest 'gxx_linux-64>=15'
  conda_environment python-oldest python=3.9 pip
  pip_environment cuda-pip 'cuda-toolkit[nvcc,cccl,crt,cudart,nvvm]==13.5.*'
  pip_environment cuda-arm --target "$cache/cuda-arm/wheels" --platform manylinux2014_aarch64 --only-binary :all: \
    'cuda-toolkit[nvcc,cccl,crt,cudart]==13.0.*'
  conda_environment micromamba micromamba
  conda_environment conda conda
  conda_environment mamba-tool mamba
  conda_environment sccache sccache
  conda_environment powershell powershell
  pip_environment uv uv
  pip_environment meson meson
  install_wheel_tools
  debian_packages chromium chromium-driver
  conda_environment cuobjdump cuda-version=13.2 cuda-cuobjdump
  conda_environment cuobjdump12 cuda-version=12.9 cuda-cuobjdump
  pip_packages torchvision=={0.20.1,0.23.0,0.29.2} torchaudio=={2.5.1,2.8.0,2.11.1} torchao=={0.7.0,0.13.0} \
    xformers==0.0.28.post3 torchtext==0.18.0 bitsandbytes==0.50.2 nvidia-nvjitlink-cu12==12.1.105 torch-npu==2.14.0
  pip_environment jax-older jax==0.8.1
  pip_environment jax-newest jax
  pip_environment build-helpers --target "$cache/build-helpers/packages" packaging wheel jinja2
  pip_environment cuda132-pip 'cuda-toolkit[nvcc,cccl,crt,cudart,nvvm]==13.2.*'
  pip_environment torch-cuda12 torch==2.5.1 'setuptools>=70.1'
  # Whichever is PyPI's newest on the day, as users get it. Remove the folder to move on.
  pip_environment torch-newest torch numpy setuptools ninja
  conda_environment gcc-old-sysroot gxx_impl_linux-64=12 sysroot_linux-64=2.17
  pip_environment torch-pip torch==2.11.0 numpy 'cuda-toolkit[nvcc,cccl,crt,nvvm]==13.0.*' "${for_wheels[@]}"
}
