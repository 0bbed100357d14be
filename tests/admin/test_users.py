from lexicon.models import Language
from tests.admin.visiting import Visitor


def test_accounts_and_new_languages_are_for_administrators_alone(manager):
    for path in (
        "users/",
        "users/add/",
        f"users/{manager.pk}/",
        f"users/{manager.pk}/password/",
        "languages/add/",
    ):
        assert Visitor(manager).get(f"/admin/~/{path}").status_code == 403
        assert Visitor(manager).post(f"/admin/~/{path}", {"is_superuser": "on"}).status_code == 403


def test_a_deactivated_account_is_shut_out_at_once(admin_client, viewer):
    visitor = Visitor(viewer)
    admin_client.post(f"/admin/~/users/{viewer.pk}/", {"username": "viewer"})
    assert visitor.get("/admin/es/").url.startswith("/admin/login/")


def test_an_administrator_cannot_shut_themselves_out(admin_client, admin_user):
    admin_client.post(f"/admin/~/users/{admin_user.pk}/", {"username": "boss"})
    admin_user.refresh_from_db()
    assert (admin_user.username, admin_user.is_active, admin_user.is_superuser) == ("boss", True, True)


def test_a_weak_password_is_refused(admin_client, viewer):
    weak = {"new_password1": "password", "new_password2": "password"}
    assert "too common" in admin_client.post(f"/admin/~/users/{viewer.pk}/password/", weak).text


def test_a_language_needs_a_code_that_is_well_formed_and_new(admin_client, spanish):
    assert "already a language" in admin_client.post("/admin/~/languages/add/", {"code": "ES"}).text
    assert "no language code" in admin_client.post("/admin/~/languages/add/", {"code": "a/b"}).text
    assert Language.objects.count() == 1


def test_anybody_changes_their_own_password_and_stays_signed_in(viewer):
    new = dict.fromkeys(["new_password1", "new_password2"], "a long pass phrase")
    response = Visitor(viewer).post(
        "/admin/password_change/", {"old_password": "viewer-password", **new}, follow=True
    )
    assert "Your password is changed" in response.text
