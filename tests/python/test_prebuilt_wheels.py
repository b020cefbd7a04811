"""index, and pick NAME. Real pip and uv read what index writes."""

import base64
import json
import shlex
from html.parser import HTMLParser

import pytest
from support.binaries import CHECK, PYTHON, library, loadable_torch, module_source, small_wheel
from support.distribution import QuietHandler, lend_sources, serving
from support.machine import CPU
from uv import find_uv_bin

TAG = f"{PYTHON}-{PYTHON}-linux_{CPU}"


@pytest.fixture(autouse=True)
def _package(machine):
    lend_sources(machine)


def wheel(machine, version, *requires, folder="dist", tag=TAG, files=None):
    return small_wheel(machine / folder, "my_ops", version, files or {"my_ops/__init__.py": ""}, requires, tag)


def pick(machine, *places, status=0):
    return json.loads(machine.accel("pick", "My-Ops", "--json", "--from", *places, status=status).stdout)


@pytest.mark.parametrize(
    ("right", "others"),
    [
        ("cu128torch2.10", "cu128torch2.9 cu130torch2.10 cu126torch2.10 rocm7.2torch2.10 cputorch2.10 cu128torch2.1"),
        ("cu126torch2.10", "cu129torch2.10 cu124torch2.10"),
        ("cu12torch2.10cxx11abitrue", "cu12torch2.10cxx11abifalse cu13torch2.10cxx11abitrue"),
        ("cu.12.8.torch.2.10", "cu.12.8.torch.2.16 cu.13.0.torch.2.10"),
        ("pt210cu128", "pt29cu128 pt210cpu pt21cu121"),
        ("torch2.10cu12.8", "torch2.9cu12.8 torch2.10rocm7.1"),
        ("torch2100cu128", "torch210cu121 torch290cu128"),
        ("5043d15pt2.10.0cu128", "5043d15pt2.1.0cu121"),
        ("cu128.torch2.10.0", "cu128.torch2.11.0"),
        ("cu128torch2.9.0andhigher.post4", "cu128torch2.11.0andhigher cu128torch2.8.0"),
    ],
)
def test_the_fields_names(machine, right, others):
    machine.torch("2.10.0+cu128", cuda="12.8", abi=True)
    for label in [right, *others.split()]:
        wheel(machine, f"1.0+{label}")
    answer = pick(machine, "dist")
    assert answer["wheel"] == f"my_ops-1.0+{right}-{TAG}.whl"
    assert sum(len(each["wheels"]) for each in answer["passed_over"]) == len(others.split())


def test_pins_folders_and_tags_say_what_a_label_leaves_out(machine):
    machine.torch("2.10.0+cu128", cuda="12.8")
    wheel(machine, "4+cu128", tag=f"cp38-cp38-linux_{CPU}")
    wheel(machine, "3.1")
    wheel(machine, "3+cu128", "torch==2.16.*")
    wheel(machine, "2", folder="dist/cu128/torch2.9.0")
    wheel(machine, "9rc1+cu128torch2.10")
    right = wheel(machine, "1", folder="dist/cu128/torch2.10.0")
    done = machine.accel("pick", "my_ops", "--from", "dist")
    assert done.stdout == f"{machine / 'venv/bin/python'} -m pip install {right} torch==2.10.0+cu128\n"
    assert all(reason in done.stderr for reason in ("another Python", "requires torch==2.16.*", "for torch 2.9"))


def test_if_none_fits_it_gives_the_line_that_builds_one(machine):
    machine.torch("2.10.0+cu128", cuda="12.8")
    wheel(machine, "1+cu130torch2.10")
    [command] = pick(machine, "dist", status=1)["commands"]
    assert command.endswith(
        f"exec --install -- {machine / 'venv/bin/python'} -m pip install --no-binary my-ops my-ops torch==2.10.0+cu128"
    )


