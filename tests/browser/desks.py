"""Working at a review desk in the browser."""

from playwright.sync_api import expect


def press(page, *keys):
    """Each key once the page is at rest, as a person who reads before deciding would."""
    for key in keys:
        at_rest(page)
        page.keyboard.press(key)
    at_rest(page)


def at_rest(page):
    page.wait_for_selector(".desk:not([aria-busy], [data-fresh], [data-refilling])", timeout=60_000)


def write(page, key, text):
    press(page, key)
    page.keyboard.type(text)
    press(page, "Enter")


def hold_steps(page):
    """Keeps the server's answers back until the function that this returns is called."""
    at_rest(page)
    # In the page: a request that closely follows `page.route` can slip past it.
    page.evaluate("""() => {
        const send = window.fetch;
        const gate = new Promise((open) => (window.releaseSteps = open));
        window.fetch = (url, options) => gate.then(() => send(url, options));
    }""")

    def release():
        expect(page.locator(".desk")).to_have_attribute("aria-busy", "true")
        page.evaluate("() => window.releaseSteps()")
        at_rest(page)

    return release


def headword(page):
    return expect(page.locator(".headword"))


def outcome(page):
    return expect(page.locator("[data-outcome]"))
