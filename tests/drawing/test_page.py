"""The page to play, in headless Chromium."""

import shutil

import pytest

from fastnono import InvalidInput, Puzzle, render, save_image

HOSTILE = "</script><img src=x onerror=document.title=1><!-- $data & \u2028"


@pytest.fixture(scope="module")
def browser():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("it needs Debian's chromium and chromium-driver")
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("--headless", "--no-sandbox", "--disable-background-networking"):
        options.add_argument(flag)
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with webdriver.Chrome(options, service) as driver:
        yield driver


class Player:
    def __init__(self, browser, puzzle, folder):
        from selenium.webdriver import ActionChains

        save_image(puzzle, folder / "page.html")
        browser.get((folder / "page.html").as_uri())
        self.browser, self.act = browser, lambda: ActionChains(browser, duration=0)

    def find(self, selector):
        return self.browser.find_elements("css selector", selector)

    def values(self):
        return [int(cell.get_attribute("data-value")) for cell in self.find("td")]

    def says(self):
        return [self.find(name)[0].get_attribute("textContent") for name in ("#title", "#status")]


def test_by_mouse_with_undo_and_a_reload(browser, tmp_path):
    puzzle = Puzzle.from_grid("###/#..", metadata={"title": HOSTILE})
    player = Player(browser, puzzle, tmp_path)
    cells = player.find("td")
    player.act().click_and_hold(cells[0]).move_to_element(cells[2]).release().perform()
    player.act().context_click(cells[4]).click(cells[5]).perform()
    player.find("#undo")[0].click()
    browser.refresh()
    assert player.values() == [1, 1, 1, -1, 0, -1]
    assert (len(player.find("th.done")), player.says()) == (3, ["Nonogram", ""])
    player.find("td")[3].click()
    assert player.says() == [HOSTILE, "Solved!"]
    assert (browser.title, player.find("img")) == ("Nonogram", [])


def test_by_keyboard_in_colour_with_a_given(browser, tmp_path):
    from selenium.webdriver import Keys

    metadata = {"reveal": [["#010203", None], [None, None]]}
    player = Player(browser, Puzzle.from_grid("#a/a.", givens="#?/??", metadata=metadata), tmp_path)
    player.act().send_keys("x", Keys.RIGHT, "2 ", Keys.DOWN, " ux", Keys.LEFT, " ").perform()
    assert (player.values(), player.says()[1]) == ([1, 2, 2, 0], "Solved!")
    assert player.find("td")[0].value_of_css_property("background-color") == "rgba(1, 2, 3, 1)"


def test_by_touch_to_another_solution(browser, tmp_path):
    player = Player(browser, Puzzle.from_grid("##../..##"), tmp_path)
    for first, last in ((2, 3), (4, 5)):
        for kind, i in (("touchStart", first), ("touchMove", last), ("touchEnd", None)):
            box = player.find("td")[i or 0].rect
            points = [] if i is None else [{"x": box["x"] + 9, "y": box["y"] + 9}]
            browser.execute_cdp_cmd(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
            )
    assert player.says()[1] == "Solved!"


def test_the_goal_is_not_in_the_page():
    one, other = Puzzle.from_grid("#./.#"), Puzzle.from_grid(".#/#.")
    assert render(one, format="html") == render(other, format="html")
    with pytest.raises(InvalidInput, match="no other grid"):
        render(one, one.goal, format="html")
