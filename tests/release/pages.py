"""Pages to play, and the progress that they keep in a browser's storage."""

import os
import shutil

from fastnono import Puzzle, save_image

# Each page's puzzle, and the keys that a player presses; > and v stand for the arrows.
GAMES = {
    "page-0.html": (Puzzle.from_grid("##./#.#", metadata={"title": "Café"}), " >>xv "),
    "page-1.html": (Puzzle.from_grid("#a./a.#", givens="#??/???"), ">2 >xv1 "),
}


def has_chromium():
    return bool(shutil.which("chromium") and shutil.which("chromedriver"))


def chromium():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("--headless", "--no-sandbox", "--disable-background-networking"):
        options.add_argument(flag)
    environment = {**os.environ, "LD_PRELOAD": ""}  # a sanitizer would stop the browser
    service = webdriver.ChromeService(shutil.which("chromedriver"), env=environment)
    return webdriver.Chrome(options, service)


def reload_with(browser, storage):
    """Opens the page again, with nothing in the browser's storage but these keys and values."""
    script = "localStorage.clear(); Object.assign(localStorage, arguments[0])"
    browser.execute_script(script, storage)
    browser.refresh()


def open_new_page(browser, path):
    save_image(GAMES[path.name][0], path)
    browser.get(path.resolve().as_uri())
    reload_with(browser, {})


def play(browser, name):
    from selenium.webdriver import ActionChains, Keys

    keys = GAMES[name][1].replace(">", Keys.RIGHT).replace("v", Keys.DOWN)
    ActionChains(browser).send_keys(keys).perform()


def record(folder):
    """Saves each page, plays it, and returns what each left in the browser's storage."""
    stored = {}
    with chromium() as browser:
        for name in GAMES:
            open_new_page(browser, folder / name)
            play(browser, name)
            stored[name] = browser.execute_script("return {...localStorage}")
    return stored
