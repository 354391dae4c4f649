"""The page to play, in headless Chromium."""

import io
import random
import shutil
from itertools import groupby

import pytest

from fastnono import Puzzle
from tests.drawing.player import Player, can_see, middle
from tests.support import random_picture

pytestmark = pytest.mark.slow

HOSTILE = "</script><img src=x onerror=document.title=1><!-- $data & \u2028"


@pytest.fixture(scope="module")
def chromium():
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


@pytest.fixture
def browser(chromium):
    """A fresh tab, so that no test inherits another's screen."""
    first = chromium.window_handles[0]
    chromium.switch_to.new_window("tab")
    yield chromium
    for tab in set(chromium.window_handles) - {first}:
        chromium.switch_to.window(tab)
        chromium.close()
    chromium.switch_to.window(first)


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
    assert player.color_of(0) == "rgba(1, 2, 3, 1)"


def test_by_touch_to_another_solution(browser, tmp_path):
    metadata = {"title": "\u732b", "reveal": [["#010203"] * 4] * 3}
    player = Player(browser, Puzzle.from_grid("##../..##/....", metadata=metadata), tmp_path)
    view = player.view()
    player.swipe(middle(view, 0, 2), middle(view, 0, 3))
    player.swipe(middle(view, 1, 0), middle(view, 1, 1))
    assert (player.says(), player.color_of(5)) == (["\u732b", "Solved!"], "rgba(1, 2, 3, 1)")


def test_two_tabs_keep_each_others_work(browser, tmp_path):
    player = Player(browser, Puzzle.from_grid("####/#..#"), tmp_path)
    one = browser.current_window_handle
    browser.switch_to.new_window("tab")
    other = browser.current_window_handle
    browser.get(player.address)
    for tab, target in ((one, 0), (other, 1), (one, 2), (other, 3), (one, "#undo")):
        browser.switch_to.window(tab)
        player.click(target)
    browser.switch_to.window(other)
    assert player.values()[:4] == [1, 1, -1, 1]
    player.click("#clear")
    browser.switch_to.window(one)
    player.click("#undo")
    browser.refresh()
    assert player.values()[:4] == [1, 1, -1, 1]


def test_starting_again_is_undone_after_a_reload(browser, tmp_path):
    player = Player(browser, Puzzle.from_grid("###/#..", givens="???/#??"), tmp_path)
    player.click(0, 1, "#clear", "#clear")
    browser.refresh()
    assert player.values() == [-1, -1, -1, 1, -1, -1]
    assert "Undo" in player.says()[1]
    player.click("#undo")
    assert player.values() == [1, 1, -1, 1, -1, -1]


def test_progress_from_release_0_3_is_found_and_can_be_brought_back(browser, tmp_path):
    player = Player(browser, Puzzle.from_grid("###/#.."), tmp_path)
    player.run("localStorage['fastnono-3d8c09855f0be6e7'] = '[1,1,-1,-1,0,-1]'")
    browser.refresh()
    player.click("#clear")
    browser.refresh()
    player.click("#undo")
    assert player.values() == [1, 1, -1, -1, 0, -1]


def test_a_browser_that_refuses_storage(browser, tmp_path):
    player = Player(browser, Puzzle.from_grid("###/#.."), tmp_path)
    player.run("Storage.prototype.setItem = () => { throw new Error('full'); }")
    player.click(0, 1, 2, "#undo")
    assert player.values()[:3] == [1, 1, -1]
    assert "will not keep" in player.says()[1]


def test_high_contrast_leaves_the_colours(browser, tmp_path):
    image = pytest.importorskip("PIL.Image")
    player = Player(browser, Puzzle.from_grid("#a/#.", palette=["#000000", "#ff0000"]), tmp_path)
    forced = [{"name": "forced-colors", "value": "active"}]
    player.send("Emulation.setEmulatedMedia", features=forced)
    player.click(0, "[data-brush='2']", 1)
    shown = [*player.find("td")[:3], *player.find("[data-brush='2']")]
    shots = [image.open(io.BytesIO(element.screenshot_as_png)).convert("RGB") for element in shown]
    black, red, white = (0, 0, 0), (255, 0, 0), (255, 255, 255)
    assert [shot.getpixel((9, 9)) for shot in shots] == [black, red, white, red]


