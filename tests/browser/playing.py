"""Using the page of `ninthage play`."""

from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, wait_until_live


class Player:
    def __init__(self, page, course):
        page.goto(course.address, timeout=PATIENCE)
        self.page, self.table = page, wait_until_live(page, 1)

    def control(self, name):
        return self.table.locator(f".ninthage-control-{name}")

    def field(self, name):
        return self.control(name).locator("input, select")

    def tab(self, number):
        self.table.locator(".lm-TabBar-tab").nth(number).click()

    def press(self, name):
        self.control(name).click()

    def type(self, **values):
        for name, value in values.items():
            self.field(name).fill(str(value))
            self.field(name).press("Enter")

    def pick(self, **titles):
        for name, title in titles.items():
            self.field(name).select_option(label=title)

    def add(self, what, first_name, **values):
        self.press(f"add_{what}")
        expect(self.field("name")).to_have_value(first_name)
        self.type(**values)

    def grip(self, name):
        return self.table.locator(f".ninthage-grip[title='{name}']")

    def download(self, button, folder):
        with self.page.expect_download() as coming:
            self.press(button)
        path = folder / coming.value.suggested_filename
        coming.value.save_as(path)
        return path


class Typist(Player):
    """A player with no mouse, who reaches everything by the Tab key."""

    def reach(self, element):
        expect(element).to_be_visible()
        lies = "it => it === document.activeElement ? 0 : it.compareDocumentPosition(document.activeElement)"
        for _press in range(80):
            if not (where := element.evaluate(lies)):
                return
            self.page.keyboard.press("Shift+Tab" if where == 4 else "Tab")  # 4: the focus is after it
        raise AssertionError(f"the Tab key never reaches {element}")

    def tab(self, number):
        tabs = self.table.locator(".lm-TabBar-tab")
        self.reach(tabs.and_(self.table.locator("[tabindex='0']")))
        for _press in range(tabs.count()):
            if not tabs.nth(number).evaluate("it => it === document.activeElement"):
                self.page.keyboard.press("ArrowRight")
        expect(tabs.nth(number)).to_be_focused()
        self.page.keyboard.press("Enter")

    def press(self, name):
        self.reach(self.control(name))
        self.page.keyboard.press("Enter")

    def type(self, **values):
        for name, value in values.items():
            self.reach(self.field(name))
            self.page.keyboard.press("Control+a")
            self.page.keyboard.type(f"{value}\n")

    def pick(self, **titles):
        for name, title in titles.items():
            self.reach(self.field(name))
            self.page.keyboard.type(title, delay=40)
