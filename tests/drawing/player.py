"""Plays a page in headless Chromium."""

from fastnono import save_image

# The part of the screen in which cells can be seen, and the first cell's corner and size.
GEOMETRY = """
const box = (selector) => document.querySelector(selector).getBoundingClientRect();
const [frame, corner, first] = [box("#frame"), box("#corner"), box("td")];
const {clientWidth, clientHeight} = document.getElementById("frame");
return {
  left: corner.right, top: corner.bottom, x: first.left, y: first.top, size: first.width,
  right: Math.min(frame.left + clientWidth, innerWidth),
  bottom: Math.min(frame.top + clientHeight, innerHeight),
};
"""


class Player:
    def __init__(self, browser, puzzle, folder):
        self.browser, self.address = browser, (folder / "page.html").as_uri()
        save_image(puzzle, folder / "page.html")
        browser.get(self.address)
        self.run("localStorage.clear()")
        browser.refresh()

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def act(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.browser, duration=0)

    def find(self, selector):
        return self.browser.find_elements("css selector", selector)

    def click(self, *targets):
        """Clicks cells by their index, and anything else by its selector."""
        for target in targets:
            (self.find("td")[target] if isinstance(target, int) else self.find(target)[0]).click()

    def values(self):
        return self.run("return [...document.querySelectorAll('td')].map(td => +td.dataset.value)")

    def says(self):
        return [self.find(name)[0].get_attribute("textContent") for name in ("#title", "#status")]

    def color_of(self, i):
        return self.find("td")[i].value_of_css_property("background-color")

    def send(self, command, **options):
        self.browser.execute_cdp_cmd(command, options)

    def use_phone(self, width=390, height=760):
        screen = {"width": width, "height": height, "deviceScaleFactor": 2, "mobile": True}
        self.send("Emulation.setDeviceMetricsOverride", **screen)
        self.send("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.browser.refresh()

    def view(self):
        return self.run(GEOMETRY)

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self.send("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)

    def swipe(self, first, *later):
        self.touch("touchStart", first)
        for point in later:
            self.touch("touchMove", point)
        self.touch("touchEnd")

    def pinch(self, before, after):
        """One finger lands and slips a little before the other does, as real ones do."""
        self.touch("touchStart", before[0])
        self.touch("touchMove", (before[0][0] + 30, before[0][1]))
        self.touch("touchMove", before[0])
        self.touch("touchStart", *before)
        self.touch("touchMove", *after)
        self.touch("touchEnd")


def middle(view, row, column):
    return view["x"] + (column + 0.5) * view["size"], view["y"] + (row + 0.5) * view["size"]


def can_see(view, row, column):
    x, y = middle(view, row, column)
    return view["left"] + 2 < x < view["right"] - 2 and view["top"] + 2 < y < view["bottom"] - 2