def test_a_page_of_five_thousand_links(machine):
    machine.torch("2.10.0+cu128", cuda="12.8")
    versions = [f"1.{n}%2Bcu{c}torch2.{t}" for n in range(100) for c in (118, 124, 126, 128, 130) for t in range(5, 15)]
    links = [f"<A class=x HREF='/files/my_ops-{version}-{TAG}.whl?a=1&amp;b=2'>file</A>" for version in versions]
    links.append(f'<a href="my_ops-2+cu128torch2.10-{TAG}.whl" data-yanked>')
    links.append(f'<a href="my_ops-3+cu128torch2.10-{TAG}.whl" data-requires-python="&lt;3.5">')
    links.append(f'<a href="file:///my_ops-4+cu128torch2.10-{TAG}.whl">')
    machine.write("site/releases.html", "\n".join(links))
    with serving(machine / "site") as url:
        answer = pick(machine, f"{url}/releases.html")
    assert answer["url"] == f"{url}/files/my_ops-1.99%2Bcu128torch2.10-{TAG}.whl"


def test_a_release_page_that_loads_its_files_apart(machine):
    machine.torch("2.10.0+cpu")
    name = f"my_ops-1+pt210cpu-{TAG}.whl"
    machine.write("site/releases/expanded_assets/v1", f'<a href="/releases/download/v1/{name}" rel="nofollow">')
    with serving(machine / "site") as url:
        machine.write("site/releases/tag/v1", f'<include-fragment src="{url}/releases/expanded_assets/v1">')
        assert pick(machine, f"{url}/releases/tag/v1")["wheel"] == name


def extension_wheel(machine, version, symbol):
    source = f"{CHECK}namespace c10 {{ void {symbol}(const std::string&); }}\n" + module_source(
        "_C", f'c10::{symbol}("");'
    )
    module = library(machine / "built/_C.abi3.so", source, machine.site / "torch/lib/libc10.so")
    return wheel(
        machine,
        version,
        files={"my_ops/__init__.py": "import torch\nfrom . import _C\n", "my_ops/_C.abi3.so": module.read_bytes()},
    )


class NeedsLogin(QuietHandler):
    def do_GET(self):
        if self.headers["Authorization"] != "Basic " + base64.b64encode(b"me:s3cret/x").decode():
            return self.send_error(401)
        return super().do_GET()


def test_run_verifies_the_download_before_it_installs(machine):
    loadable_torch(machine)
    extension_wheel(machine, "1+cu124torch2.6", "check")
    machine.accel("index", "dist", "--out=site")
    with serving(machine / "site", NeedsLogin) as url:
        command = ["pick", "my_ops", "--run", "--from", url.replace("//", "//me:s3cret%2Fx@")]
        assert "s3cret" not in machine.accel(*command).text
        machine.run("venv/bin/python", "-c", "import my_ops")

        lying = extension_wheel(machine, "2+cu124torch2.6", "of_another_torch")
        machine.accel("index", lying, "--out=site")
        assert "would not work here" in machine.accel(*command, status=1).stderr
        with (machine / "site/wheels" / lying.name).open("ab") as file:
            file.write(b"changed")
        assert "does not have the sha256" in machine.accel(*command, status=1).stderr
    assert [folder.name for folder in machine.site.glob("my_ops-*")] == ["my_ops-1+cu124torch2.6.dist-info"]


def test_its_command_never_replaces_torch(machine):
    machine.torch("2.10.0+cu128", cuda="12.8")
    small_wheel(machine / "links", "torch", "2.16.0", {})
    hidden = wheel(machine, "1+cu128", "torch==2.16.*", folder="site")
    machine.write("site/index.html", f'<a href="{hidden.name}">')
    machine.env.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=str(machine / "links"))
    with serving(machine / "site") as url:
        done = machine.accel("pick", "my_ops", "--from", url)
        assert "Nothing says which torch" in done.stderr
        assert "conflict" in machine.run(*shlex.split(done.stdout), status=1).text