def test_keys_of_other_keyboards_and_other_buttons(browser, tmp_path):
    player = Player(browser, Puzzle.from_grid("###/#.."), tmp_path)
    control, shift, alt = 2, 8, 1

    def press(key, code, modifiers=0):
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        player.send("Input.dispatchKeyEvent", **event)
        return player.values()[:3]

    player.click(0, 1, 2)
    assert press("\u044f", "KeyZ", control) == [1, 1, -1]  # Russian
    assert press("\u0447", "KeyX") == [1, 1, 0]
    assert press("\u0433", "KeyU") == [1, 1, -1]
    assert press("y", "KeyZ", control) == [1, 1, -1]  # German
    assert press("\u017c", "KeyZ", control | alt) == [1, 1, -1]  # Polish
    assert press("Z", "KeyZ", control | shift) == [1, 1, -1]
    assert press("z", "KeyY", control) == [1, -1, -1]
    x, y = middle(player.view(), 0, 2)
    for kind in ("mousePressed", "mouseReleased"):
        player.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="middle", clickCount=1)
    assert player.values()[:3] == [1, -1, -1]


def large_puzzle():
    """Its clues are as long as those of a detailed picture."""
    picture = random_picture(random.Random(1), 40, 40, fill=0.7)
    return Puzzle.from_grid(picture, metadata={"title": "Islands"})


def clues_are_in_view(player, row, column):
    """Tells whether each number of two lines is the thing that the screen shows at its place."""
    script = """
    const clue = (scope, n) => document.querySelectorAll(`[scope=${scope}]`)[n].children;
    return [...clue("row", arguments[0]), ...clue("col", arguments[1])].every((number) => {
      const {x, y, width, height} = number.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === number;
    });
    """
    return player.run(script, row, column)


@pytest.mark.parametrize("screen", [(390, 760), (760, 360)])
def test_one_finger_paints_a_line_and_two_zoom_and_pan(screen, browser, tmp_path):
    player = Player(browser, large_puzzle(), tmp_path)
    player.use_phone(*screen)
    view = player.view()
    player.swipe(middle(view, 2, 1), middle(view, 3, 1), middle(view, 4, 5))
    painted = player.values()
    assert [divmod(i, 40) for i, value in enumerate(painted) if value == 1] == [
        (2, column) for column in range(1, 6)
    ]
    x, y = middle(view, 8, 9)
    player.pinch([(x - 15, y - 15), (x + 15, y + 15)], [(x - 30, y - 30), (x + 30, y + 30)])
    zoomed = player.view()
    assert zoomed["size"] == 2 * view["size"]
    assert middle(zoomed, 8, 9) == pytest.approx((x, y), abs=2)
    for _ in range(12):
        player.pinch([(300, 330), (340, 330)], [(150, 150), (190, 150)])
    assert can_see(player.view(), 39, 39)
    assert clues_are_in_view(player, 39, 39)
    assert player.values() == painted


def test_a_40x40_is_played_to_its_end_on_a_phone(browser, tmp_path):
    puzzle = large_puzzle()
    player = Player(browser, puzzle, tmp_path)
    player.use_phone()
    player.pinch([(250, 400), (290, 400)], [(240, 400), (300, 400)])
    left = {(y, x) for y in range(40) for x in range(40) if puzzle.goal[y, x]}
    while left:
        view, (row, column) = player.view(), min(left)
        if not can_see(view, row, column):
            x, y = middle(view, row, column)
            across = max(-150, min(view["left"] + view["size"] - x, 150))
            down = max(-250, min(view["top"] + view["size"] - y, 250))
            fingers = [(180, 450), (210, 450)]
            player.pinch(fingers, [(x + across, y + down) for x, y in fingers])
            assert player.view() != view
            continue
        assert clues_are_in_view(player, row, column)
        seen = sorted(cell for cell in left if can_see(view, *cell))
        for _, run in groupby(enumerate(seen), lambda one: (one[1][0], one[1][1] - one[0])):
            cells = [cell for _, cell in run]
            player.swipe(middle(view, *cells[0]), middle(view, *cells[-1]))
        left.difference_update(seen)
    assert player.says() == ["Islands", "Solved!"]
