def press(page, name):
    """Click the button or link of this name, and wait for the page that it leads to."""
    main = page.get_by_role("main")
    button, link = (main.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
    button.or_(link).click()
    page.wait_for_load_state()
