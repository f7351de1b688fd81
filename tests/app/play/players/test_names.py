import pytest

from app.play.players.names import clean_name, made_up_name, name_key


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Ada   Lovelace\n", "Ada Lovelace"),
        ("Va\u0308ino\u0308", "Väinö"),
        ("蜘蛛", "蜘蛛"),
        ("李", "李"),
        ("\u202eAda\u200b", "Ada"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("<b>&'", "<b>&'"),
        ("x" * 24, "x" * 24),
    ],
)
def test_a_name_in_any_script_is_trimmed_and_normalised(typed, shown):
    assert clean_name(typed) == shown


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "\u0301",
        "x" * 25,
        "\u200d\u200d",
        "\u3164\u3164",
        "\u2800\u2800",
        "A\0b",
        "A\x1b[2J",
        "Z" + "\u0300" * 9,
    ],
    ids=ascii,
)
def test_a_name_that_is_blank_long_or_unprintable_is_refused(typed):
    with pytest.raises(ValueError, match="must"):
        clean_name(typed)


@pytest.mark.parametrize(
    "twin", ["STRASSE Ä", "straße a\u0308", "Ｓtraße Ä", "Stra\u200dße\u00a0Ä", "Stra\u00adße Ä\ufe0f"]
)
def test_names_that_differ_only_by_case_form_or_invisible_characters_are_one_name(twin):
    assert name_key(clean_name(twin)) == name_key("Straße Ä") != name_key("Straße A")


def test_made_up_names_are_valid():
    names = [made_up_name(6) for _ in range(2000)]
    assert list(map(clean_name, names)) == names
