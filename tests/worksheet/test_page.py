"""Plays the web page in a headless browser."""

import os
import re
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from sheets import TRICKY, puzzle, write_run

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
DRIVER = shutil.which("chromedriver")
OPTIONS = [
    "--headless=new",
    *["--no-sandbox"] * (os.geteuid() == 0),  # it cannot start as root otherwise
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


@pytest.fixture(scope="module")
def browser():
    if not (BROWSER and DRIVER):
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = BROWSER
    for option in OPTIONS:
        options.add_argument(option)
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        yield driver


@pytest.fixture
def page(cli):
    write_run(cli.run, [puzzle("SEND MORE MONEY", 1), puzzle("HEALTH CARE SYSTEM", 0.5, {"H": 3})])
    cli("worksheet", cli.run, "-o", "sheet.html", "--title", TRICKY)
    return cli.folder / "sheet.html"


@pytest.fixture
def card(browser, page):
    browser.get(page.as_uri())
    return browser.find_element(By.CSS_SELECTOR, ".puzzle")


def every(card, selector):
    return card.find_elements(By.CSS_SELECTOR, selector)


def status(card):
    return every(card, "[role=status]")[0].text


def test_the_page_is_one_file(page):
    assert not re.search(r"(src|href)=\"(?!data:)|url\(|@import", page.read_text("utf-8"))


def test_playing_to_the_end_by_keyboard(browser, card):
    keys = webdriver.ActionChains(browser)
    for digit in "7516089":  # D E M N O R S
        keys.send_keys(Keys.TAB, digit)
    keys.send_keys(Keys.TAB, "3").perform()
    assert status(card) == "That does not add up yet."
    assert browser.switch_to.active_element.accessible_name == "Digit for Y"
    webdriver.ActionChains(browser).send_keys("2").perform()
    assert status(card) == "✓ Solved! 9567 + 1085 = 10652"
    assert (
        "".join(box.get_property("value") for box in every(card, ".sum input")) == "9567108510652"
    )


def test_clashes_are_put_in_words(card):
    def type_in(letter, keys):
        every(card, f"[data-letter={letter}]")[0].send_keys(keys)

    type_in("E", "4")
    type_in("N", "4")
    assert status(card) == "E and N cannot share 4."
    assert len(every(card, ".sum [aria-invalid=true]")) == 5
    type_in("N", Keys.BACKSPACE)
    type_in("D", "x")
    assert status(card) == ""
    type_in("M", "0")
    assert "M starts a number" in status(card)
    every(card, ".clear")[0].click()
    assert not any(box.get_property("value") for box in every(card, "input"))


def test_a_hint_is_the_next_step_that_the_player_lacks(card):
    every(card, "[data-letter=M]")[0].send_keys("1")
    every(card, ".hint")[0].click()
    assert [step.text[-9:] for step in every(card, ".steps li")] == ["so O = 0."]


def test_text_stays_text_and_clues_stay_given(browser, card):
    assert browser.title == every(browser, "h1")[0].text == TRICKY
    assert every(card, "blockquote")[0].text == f"{TRICKY} send more money! — Ann & <b>Bo</b>"
    assert {box.get_property("value") for box in every(browser, "[readonly]")} == {"3"}


def test_it_fits_a_phone(browser, card):
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 2, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    assert browser.execute_script("return document.documentElement.scrollWidth") == 360
    assert all(box.rect["x"] + box.rect["width"] <= 360 for box in every(browser, "input"))
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
