import zipfile
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core.errors import InvalidRequest
from app.manage.admin.roster_lines import read_roster
from app.manage.admin.schemas import RosterParameters
from tests.support.workbooks import ods, xlsx

NORDIC = ["Päivi Hämäläinen", "Bjørn Sæther", "Åsa Öberg"]
ROWS = "".join(f"{';'.join(reversed(name.split()))};7B\r\n" for name in NORDIC)
SCHOOLS = f"Luokka 7B, syksy;;\r\n;;\r\nSukunimi;Etunimi;Luokka\r\n{ROWS};;\r\n\r\n"


def read(data, **options):
    return read_roster(data, RosterParameters(**options))


def people(data, **options):
    return [line.text for line in read(data, **options).lines if line.role == "person" and line.text]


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


def test_a_list_without_special_letters_is_said_to_be_ascii():
    assert read(b"Sukunimi;Etunimi\r\nKorhonen;Aino\r\nVirtanen;Eero\r\n").cells.encoding == "ascii"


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


THREE = ["Aino Koski", "Leo Berg", "Sara Niemi"]


@pytest.mark.parametrize(
    "text",
    [
        "Etunimi;Sukunimi;Pisteet\nAino;Koski;5\nLeo;Berg;8\nSara;Niemi;2\nYhteensä;;15",
        "Eesnimi;Perenimi;Punktid\nAino;Koski;5,5\nLeo;Berg;8\nSara;Niemi;2\nKokku;;15,5\nKeskmine;;5,2",
        "Nafn;Stig\nAino Koski;5\nLeo Berg;8\nSara Niemi;2\nAlls Samtals;15",
        "Name;Class\nAino Koski;7A\nLeo Berg;7B\nSara Niemi;7B\nPupils;3",
        "Aino Koski\nLeo Berg\nSara Niemi\nTotal: 3",
        "Elev;Nr;Gruppe;Prøve 1\nMulige Poeng;;;20\nAino Koski;71;A;9\nLeo Berg;75;A;20\nSara Niemi;72;A;4",
        "Student;Id;Quiz\nMost Points;;20\nAino Koski;71;9\nLeo Berg;75;12\nSara Niemi;72;4",
        "Aikaleima;Missä tiimissä olet?;Kuka olet?\n1.2.2027 9.14;Myynti;Aino Koski\n"
        "1.2.2027 9.20;Tuki;Leo Berg\n2.2.2027 8.00;Myynti;Sara Niemi",
        "お名前は？;一言\nAino Koski;I like cards\nLeo Berg;See you there\nSara Niemi;Count me in",
        "Időbélyeg;Név;Levélcím\n2027-02-01;Aino Koski;a@x.org\n"
        "2027-02-01;Leo Berg;l@x.org\n2027-02-02;Sara Niemi;s@x.org",
        "Nafn;Deild\nAino Koski;Sala\nLeo Berg;Sala\nSara Niemi;Hjálp",
        "Name;Class\nAino Koski;7A\nName;Class\nLeo Berg;7B\nSara Niemi;7B",
        # These are all people.
        "1;Aino Koski\n2;Leo Berg\n3;Sara Niemi",
        "Name;Mail;Points\nAino Koski;a@x.org;5\nLeo Berg;l@x.org;8\nSara Niemi;;",
        "Aino Koski;7A;4\nLeo Berg;7B;8\nSara Niemi;7B;2",
    ],
)
def test_the_tables_shape_tells_people_from_totals_and_headings_in_any_language(text):
    assert people(text.encode()) == THREE


@pytest.mark.parametrize(
    "text",
    [
        "Nemandi;Foreldri\nAino Koski;Eva Koski\nLeo Berg;Jan Berg\nSara Niemi;Ulla Niemi",
        "Who are you?,Your team?\nAino,Sales\nLeo,Support\nSara,Finance",
    ],
)
def test_where_the_names_could_be_in_either_column_nobody_is_taken(text):
    assert (read(text.encode()).columns, people(text.encode())) == ([], [])
    assert [name.split()[0] for name in people(text.encode(), columns="0")] == ["Aino", "Leo", "Sara"]


def test_pasted_cells_are_split_at_tabs_alone_and_one_typed_name_is_a_person():
    assert people(b"Koski, Aino\r\nBerg, Leo\r\n", pasted=True) == ["Koski, Aino", "Berg, Leo"]
    assert people(b"Surname\tFirst name\nKoski\tAino\n", pasted=True) == ["Aino Koski"]
    assert people(b"Player", pasted=True) == ["Player"]


@pytest.mark.parametrize("saved_as", [xlsx, ods])
def test_a_workbook_gives_its_first_filled_sheet_or_the_chosen_one(saved_as):
    rows = [[], ["", "Nro", "Nimi"], *(["", 4101 + 2 * place, name] for place, name in enumerate(THREE))]
    data = saved_as({"Tyhjä": [], "7A": rows, "7B": [[name] for name in NORDIC]})
    roster = read(data, id_column=1)
    assert (roster.cells.sheets, roster.cells.sheet) == (("Tyhjä", "7A", "7B"), 1)
    assert [(line.number, line.text, line.list_id) for line in roster.lines[1:]] == [
        (3, "Aino Koski", "4101"),
        (4, "Leo Berg", "4103"),
        (5, "Sara Niemi", "4105"),
    ]
    assert (people(data, sheet=2), people(data, sheet=0)) == (NORDIC, [])


def test_a_workbook_that_would_take_too_much_memory_is_refused():
    packed = BytesIO(xlsx({"7A": [["Ann"]]}))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/large", bytes(21 * 1024 * 1024))
    far_apart = xlsx({"7A": [["Ann"]]}, stray_cell="XFD1048576")
    for data, reason in (packed.getvalue(), "workbook_too_large"), (far_apart, "workbook_too_wide"):
        with pytest.raises(InvalidRequest) as refusal:
            read(data)
        assert refusal.value.message.phrase.name == reason


def test_each_guess_can_be_overruled():
    assert people("José Muñoz\r\nAnn Lee".encode("cp1252"), encoding="cp1252") == ["José Muñoz", "Ann Lee"]
    assert people(SCHOOLS.encode("cp850"), encoding="cp850", columns="1,2,9") == [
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
        read(data)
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
        roster = read(data)
    except InvalidRequest:
        return
    assert any(line.role in ("person", "odd") for line in roster.lines)
