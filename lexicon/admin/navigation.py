"""What the frame around every page shows: the sidebar and the menus."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.urls import reverse

from lexicon.admin.pages import PAGES, SITE_PAGES, PageRequest, Section
from lexicon.admin.replies import url
from lexicon.models import Role
from lexicon.roles import languages_of


@dataclass
class Link:
    label: str
    url: str
    current: bool = False


def frame(request: PageRequest) -> dict[str, Any]:
    """A context processor. The menus are callables, so that a fragment does not pay for them."""
    context = {
        "languages": partial(languages_of, request.user),
        "account_links": partial(_account_links, request),
    }
    if not hasattr(request, "language"):
        return context
    return context | {
        "language": request.language,
        "role": request.role,
        "can_edit": request.role >= Role.LEXICOGRAPHER,
        "can_manage": request.role >= Role.MANAGER,
        "sidebar": partial(_sidebar, request),
        "is_nav_sidebar_enabled": True,
    }


def _account_links(request: PageRequest) -> list[Link]:
    allowed = (page for page in SITE_PAGES if request.user.is_superuser or not page.superuser)
    return [Link(page.label, reverse(f"admin:{page.pattern.name}")) for page in allowed if page.label]


def _sidebar(request: PageRequest) -> list[tuple[str, list[Link]]]:
    listed = [(page.nav, page) for page in PAGES if page.nav and page.role and request.role >= page.role]
    sections: dict[Section, list[Link]] = {section: [] for section in Section}
    for nav, page in sorted(listed, key=lambda pair: pair[0].order):
        sections[nav.section].append(Link(nav.label, url(str(page.pattern.name), request.language)))
    home = url("home", request.language)
    above = [
        link
        for links in sections.values()
        for link in links
        if request.path == link.url or (link.url != home and request.path.startswith(link.url))
    ]
    if above:
        max(above, key=lambda link: len(link.url)).current = True
    return [(section.value, links) for section, links in sections.items() if links]
