import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core.errors import InvalidRequest
from app.manage.admin.roster_files import read_roster

NORDIC = ["Päivi Hämäläinen", "Bjørn Sæther", "Åsa Öberg"]
ROWS = "".join(f"{';'.join(reversed(name.split()))};7B\r\n" for name in NORDIC)
SCHOOLS = f"Luokka 7B, syksy;;\r\n;;\r\nSukunimi;Etunimi;Luokka\r\n{ROWS};;\r\n\r\n"


def people(data, **options):
    return [line.text for line in read_roster(data, **options).lines if line.role == "person"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
)
@pytest.mark.parametrize("separator", [";", ",", "\t"])
def test_a_schools_list_is_read_however_it_was_saved(encoding, separator):
    assert people(SCHOOLS.replace(";", separator).encode(encoding)) == NORDIC


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Łucja Wiśniewska", "Paweł Żółć", "Małgorzata Dąbrowska"], "cp1250"),
        (["Иван Петров", "Мария Смирнова", "Алексей Кузнецов"], "cp1251"),
        (["山田 太郎", "佐藤 花子", "鈴木 さくら"], "cp932"),
        (["Иван Петров", "Мария Смирнова"], "utf-16-le"),
        (["Jürgen Müller", "Jörg Schäfer", "Ann Lee"], "cp1252"),
    ],
)
def test_other_windows_encodings_are_recognised(names, encoding):
    assert people("\r\n".join(names).encode(encoding)) == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann Lee", ["Ann Lee"]),
        ("Ann\rBob\rCy", ["Ann", "Bob", "Cy"]),
        ("Chess club\n\nAnn\nBob", ["Ann", "Bob"]),
        ("Class 7B\nAnn\nBob", ["Ann", "Bob"]),
        ('sep=;\n"Lee, Ann";x@example.org\n"Ray,\nBob";y@example.org', ["Lee, Ann", "Ray, Bob"]),
        ("Ann Lee\nKing, Jr\nBob Ray", ["Ann Lee", "King, Jr", "Bob Ray"]),
        ("Our club;;\n1;Ann;Lee\n2;Bob;Ray", ["Ann Lee", "Bob Ray"]),
        ("Ann,Red\nBob,Red\nCy,Blue\nDi,Red", ["Ann", "Bob", "Cy", "Di"]),
        ("E-mail, Full name\nx@example.org, Ann Lee", ["Ann Lee"]),
        ("Members;;\n\nNo;First name;Last name\n1;Ann;Lee", ["Ann Lee"]),
        ("Students;;\n1;Ann;Lee\n2;Bob;Ray", ["Ann Lee", "Bob Ray"]),
        ("Students\nName\nAnn\nBob", ["Ann", "Bob"]),
        ("Ann Lee;Student\nBob Ray;Student", ["Ann Lee", "Bob Ray"]),
        ("First name;Surname\nAnn;Lee\nJames;Last", ["Ann Lee", "James Last"]),
        ("Nom;Prénom\nLee;Ann", ["Ann Lee"]),
    ],
)
def test_titles_headings_and_other_columns_are_left_out(text, names):
    assert people(text.encode()) == names


def test_each_guess_can_be_overruled():
    assert people("José Muñoz\r\nAnn Lee".encode("cp1252"), encoding="cp1252") == ["José Muñoz", "Ann Lee"]
    assert people(SCHOOLS.encode("cp850"), encoding="cp850", columns=[1, 2, 9]) == [
        "Päivi 7B",
        "Bjørn 7B",
        "Åsa 7B",
    ]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "roster_empty"),
        (b"Name;Class\r\n;\r\n", "roster_empty"),
        (b"PK\x03\x04\x14\0", "roster_not_text"),
        (b"Ann Lee\nBob\0 Ray\n", "roster_not_text"),
        (b'Ann\n"Bob\nCy\nDi\n', "roster_open_quote"),
        (b"Ann\n" * 500, "roster_too_long"),
        (b"\xff\xfeA", "roster_encoding"),
    ],
)
def test_what_is_no_roster_is_refused_with_its_cause(data, reason):
    with pytest.raises(InvalidRequest) as refusal:
        read_roster(data)
    assert refusal.value.message.phrase.name == reason


@given(
    st.one_of(
        st.binary(),
        st.text('ab1 ;,"\t\r\nä').map(str.encode),
        st.text().map(lambda text: f"sep={text}".encode()),
    )
)
def test_any_file_is_read_or_refused(data):
    try:
        roster = read_roster(data)
    except InvalidRequest:
        return
    assert any(line.role == "person" for line in roster.lines)
