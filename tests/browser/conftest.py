import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on the PATH")
    # Playwright keeps an event loop in this thread, which Django would take for asynchronous code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page_of(browser, live_server, transactional_db):
    """Opens a page signed in as a user, or as nobody. An error in its console fails the test."""
    contexts, errors = [], []

    def open_page(user, **options):
        context = browser.new_context(
            base_url=live_server.url, viewport={"width": 1360, "height": 900}, **options
        )
        contexts.append(context)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(page_of, lexicographer):
    return page_of(lexicographer)


@pytest.fixture(scope="session")
def accessible():
    """Asserts that axe-core finds nothing serious on a page."""
    axe = Axe()

    def check(page):
        violations = axe.run(page).response["violations"]
        serious = [found for found in violations if found["impact"] in ("serious", "critical")]
        assert [(found["id"], [node["html"] for node in found["nodes"]]) for found in serious] == []

    return check
