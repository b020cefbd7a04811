"""verify --ship, on wheels of small real libraries. tests/real/test_release.py has auditwheel as a judge."""

import pytest
from support.binaries import PYTHON, library, small_wheel
from support.machine import CPU

TAG = f"{PYTHON}-{PYTHON}-manylinux_2_28_{CPU}"
USES_TORCH = "#include <cstddef>\nnamespace c10 { void f(int); }\nvoid g() { c10::f(1); }\n"


@pytest.fixture
def wheel(machine):
    def make(*needed, version="1", requires=(), source="", options=(), tag=TAG, more=None, name="_C.so"):
        stubs = [library(machine / "stubs" / each) for each in needed]
        module = library(machine / "built" / name, source, *stubs, *options)
        files = {f"p/{name}": module.read_bytes(), **{path: file.read_bytes() for path, file in (more or {}).items()}}
        return small_wheel(machine / "dist", "p", version, files, requires, tag)

    return make


def audit(machine, *wheels):
    done = machine.accel("verify", "--ship", *wheels, status=None)
    return machine.json("verify", "--ship", *wheels, status=done.returncode)


def test_each_is_held_to_its_own_claims_and_none_to_the_local_torch(machine, wheel):
    machine.torch("2.1.0+cpu")
    wheels = [
        wheel(
            "libc10.so",
            f"libcudart.so.{major}",
            version=f"1+cu{major}0torch{torch}",
            requires=[f"torch=={torch}.*"],
            source=USES_TORCH,
        )
        for major, torch in ((12, "2.8"), (13, "2.11"))
    ]
    answer = audit(machine, *wheels)
    assert (answer.codes, [each["claims"]["torch"] for each in answer["targets"]]) == ([], ["2.8", "2.11"])


@pytest.mark.parametrize(
    ("label", "needed"),
    [
        ("cpu", "libc10_cuda.so"),
        ("cu128", "libtorch_hip.so"),
        ("cu128", "libcublas.so.13"),
        ("rocm6.4", "libcuda.so.1"),
    ],
)
def test_a_label_against_what_the_binaries_need(machine, wheel, label, needed):
    answer = audit(machine, wheel(needed, version=f"1+{label}", requires=["torch"]))
    assert needed in answer.finding("binary-mismatch")


@pytest.mark.parametrize(
    ("version", "requires", "is_right"),
    [
        ("1", [], False),
        ("1", ["torch"], False),
        ("1", ["torch>=2.8"], False),
        ("1", ["torch==2.8.*; extra == 'gpu'"], False),
        ("1+pt29cpu", ["torch==2.8.*"], False),
        ("1", ["torch>=2.8", "Torch<2.9"], True),
        ("1+pt28cpu", ["torch==2.8.3+cpu"], True),
    ],
)
def test_the_cxx_api_needs_a_pin_on_its_one_minor(machine, wheel, version, requires, is_right):
    answer = audit(machine, wheel("libc10.so", version=version, requires=requires, source=USES_TORCH))
    assert answer.codes == ([] if is_right else ["pin-mismatch"])


def test_a_vendors_library_is_required_and_reached(machine, wheel):
    path = ["-Wl,-rpath,$ORIGIN/../nvidia/cublas/lib"]
    assert audit(machine, wheel("libcublas.so.12")).codes == ["library-missing", "library-unreachable"]
    assert audit(machine, wheel("libcublas.so.12", options=path)).codes == ["library-missing"]
    assert audit(machine, wheel("libcublas.so.12", options=path, requires=["nvidia_cublas_cu12"])).codes == []
    assert audit(machine, wheel("libcublas.so.12", "libcuda.so.1", requires=["torch"])).codes == []
    repairs = audit(machine, wheel("libnvjpeg.so.13", requires=["torch"]))["targets"][0]["repairs"]
    assert (repairs["requirements"], repairs["run_paths"]) == (
        ["nvidia-nvjpeg==13.*"],
        {"p/_C.so": ["$ORIGIN/../nvidia/cu13/lib"]},
    )


def test_another_library_is_bundled_and_reached(machine, wheel):
    inside = {"p.libs/libpng16.so.16": library(machine / "libpng16.so.16")}
    assert audit(machine, wheel("libpng16.so.16")).codes == ["library-missing"]
    assert audit(machine, wheel("libpng16.so.16", more=inside)).codes == ["library-unreachable"]
    assert audit(machine, wheel("libpng16.so.16", more=inside, options=["-Wl,-rpath,${ORIGIN}/../p.libs"])).codes == []


def test_openmp_is_torchs_from_2_7_on(machine, wheel):
    assert audit(machine, wheel("libgomp.so.1", requires=["torch>=2.7"])).codes == []
    assert audit(machine, wheel("libgomp.so.1", "libsox.so", requires=["torch>=2.6"])).codes == ["library-missing"]


@pytest.mark.parametrize("path", ["/home/builder/lib", "build/lib"])
def test_no_path_of_the_build_machine(machine, wheel, path):
    assert path in audit(machine, wheel(options=[f"-Wl,-rpath,$ORIGIN:{path}"])).finding("machine-path")


@pytest.mark.parametrize("name", ["libamdhip64-1a2b3c4d.so.6", "libcuda-1a2b3c4d.so.1", "libc10-1a2b3c4d.so"])
def test_no_bundled_driver_or_runtime(machine, wheel, name):
    assert audit(machine, wheel(more={f"p.libs/{name}": library(machine / name)})).codes == ["runtime-bundled"]


def needing(machine, version):
    """Options that make a library need this symbol version."""
    script = machine.write("versions", f"{version} {{ global: fresh; }};")
    own = library(machine / "new/libm.so.6", 'extern "C" void fresh() {}', f"-Wl,--version-script={script}")
    return {"source": 'extern "C" void fresh();\nvoid f() { fresh(); }', "options": [own]}


@pytest.mark.parametrize("version", ["GLIBC_2.34", "GLIBCXX_3.4.29", "CXXABI_1.3.13"])
def test_an_honest_tag_and_no_newer_system_than_torchs(machine, wheel, version):
    assert version in audit(machine, wheel(**needing(machine, version))).finding("tag-mismatch")
    honest = {"tag": TAG.replace("2_28", "2_34"), **needing(machine, version)}
    assert audit(machine, wheel(**honest)).codes == []
    assert "from 2.28 on" in audit(machine, wheel(requires=["torch==2.11.*"], **honest)).finding("libc-too-new")


@pytest.mark.parametrize("tag", ["py3-none-any", "py3-none-manylinux_2_28_s390x", f"cp38-abi3-manylinux_2_28_{CPU}"])
def test_other_tags_that_lie(machine, wheel, tag):
    assert audit(machine, wheel(tag=tag, name=f"_C.cpython-311-{CPU}-linux-gnu.so")).codes == ["tag-mismatch"]


def test_what_is_no_whole_wheel_fails_and_the_others_are_still_audited(machine, wheel):
    good = wheel()
    cut = machine.write("p-2-py3-none-any.whl", good.read_bytes()[:300])
    answer = audit(machine, cut, "absent.whl", good)
    assert [each["status"] for each in answer["targets"]] == ["error", "error", "ok"]


def test_plain_verify_warns_of_a_wheel_that_loads_only_here(machine, wheel):
    made = wheel("libcurand.so.99", options=[f"-Wl,-rpath,{machine / 'stubs'}"], tag=f"py3-none-linux_{CPU}")
    assert str(machine / "stubs") in machine.json("verify", made).finding("machine-path")
