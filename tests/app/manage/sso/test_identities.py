import pytest

from app.manage.sso.identities import name_from


@pytest.mark.parametrize(
    ("claims", "name"),
    [
        ({"name": " Päivi\n Mäkelä ", "preferred_username": "pm"}, "Päivi Mäkelä"),
        ({"name": "Maria del Carmen Hernández García"}, "Maria del Carmen"),
        ({"name": "x" * 10_000}, "x" * 24),
        ({"name": "ada@school.example", "nickname": "ada"}, "ada"),
        ({"name": "\u202e", "preferred_username": ["a"], "given_name": "Ada"}, "Ada"),
        ({"name": "A\0", "preferred_username": "ada@school.example", "email": "ada@school.example"}, None),
    ],
)
def test_a_name_is_the_first_claim_that_can_be_one_and_never_an_email_address(claims, name):
    assert name_from(claims) == name
