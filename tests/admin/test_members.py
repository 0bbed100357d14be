from lexicon.models import Role
from tests.admin.visiting import Visitor


def role_page(user):
    return f"members/{user.memberships.get().pk}/"


def test_a_manager_adds_a_member_by_name_and_is_shown_no_other_accounts(spanish, manager, outsider):
    visitor = Visitor(manager)
    assert "outsider" not in visitor.read("members/")
    assert "No active account" in visitor.send("members/", username="nobody", role=1).text
    visitor.send("members/", username="outsider", role=Role.VIEWER)
    assert "already a viewer" in visitor.send("members/", username="outsider", role=Role.MANAGER).text
    assert spanish.memberships.get(user=outsider).role == Role.VIEWER


def test_the_only_manager_cannot_step_down(manager, colleague):
    visitor = Visitor(manager)
    assert "only manager" in visitor.told(role_page(manager), seen=Role.MANAGER)
    visitor.send(role_page(colleague), role=Role.MANAGER, seen=Role.LEXICOGRAPHER)
    assert "now a viewer" in visitor.told(role_page(manager), role=Role.VIEWER, seen=Role.MANAGER)


def test_a_role_in_another_language_is_out_of_reach(manager, outsider):
    assert Visitor(manager).send(role_page(outsider), seen=Role.LEXICOGRAPHER).status_code == 404
