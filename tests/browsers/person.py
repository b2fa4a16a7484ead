"""Uses a page as a person does: by what can be seen, and no faster than one can read."""

import time

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 20
# Two clicks closer than this could be one double click, whose second half the site ignores.
READING_SECONDS = 0.5
CONTROLS = "a, button, label, summary"


class Person:
    def __init__(self, driver):
        self.driver = driver

    def wait_for(self, condition, what):
        """The first true value of `condition()`."""
        passing = [StaleElementReferenceException, ElementClickInterceptedException]
        try:
            wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, passing)
            return wait.until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"No {what}. The page says:\n{self.text()}") from None

    def text(self, selector="body"):
        return " ".join(self.find(selector).get_property("innerText").split())

    def visible(self, selector, text=""):
        """The elements that are shown now, and that hold `text`."""
        return self.driver.execute_script(
            """const [selector, text] = arguments;
            return [...document.querySelectorAll(selector)].filter((element) =>
              element.checkVisibility({ visibilityProperty: true }) &&
              `${element.innerText} ${element.ariaLabel}`.replace(/\\s+/g, " ").includes(text));""",
            selector,
            text,
        )

    def find(self, selector, text=""):
        if selector == "body":
            return self.driver.find_element(By.TAG_NAME, "body")
        return self.wait_for(lambda: self.visible(selector, text), f'{selector} with "{text}"')[0]

    def sees(self, text, within="body"):
        self.wait_for(lambda: self.visible(within, text), f'"{text}" in {within}')

    def click(self, text, selector=CONTROLS):
        """Clicks the first control that is labelled with `text`."""

        def attempt():
            for control in self.visible(selector, text):
                if control.is_enabled():
                    self.driver.execute_script(
                        "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})",
                        control,
                    )
                    time.sleep(READING_SECONDS)
                    control.click()
                    return True
            return False

        self.wait_for(attempt, f'control "{text}"')

    def type(self, text, selector):
        self.click("", selector)
        self.driver.switch_to.active_element.send_keys(text)

    def reload(self):
        time.sleep(READING_SECONDS)
        self.driver.refresh()
