"""Working at a review desk as its script does."""

import html
import re
from urllib.parse import urlencode

from tests.admin.visiting import Visitor


class Reviewer(Visitor):
    def __init__(self, user, queue, query=""):
        super().__init__(user)
        self.queue = queue
        self.address = f"/admin/es/review/{queue}/step/?{query}"
        self.page = self.get(f"/admin/es/review/{queue}/?{query}").text

    @property
    def fields(self):
        pairs = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', self.page)
        return {name: html.unescape(value) for name, value in pairs}

    @property
    def headword(self):
        found = re.search(r'<h2 class="headword"><[^>]+>([^<]*)', self.page)
        return found and html.unescape(found[1])

    @property
    def tdl(self):
        found = re.search(r"data-tdl>(.*?)</pre>", self.page, re.DOTALL)
        return found and html.unescape(found[1])

    def joined_by(self, user):
        """A colleague who follows a link to the same item."""
        return Reviewer(user, self.queue, urlencode({"at": self.fields["place"]}))

    def step(self, action, **values):
        data = self.fields | {"action": action} | values
        if action in ("skip", "show"):
            reply = self.get(f"{self.address}&{urlencode(data)}").json()
        else:
            reply = self.post(self.address, data).json()
        self.page = reply["html"]
        return reply
