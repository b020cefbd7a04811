"""No secret reaches any output or stored file, and text from a saved machine stays text. No address is contacted."""

import json
import re

import pytest
from support.hardware import nvidia
from support.installing import pasted_remedies, simulated_conda
from support.machine import CHECKOUT, run
from support.toolkits import TARGET, cuda

SECRET = "S3CR3Tw0rd9x7q"
SETTINGS = [
    "ACCEL_CONDA_CHANNEL=https://mirror.invalid/t/{}/conda-forge",
    "ACCEL_CONDA_CHANNEL=https://me:a/{}@mirror.invalid/conda-forge",
    "ACCEL_CONDA_CHANNEL=https://me:{}')@mirror.invalid/conda-forge",
    "ACCEL_CONDA_CHANNEL=https://{}@mirror.invalid/conda-forge",
    "TORCH_INDEX_URL=https://mirror.invalid/whl?sv=1&sig={}",
    "TORCH_GITHUB_PAT={}",
    "NCCL_DB_PWD={}",
    "ACCEL_ANYTHING=a {} b",
    "CUDA_HOME=s3://me:{}@bucket/cuda",
    "CXXFLAGS=-DANY={} -I{other}",
    "CPPFLAGS=-D ANY='a {}' -I{other}",
    "LDFLAGS=--login {} -L{other}",
    "NVCC_APPEND_FLAGS=-Xcompiler=-O2,-DANY={} -I{other}",
    "CUDACXX=absent/nvcc -DANY={}",
    "CUDAHOSTCXX=absent/g++ -DANY={}",
    "HF_TOKEN={}",
]


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_secret_is_in_no_output_and_no_file(machine, setting):
    machine.torch("2.6.0", cuda="12.4")
    other = cuda(machine, "usr/local/cuda-12.1", "12.1.105") / TARGET / "include"
    # These two print all that they are given.
    machine.use_real("env")
    simulated_conda(machine, before='echo "$@"; env')
    machine.program("usr/bin/nvidia-smi", "echo $HF_TOKEN >&2; exit 1")
    name, _, value = setting.format(SECRET, other=other).partition("=")
    machine.env[name] = value
    commands = ["check", "variant", "report", "report --markdown", "report --json --save=saved.json", "check --save=-"]
    commands += ["devices", "install --dry-run 12.4", "install --dry-run --json 12.4", "install 12.4", "install --list"]
    text = "".join(machine.accel(*command.split(), status=None).text for command in commands)
    files = [machine / "saved.json", machine / "home/.local/share/accel-toolchain/cuda-12.4/accel-entry.json"]
    text += "".join(file.read_text() for file in files)
    assert re.findall(f".*{SECRET[:6]}.*", text) == []


def test_what_is_harmless_is_shown_and_replays(machine):
    root = cuda(machine, "sw/passes=2/key=abc", "12.4.131")
    shown = {"CUDA_HOME": str(root), "NCCL_DEBUG": "INFO", "TORCH_ANY": "1", "CXXFLAGS": "-DN=1 -march=native"}
    machine.env.update(shown, TORCH_OTHER="word", TORCH_URL="https://mirror.invalid/word")
    report = machine.json("report")
    expected = {**shown, "TORCH_OTHER": "***", "TORCH_URL": "https://mirror.invalid/***"}
    assert (report.root, {name: report["environment"][name] for name in expected}) == (root, expected)


def test_the_build_gets_the_users_flags_whole_and_no_fix_overwrites_them(machine):
    machine.env["CUDACXX"] = str(cuda(machine, "usr/local/cuda", "12.4.131") / "bin/nvcc")
    other = cuda(machine, "other", "12.1.105") / TARGET / "include"
    machine.env["NVCC_APPEND_FLAGS"] = f"-DANY={SECRET} -I {other}"
    assert SECRET in machine.json("env")["environment"]["NVCC_APPEND_FLAGS"]
    verdict = machine.check()
    assert pasted_remedies(verdict, "flags-conflict")[0] == []
    assert f"of NVCC_APPEND_FLAGS: -I {other}" in verdict.finding("flags-conflict")


def test_a_build_record_keeps_no_login(machine):
    machine.accel("generate", "--out=.")
    flag = f"--flag=INDEX=https://me:{SECRET}@mirror.invalid"
    machine.accel("record", "--from=.", "--package-version=1", "--python-file=v.py", flag)
    assert ("mirror.invalid" in (machine / "v.py").read_text(), SECRET in (machine / "v.py").read_text()) == (
        True,
        False,
    )


def test_a_secret_in_a_file_of_an_earlier_release_is_not_shown(machine):
    saved = json.loads((CHECKOUT / "tests/machines/saved/format-1.json").read_text())
    saved["request"]["environment"].update(TORCH_PAT=SECRET, CXXFLAGS=f"-DANY={SECRET}")
    text = machine.value("report", "--replay", machine.write("old.json", json.dumps(saved)))
    assert ("TORCH_PAT" in text, SECRET in text) == (True, False)


def places_of_text(value, place=()):
    if isinstance(value, str):
        yield place
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield from places_of_text(value[key], (*place, key))


def test_each_string_of_a_saved_machine_stays_text(machine):
    machine.torch("2.6.0", cuda="12.4")
    machine.env["CUDA_HOME"] = str(cuda(machine, "usr/local/cuda-13.0", "13.0.88"))
    cuda(machine, "usr/local/cuda-12.6", "12.6.85", layout="conda")
    nvidia(machine, ["8.0"])
    text = machine.value("check", "--save=-")
    harm = "; : >RAN; $(: >RAN) ' \" \x1b]0;title\x07 \x1b[8m \x9b \u202e \r\nFAKE line"
    places = list(places_of_text(json.loads(text)))
    assert len(places) > 100
    for place in places:
        parent = saved = json.loads(text)
        for key in place[:-1]:
            parent = parent[key]
        parent[place[-1]] += harm
        file = machine.write("changed.json", json.dumps(saved))
        done = {name: machine.accel(name, "--replay", file, status=None) for name in ("env", "variant", "report")}
        assert (
            re.findall(r"[\x00-\x09\x0b-\x1f\x80-\x9f\u202e]|\n *FAKE", "".join(each.text for each in done.values()))
            == []
        ), place
        run(["/bin/sh", "-c", done["env"].stdout], cwd=machine.root)
        assert not (machine / "RAN").exists(), place


def test_a_replay_prints_exports_for_this_shell_whatever_the_file_says(machine):
    cuda(machine, "usr/local/cuda", "12.4.131")
    machine.accel("check", "--shell=cmd", "--save=saved.json")
    assert machine.value("env", "--replay=saved.json").startswith("export ")
    assert machine.value("env", "--replay=saved.json", "--shell=cmd").startswith("@set ")
