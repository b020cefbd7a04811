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
  "$cache/$1/bin/python" -m pip install -q "${@:2}"
  echo "$*" >"$cache/$1/.specs"
}

conda_environment() {
  is_installed "$@" && return
  local conda
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "Real toolchains come from conda-forge: install micromamba, mamba or conda."
  # A home of its own keeps these out of ~/.conda/environments.txt, where the user's builds would find them.
  # The override stands for a driver, without which conda refuses a CUDA torch.
  local settings=(HOME="$cache" MAMBA_ROOT_PREFIX="$cache/mamba" CONDA_OVERRIDE_CUDA=13.2)
  [ ! -f "$HOME/.condarc" ] || settings+=(CONDARC="${CONDARC:-$HOME/.condarc}")
  mkdir -p "$cache"
  env "${settings[@]}" "$conda" create -y -p "$cache/$1" --override-channels -c conda-forge "${@:2}" \
    >"$cache/$1.log" 2>&1 || fail "$(tail -n 20 "$cache/$1.log")"
  echo "$*" >"$cache/$1/.specs"
}

install_test_tools() {
  debian_packages g++ cmake ninja-build make git libgtest-dev python3 python3-venv
  pip_environment tools pytest hypothesis packaging build 'scikit-build-core>=1.0' 'setuptools>=70.1' setuptools-scm
}

install_real_toolchains() {
  local for_wheels=('scikit-build-core>=1.0' 'setuptools>=70.1')
  debian_packages hipcc libamdhip64-dev rocm-device-libs ccache clang \
    pocl-opencl-icd ocl-icd-libopencl1 mesa-vulkan-drivers libvulkan1 libclang-rt-dev \
    g++-aarch64-linux-gnu qemu-user googletest zlib1g-dev
  conda_environment cuda121 cuda-version=12.1 cuda-nvcc cuda-cudart-dev
  conda_environment cuda129 cuda-version=12.9 cuda-nvcc cuda-cudart-dev cuda-nvrtc-dev cuda-nvml-dev \
    libcublas-dev libcusparse-dev libcusolver-dev
  conda_environment cuda132 cuda-version=13.2 cuda-nvcc cuda-cudart-dev
  conda_environment torch-cuda 'pytorch=2.10.0=cuda129*' python=3.13 numpy pip
  conda_environment torch-cpu 'pytorch=2.14.1=cpu*' python=3.13 numpy pip
  conda_environment cmake-oldest cmake=3.22
  conda_environment cmake-newest 'cmake>=4'
  conda_environment gcc-oldest gxx_linux-64=9
  conda_environment gcc-newest 'gxx_linux-64>=15'
  conda_environment python-oldest python=3.9 pip
  pip_environment cuda-pip 'cuda-toolkit[nvcc,cccl,crt,cudart,nvvm]==13.5.*'
  pip_environment cuda-arm --target "$cache/cuda-arm/wheels" --platform manylinux2014_aarch64 --only-binary :all: \
    'cuda-toolkit[nvcc,cccl,crt,cudart]==13.0.*'
  pip_environment torch-pip torch==2.11.0 numpy 'cuda-toolkit[nvcc,cccl,crt,nvvm]==13.0.*' "${for_wheels[@]}"
}