@pytest.mark.parametrize("place", ["absent", "{url}/absent/", "http://[", "{url}/a b"])
def test_a_place_that_cannot_be_read_is_not_taken_for_empty(machine, place):
    machine.torch("2.10.0+cpu")
    with serving(machine / "home") as url:
        errors = machine.accel("pick", "my_ops", "--from", place.format(url=url), status=1).stderr
    assert errors.startswith("accel-toolchain: ")


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_each_folder_of_an_index_gives_an_installer_its_one_wheel(machine, installer):
    labels = {
        "torch2.9-cu128": "cu128torch2.9",
        "torch2.10-cu128": "pt210cu128",
        "torch2.10-rocm7.1": "torch2.10rocm7.1",
    }
    for label in labels.values():
        wheel(machine, f"1.0+{label}")
    assert sorted(machine.value("index", "dist", "--out=site").split()) == sorted(labels)
    program = ["venv/bin/python", "-m", "pip"] if installer == "pip" else [find_uv_bin(), "pip"]
    with serving(machine / "site") as url:
        for folder, label in labels.items():
            machine.run(*program, "install", "--target", folder, "--index-url", f"{url}/{folder}/", "my-ops")
            assert (machine / folder / f"my_ops-1.0+{label}.dist-info").is_dir()


def test_a_wheel_for_several_torches_or_none(machine):
    wheel(machine, "1+cu128", "torch>=2.10")
    wheel(machine, "1+cu126")
    wheel(machine, "1+cu13torch2.12cxx11abitrue")
    needs_13 = library(machine / "built/_C.so", "", library(machine / "stubs/libcudart.so.13"))
    wheel(machine, "2", "torch==2.9.*", files={"my_ops/_C.so": needs_13.read_bytes()})
    folders = "cu126 torch2.10-cu128 torch2.11-cu128 torch2.12-cu130-cxx11 torch2.12-cu132-cxx11 torch2.9-cu130"
    assert sorted(machine.value("index", "dist", "--out=site").split()) == folders.split()


def test_an_index_grows_and_never_changes_a_published_file(machine):
    first = wheel(machine, "1+cu128torch2.9")
    machine.accel("index", first, "--out=site")
    assert len(machine.value("index", wheel(machine, "1+cpu", folder="later"), "--out=site").split()) == 2
    wheel(machine, "1+cu128torch2.9", "numpy")
    assert "have one name and differ" in machine.accel("index", first, "--out=site", status=1).stderr
    (machine / "site/wheels" / first.name).unlink()
    machine.accel("index", "later", "--out=site")
    assert list(machine.root.glob("site/torch2.9-cu128/**/*.html")) == []


def test_it_overwrites_no_page_of_yours_and_takes_no_cut_wheel(machine):
    good = wheel(machine, "1+cpu")
    machine.write("site/index.html", "mine")
    machine.accel("index", good, "--out=site", status=1)
    machine.write(good, good.read_bytes()[:100])
    assert "not a whole wheel" in machine.accel("index", good, "--out=site", status=1).stderr
    assert [(file.name, file.read_text()) for file in machine.root.glob("site/**/*")] == [("index.html", "mine")]


def test_file_names_stay_text(machine):
    made = wheel(machine, "1+cpu")
    odd = made.rename(made.with_name(f"""my_ops-1+cpu-1<img src=x onerror="a('$rows')">&-{TAG}.whl"""))
    machine.accel("index", odd, "--out=site", "--url=https://example.invalid/<b>")
    for page in ("index.html", "cpu/my-ops/index.html"):
        tags, texts = [], []
        parser = HTMLParser()
        parser.handle_starttag, parser.handle_data = lambda tag, _, tags=tags: tags.append(tag), texts.append
        parser.feed((machine / "site" / page).read_text())
        assert (odd.name in texts, {"img", "b"} & set(tags)) == (True, set())
