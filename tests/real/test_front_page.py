"""An index's front page, in a real browser."""

import shlex
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select
from support.binaries import small_wheel
from support.distribution import lend_sources, serving


@pytest.fixture
def browser(tmp_path):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    # Chromium's own sandbox does not start as root.
    for argument in (
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        f"--user-data-dir={tmp_path}/profile",
    ):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def test_a_person_finds_a_line_that_installs_their_wheel(machine, browser):
    lend_sources(machine)
    for label in ("cu128torch2.9", "cu128torch2.10", "cu130torch2.10"):
        made = small_wheel(machine / "dist", "my_ops", f"1.0+{label}", {"my_ops.py": ""})
    shutil.copy(
        made, made.with_name("my_ops-0.1+cu130torch2.10-1<img src=x onerror=document.title=1>-py3-none-any.whl")
    )
    machine.accel("index", "dist", "--out", "site/our (new) wheels")
    with serving(machine / "site") as url:
        browser.get(f"{url}/our (new) wheels/")
        torch, runtime = map(Select, browser.find_elements(By.TAG_NAME, "select"))
        torch.select_by_visible_text("2.10")
        runtime.select_by_visible_text("CUDA 12.8")
        [line] = [code.text for code in browser.find_elements(By.CSS_SELECTOR, "tbody code") if code.is_displayed()]
        machine.env["PIP_INDEX_URL"] = f"{url}/empty"
        machine.run("/bin/sh", "-c", f"{shlex.quote(str(machine / 'venv/bin/python'))} -m {line}")
        assert (machine.site / "my_ops-1.0+cu128torch2.10.dist-info").is_dir()

        torch.select_by_visible_text("2.9")
        runtime.select_by_visible_text("CUDA 13.0")
        assert browser.find_element(By.ID, "none").is_displayed()
        assert (browser.title, browser.get_log("browser")) == ("Wheels of my-ops", [])
        browser.set_window_size(360, 700)
        runtime.select_by_visible_text("all")
        assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
