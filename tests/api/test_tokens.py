import re

from django.urls import reverse
from rest_framework.test import APIClient

from lexicon.models import ApiToken
from lexicon.tokens import create_token, live_token

PAGE = "/admin/~/tokens/"


def test_a_token_is_shown_once_and_stored_as_a_digest(client, viewer):
    client.force_login(viewer)
    created = client.post(PAGE, {"name": "<b>Makefile</b>"})
    (secret,) = re.findall("lxw_[0-9a-f]{64}", created.text)
    assert "no-store" in created["Cache-Control"]
    assert APIClient().get("/api/v1/languages", HTTP_AUTHORIZATION=f"Bearer {secret}").status_code == 200
    later = client.get(PAGE).text
    assert "&lt;b&gt;Makefile" in later
    assert secret[4:-4] not in later + str(list(ApiToken.objects.values())) + str(client.cookies)


def test_reloading_the_page_makes_no_second_token(client, viewer):
    client.force_login(viewer)
    client.post(PAGE, {"name": "Makefile"})
    assert "already have a token" in client.post(PAGE, {"name": "Makefile"}).text
    assert ApiToken.objects.count() == 1


def test_only_its_owner_sees_and_revokes_a_token(client, viewer, manager):
    secret = create_token(viewer, "nightly build")
    revoke = reverse("admin:revoke_api_token", args=[viewer.api_tokens.get().pk])
    client.force_login(manager)
    assert "nightly build" not in client.get(PAGE).text
    assert client.post(revoke).status_code == 404
    assert live_token(secret).user == viewer
    client.force_login(viewer)
    client.post(revoke)
    assert live_token(secret) is None
