"""Using the admin as a browser would."""

from django.contrib.messages import get_messages
from django.test import Client

from training.models import Job
from training.tasks import run_job


class Visitor(Client):
    def __init__(self, user):
        super().__init__()
        self.force_login(user)

    def read(self, path, **query):
        response = self.get(_in_spanish(path), query)
        assert response.status_code == 200
        return response.text

    def send(self, path, **data):
        return self.post(_in_spanish(path), data)

    def told(self, path, **data):
        """The messages that a form's submission leaves."""
        self.cookies.pop("messages", None)
        return " ".join(map(str, get_messages(self.send(path, **data).wsgi_request)))


def _in_spanish(path):
    return path if path.startswith("/") else f"/admin/es/{path}"


def work():
    """Do what a worker would, and give the last job."""
    for pk in Job.objects.filter(state="queued").order_by("pk").values_list("pk", flat=True):
        run_job(pk)
    return Job.objects.last()
