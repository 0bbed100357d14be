import secrets

from rest_framework.test import APIClient

from lexicon.tokens import create_token
from training.tasks import run_job

SPANISH = "/api/v1/languages/es/"


class Api(APIClient):
    """A program with a user's token. Addresses are relative to the language es."""

    def __init__(self, user):
        super().__init__(enforce_csrf_checks=True)
        self.default_format = "json"
        self.token = create_token(user, secrets.token_hex(4))
        self.credentials(HTTP_AUTHORIZATION=f"Bearer {self.token}")

    def generic(self, method, path, *args, **kwargs):
        return super().generic(
            method, path if path.startswith(("/", "http")) else SPANISH + path, *args, **kwargs
        )

    def read(self, path, **query):
        response = self.get(path, query) if query else self.get(path)
        assert response.status_code == 200, response.content
        return response.json()

    def all(self, path, **query):
        page = self.read(path, **query)
        rows = page["results"]
        while page["next"]:
            page = self.read(page["next"])
            rows += page["results"]
        return rows

    def column(self, path, name, **query):
        return [row[name] for row in self.all(path, **query)]

    def finish(self, response):
        """Do a worker's part for the job that a request queued, and read how it ended."""
        assert response.status_code == 202, response.content
        run_job(response.json()["id"])
        return self.read(response["Location"])
