"""--save and --replay. Machine.check also replays every machine of the other tests."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support.hardware import nvidia
from support.machine import HELPER
from support.toolkits import cuda

FORMAT_1 = Path(__file__).with_name("saved") / "format-1.json"


@pytest.fixture
def saved(machine):
    """A file from report, of a machine with a hint that is passed over."""
    machine.torch("2.6.0+cu124", cuda="12.4")
    cuda(machine, "usr/local/cuda-12.4", "12.4.131")
    cuda(machine, "usr/local/cuda-13.0", "13.0.88")
    machine.env["CUDA_HOME"] = str(machine / "usr/local/cuda-13.0")
    nvidia(machine, ["8.0"])
    machine.accel("report", "--save", "saved.json")
    return machine / "saved.json"


def edited(file, change):
    content = json.loads(file.read_text())
    change(content)
    file.write_text(json.dumps(content))
    return file


def test_every_command_answers_after_the_machine_is_gone(machine, saved):
    commands = [["check"], ["variant"], ["env"], ["env", "--json"], ["report"], ["report", "--markdown"]]

    def output(*command):
        """Without the marks, which say what the shell that asks has now."""
        return re.sub(r".*_ACCEL_WAS_.*\n", "", machine.accel(*command).text)

    live = [output(*command) for command in commands]
    for folder in ("usr", "venv", "sys", "dev"):
        shutil.rmtree(machine / folder)
    machine.env.update(ACCEL_BACKEND="cpu", ACCEL_STRICT="1", ACCEL_ARCH="nonsense", CUDA_HOME="/absent")
    before = sorted(machine.root.rglob("*"))
    assert [output(*command, "--replay", saved) for command in commands] == live
    assert sorted(machine.root.rglob("*")) == before


def test_a_file_of_format_1_keeps_its_verdict(machine):
    report = machine.json("report", "--replay", FORMAT_1)
    assert (report["variant"], report.codes, str(report.root)) == ("+cu124", ["hint-ignored"], "/usr/local/cuda-12.4")
    assert (report["architectures"], report["host_compiler"]["version"]) == (["80-real"], "12.2.0")
    assert (report["drivers"][0]["version"], report["devices"][0]["name"]) == ("575.57.08", "NVIDIA A100")
    assert [each["version"] for each in report["candidates"]] == ["13.0", "12.4"]
    assert (report["environment"]["CUDA_HOME"], report["packages"]["numpy"]) == ("/usr/local/cuda-13.0", "2.1.0")
    assert "export CUDA_HOME=/usr/local/cuda-12.4\n" in machine.accel("env", "--replay", FORMAT_1).stdout


def test_options_that_need_no_probing_change_a_replay(machine, saved):
    assert machine.value("variant", "--replay", saved, "--style=colossalai") == "+torch2.6cu12.4"
    verdict = machine.json("check", "--replay", saved, "--runtime", "--arch=9.0", status=1)
    assert "no-code-for-device" in verdict.codes
    for option in ("--toolkit=/usr", "--compile", "--save=again.json"):
        assert "needs a live machine" in machine.accel("check", "--replay", saved, option, status=2).stderr


def test_a_file_from_check_does_not_pass_for_one_with_devices(machine, saved):
    machine.accel("check", "--arch=8.0", "--save", saved)
    assert "answer-unknown" in machine.json("check", "--replay", saved, "--runtime", status=1).codes


def test_no_secret_is_saved(machine, saved):
    machine.env.update(
        HF_TOKEN="hunter2",
        CUDA_API_KEY="hunter2",
        ACCEL_INDEX="https://me:hunter2@example.invalid/simple",
        CXXFLAGS="-O2 -DLICENSE_TOKEN=hunter2",
    )
    for command in ("check", "report"):
        machine.accel(command, "--save", saved)
        assert "hunter2" not in saved.read_text()
        assert "-O2 -DLICENSE_TOKEN=" in saved.read_text()


def test_a_folder_gets_the_host_name(machine):
    machine.write("proc/sys/kernel/hostname", "node 7/a\n")
    machine.accel("check", "--save", "new/nodes/")
    machine.accel("report", "--save", "new")
    assert sorted(map(str, (file.relative_to(machine / "new") for file in (machine / "new").rglob("*.json")))) == [
        "node%207%2fa.json",
        "nodes/node%207%2fa.json",
    ]


def test_new_fields_and_vendors_are_ignored(machine, saved):
    def add(content):
        content["later"] = content["snapshot"]["torch"]["known"]["later"] = {"a": [1.5]}
        content["snapshot"]["vendors"].append({"backend": {"name": "later"}, "search": {"unknown": "why"}})
        content["request"]["allowed_codes"].append("later-code")

    before = machine.value("check", "--replay", saved)
    assert machine.value("check", "--replay", edited(saved, add)) == before


def test_a_file_with_only_new_vendors_says_nothing_of_the_others(machine, saved):
    def replace(content):
        content["snapshot"]["vendors"] = [{"backend": {"name": "later"}, "search": {"unknown": "why"}}]

    verdict = machine.json("check", "--replay", edited(saved, replace), status=1)
    assert "the saved file does not say" in verdict.finding("answer-unknown")


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("torch", "torch-unreadable"),
        ("torch.known.runtimes", "torch-unreadable"),
        ("vendors", "answer-unknown"),
        ("vendors.0.search.known.installations", "answer-unknown"),
    ],
)
def test_a_missing_field_is_unknown(machine, saved, path, code):
    def remove(content):
        *parents, last = path.split(".")
        content = content["snapshot"]
        for key in parents:
            content = content[int(key) if key.isdigit() else key]
        del content[last]

    verdict = machine.json("check", "--replay", edited(saved, remove), status=1)
    assert "the saved file does not say" in verdict.finding(code)


def test_a_value_that_cannot_be_read_does_not_change_the_verdict_in_silence(machine, saved):
    text = saved.read_text()
    saved.write_text(text.replace('"everything"', '"Everything"'))
    assert "does not say which cuda devices" in machine.json("check", "--replay", saved).finding("probe-failed")
    saved.write_text(text.replace('"installation": 0', '"installation": "0"'))
    assert "answer-unknown" in machine.json("check", "--replay", saved, status=1).codes


def test_a_file_as_editors_save_it_reads_the_same(machine, saved):
    other = machine.write("other.json", "\ufeff" + saved.read_text().replace("\n", "\r\n"))
    assert machine.value("check", "--replay", other) == machine.value("check", "--replay", saved)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda text: text[:300], "cut short"),
        (lambda text: "", "not a saved machine"),
        (lambda text: '{"schema": 1, "status": "ok"}', "not a saved machine"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "update this program"),
        (lambda text: text.replace('"format": 1', '"format": "one"'), "not a whole number"),
        (lambda text: text.replace('"strict": false', '"strict": "yes"'), "its request cannot be read"),
        (lambda text: "[" * 1_000_000, "limit"),
        (lambda text: "[" + "1," * 1_000_000 + "1]", "limit"),
        (lambda text: text + " " * 5_000_000, "4 MiB"),
        (lambda text: text.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_file_is_refused_by_name(machine, saved, content, cause):
    machine.write("bad.json", content(saved.read_text()))
    for command in (["check", "--replay"], ["report", "--replay"], ["compare"]):
        done = machine.accel(*command, "bad.json", status=1)
        assert (done.stdout, "bad.json" in done.stderr, cause in done.stderr) == ("", True, True), done.stderr


def test_what_is_no_file_is_refused(machine):
    os.mkfifo(machine / "pipe")
    for name in ("pipe", "absent", "home"):
        assert f": {name} " in machine.accel("check", "--replay", name, status=1).stderr
    assert "pipe/x.json" in machine.accel("check", "--save", "pipe/x.json", status=1).stderr


def test_a_demand_without_its_minor_takes_any(machine, saved):
    saved.write_text(saved.read_text().replace('"version": "12.4"', '"version": "12"', 1))
    verdict = machine.json("check", "--replay", saved)
    assert (verdict["framework"]["runtime"], "toolkit-minor-mismatch" in verdict.codes) == ("12", False)


@pytest.fixture
def two_toolkits(machine):
    """Returns the later one, which alone builds sm_100."""
    machine.torch("2.6.0", cuda="12.4")
    cuda(machine, "usr/local/cuda-12.4", "12.4.131", architectures="80 90")
    return cuda(machine, "usr/local/cuda-12.8", "12.8.93")


@pytest.mark.parametrize("architectures", ["10.0", "all", "3.5"])
def test_a_check_can_be_replayed_for_any_architecture(machine, two_toolkits, architectures):
    machine.accel("check", "--arch=8.0", "--save=check.json")
    replayed = machine.json("check", "--replay", "check.json", f"--arch={architectures}", status=None)
    live = machine.check(f"--arch={architectures}")
    assert (replayed.root, replayed.codes, replayed["architectures"]) == (live.root, live.codes, live["architectures"])
    assert (live.root == two_toolkits) == (architectures == "10.0")


def test_architectures_that_a_file_lacks_matter_only_if_their_toolkit_wins(machine, two_toolkits):
    def forget(content):
        later = content["snapshot"]["vendors"][0]["search"]["known"]["installations"][0]
        later["toolkit"]["known"]["compilers"][0]["architectures"] = {"unknown": "it was not asked"}

    machine.accel("check", "--arch=8.0", "--save=check.json")
    file = edited(machine / "check.json", forget)
    assert machine.json("check", "--replay", file).codes == []
    assert "answer-unknown" in machine.json("check", "--replay", file, "--arch=10.0", status=1).codes


def test_save_writes_through_links_and_keeps_mode_and_owner(machine):
    file = machine.write("private.json", "old")
    file.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(file, 1, 1)
    before = file.stat()
    machine.link("link.json", file)
    machine.link("dangling.json", "new.json")
    os.link(machine.write("one.json"), machine / "same.json")
    for name in ("link.json", "dangling.json", "one.json"):
        machine.accel("check", "--save", name)
    assert [(machine / name).is_symlink() for name in ("link.json", "dangling.json")] == [True, True]
    assert (file.stat().st_mode, file.stat().st_uid) == (before.st_mode, before.st_uid)
    assert {machine.value("variant", "--replay", name) for name in (file, "new.json", "same.json")} == {"+cpu"}


def test_save_writes_into_a_pipe_and_does_not_wait_for_ever(machine):
    os.mkfifo(machine / "pipe")
    assert "nothing reads it" in machine.accel("check", "--save=pipe", "--timeout=1", status=1).stderr
    with subprocess.Popen(["cat", machine / "pipe"], stdout=subprocess.PIPE) as reader:
        machine.accel("check", "--save=pipe")
        assert json.load(reader.stdout)["format"] == 1
    assert (machine / "pipe").is_fifo()


def test_a_machine_goes_through_the_standard_streams(machine, saved):
    done = machine.run("/bin/sh", "-c", '"$0" report --save - | "$0" variant --replay -', HELPER)
    assert (done.stdout, "Devices" in done.stderr) == ("+cu124\n", True)
    assert machine.run("/bin/bash", "-c", '"$0" variant --replay <(echo "$(<saved.json)")', HELPER).stdout == "+cu124\n"
    machine.link("stdout", "/proc/self/fd/1")
    machine.run("/bin/sh", "-c", '{ echo first; "$0" check --save stdout; } >log', HELPER)
    assert re.match(r'(?s)first\n\{.*"format": 1.*\}\nAccelToolchain: ', (machine / "log").read_text())


def test_nodes_with_one_host_name_stay_apart_and_a_cut_file_hides_none(machine, saved):
    machine.write("sys/class/net/eth0/device/vendor")
    for address in ("0a", "0b", "0a", "0b"):
        machine.write("sys/class/net/eth0/address", address)
        machine.accel("report", "--save=nodes/")
    assert len(machine.json("compare", "nodes")["groups"][0]["machines"]) == 2
    machine.write("nodes/dead.json", saved.read_text()[:100])
    answer = machine.json("compare", "nodes", status=1)
    assert (len(answer["groups"][0]["machines"]), "dead.json is damaged" in answer["unreadable"][0]) == (2, True)
