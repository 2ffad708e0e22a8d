import csv
import io

import openpyxl
import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from audit.models import Event
from insights.people_import.importing import Plan
from insights.people_import.reading import read_people_file
from permissions.models import Department, Role, User
from permissions.sign_in.invitations import invitations

PAGE = "/admin/console/import/"
CLEAN = (
    "username,name,email,department\nmei,林梅,mei@x.example,Money / Payables\n0042,José Núñez,jose@x.example,Money\n"
)
EXPECTED = [("mei", "林梅", "mei@x.example", "Payables"), ("0042", "José Núñez", "jose@x.example", "Money")]


def workbook():
    sheet = (book := openpyxl.Workbook()).active
    for row in (
        ["Staff list"],
        [],
        ["账号", "姓名", "邮箱", "部门"],
        ["mei", *EXPECTED[0][1:3], "Money/Payables"],
        [42, *EXPECTED[1][1:]],
    ):
        sheet.append(row)
    sheet["A5"].number_format = "0000"
    book.create_sheet("Notes").append(["Nothing here"])
    book.save(file := io.BytesIO())
    return file.getvalue()


def planned(data, name="people.csv"):
    return Plan(read_people_file(data if isinstance(data, bytes) else data.encode(), name).entries)


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (CLEAN, "a.csv"),
        (CLEAN.replace(",", ";").replace("\n", "\r\n").encode("gb18030"), "A.CSV"),
        (CLEAN.replace(",", "\t").encode("utf-16"), "a.tsv"),
        (f"Staff of 2030,,,\n\n{CLEAN}\n,,,\nTotal,2,,\nExported by HR\n", "a.csv"),
        (CLEAN.replace("username,name,email", " User Name ,Full name*,E-Mail (work)").replace("mei", "MEI"), "a.csv"),
        (CLEAN + CLEAN, "a.csv"),
        (workbook(), "a.xlsx"),
    ],
    ids=["clean", "gb18030", "utf-16", "title and total", "headings", "twice", "workbook"],
)
def test_a_list_reads_the_same_however_it_was_saved(db, data, name):
    plan = planned(data, name)
    assert [(one.person.username, *one.after.values()) for one in plan.changes] == EXPECTED
    assert [(one.name, str(one.parent)) for one in plan.new_departments] == [("Money", "None"), ("Payables", "Money")]


@pytest.mark.parametrize("names", [["王芳", "李强"], ["张三"], ["Jürgen Müller", "陈明"]])
def test_a_few_chinese_names_in_gbk_are_not_garbled(db, names):
    rows = [f"p{number},{name},Finance" for number, name in enumerate([*names, "Ann Lee", "Tom Hale"])]
    plan = planned("\r\n".join(["Username,Full name,Department", *rows]).encode("gb18030"))
    assert [one.person.name for one in plan.changes][: len(names)] == names


def test_a_row_with_little_in_it_is_a_person():
    rows = ["lee,,,", "10045,,,Sales", "10046,,,", "", "mail,,,", "total,Tom Tal,,", "王芳,,,"]
    people_file = read_people_file("\n".join(["username,name,email,department", *rows]).encode(), "a.csv")
    assert [one.username for one in people_file.entries] == ["lee", "10045", "10046", "mail", "total", "王芳"]
    assert people_file.entries[1].department == "Sales"


def test_every_row_that_is_left_out_is_named(db, admin_client):
    rows = ["ann,Ann,", "username,name,floor", "bo,Bo,1", "bo,Bo,1", *[",,3"] * 30, "Total,2,", "Exported by HR"]
    page = admin_client.post(PAGE, {"file": SimpleUploadedFile("a.csv", "\n".join(rows).encode())}).text
    assert ("New: 1." in page, "Rows that are left out: 34" in page) == (True, True)
    assert all(f"row {number} " in page for number in (1, *range(4, 37)))


def test_a_sheet_without_headings_is_named():
    book = openpyxl.load_workbook(io.BytesIO(workbook()))
    book.create_sheet("More").append(["ann", "Ann", "ann@x.example"])
    book.save(file := io.BytesIO())
    assert "More row 1" in str(read_people_file(file.getvalue(), "a.xlsx").left_out)


def test_an_old_preview_imports_nothing_that_it_did_not_show(db, admin_client):
    file = SimpleUploadedFile("a.csv", b"username,department\neast,Sales East\n")
    previewed = admin_client.post(PAGE, {"file": file}).context["previewed"]
    User.objects.filter(username="east").update(department=Department.objects.get(name="IT"))
    again = admin_client.post(PAGE, {"previewed": previewed})
    assert ("Changed: 1." in again.text, User.objects.get(username="east").department.name) == (True, "IT")
    admin_client.post(PAGE, {"previewed": again.context["previewed"]})
    assert User.objects.get(username="east").department.name == "Sales East"


def test_a_sign_for_no_value_takes_nothing_away(db):
    assert planned("username,name,department,roles\neast,林晓棠,/,-").changes[0].kind == "same"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("mei,Other,o@x.example,,", "mei is also in row 2"),
        ("bo,Bo,MEI@x.example,,", "mei@x.example is also in row 2"),
        (",Bo,east@elsewhere.example,,", "east already belongs to the account east"),
        ("bo,Bo,east@larkspur.example,,", "already belongs to the account east"),
        ("b o,Bo,bo@x.example,,", "“b o”"),
        ("bo,Bo,bo at x,,", "“bo at x”"),
        (",Bo,,Finance,", "neither a username nor a mail address"),
        ("bo,Bo,,Finance/Sales East,", "not below Finance"),
        ("bo,Bo,,,Acountant", "no role “Acountant”"),
        (",Bo,,,", "neither a username nor a mail address"),
        ("Bo Lee,,,,", "“bo lee”"),
    ],
)
def test_a_doubtful_row_is_named_with_its_cause(db, row, cause):
    [problem] = planned(f"username,name,email,department,roles\nmei,Mei,mei@x.example,,\n{row}\n").problems
    assert (problem.entry.place, cause in problem.problem) == ("row 3", True)


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"mei,Mei\n", "a.csv", "row of headings"),
        (b"email,Email\na@x.example,b@x.example", "a.csv", "Two columns"),
        (b"PK no", "a.xlsx", "corrupt"),
        (b"%PDF", "a.pdf", "CSV or XLSX"),
        (b"email\n" + b"".join(b"a%d@x.example\n" % n for n in range(10_001)), "a.csv", "at most 10,000"),
        (b" " * 6_000_000, "a.csv", "at most 5 MB"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_used_says_why(data, name, cause):
    with pytest.raises(ValidationError, match=cause):
        read_people_file(data, name)


def test_nothing_changes_until_the_preview_is_confirmed_and_nothing_is_taken_away(db, admin_client):
    east, role = User.objects.get(username="east"), Role.objects.get(name="Web researcher")
    text = f"{CLEAN}EAST,,,Finance\n".replace("department", "department,roles").replace("Payables", "Payables,buyer")

    def previewed():
        return admin_client.post(PAGE, {"file": SimpleUploadedFile("a.csv", text.encode()), "roles": [role.pk]})

    page = previewed()
    assert "New: 2. Changed: 1. Unchanged: 0." in page.text
    assert not (User.objects.filter(username="mei").exists() or Department.objects.filter(name="Money").exists())
    assert "Choose the file again" in admin_client.post(PAGE, {"previewed": "forged"}, follow=True).text
    admin_client.post(PAGE, {"previewed": page.context["previewed"], "roles": [role.pk]})
    mei, moved = User.objects.get(username="mei"), User.objects.get(pk=east.pk)
    assert ([*map(str, mei.roles.all())], mei.department.parent.name) == (["Buyer", role.name], "Money")
    assert (moved.name, moved.password, moved.department.name) == (east.name, east.password, "Finance")
    assert set(moved.roles.all()) > {role}
    assert Event.objects.filter(action="user.import", target=f"user:{mei.pk}").exists()
    assert "New: 0. Changed: 0. Unchanged: 3." in previewed().text


def test_an_invitation_works_once_and_only_for_someone_with_no_other_way_in(db, admin_client, admin_user, make_user):
    new, linked = make_user(), make_user()
    late = invitations(User.objects.filter(pk=linked.pk), acting_user=admin_user)[linked]
    linked.identities.create(issuer="https://id.example", subject="1")
    chosen = {"action": "invite", "_selected_action": [new.pk, linked.pk, User.objects.get(username="east").pk]}
    [_, row] = csv.reader(io.StringIO(admin_client.post("/admin/permissions/user/", chosen).text))
    form, client = dict.fromkeys(["new_password1", "new_password2"], "a long pass phrase"), Client()
    address = client.get(row[-1])["Location"]
    assert "too short" in client.post(address, dict.fromkeys(form, "short")).text
    assert "What can I do for you" in client.post(address, form, follow=True).text
    assert User.objects.get(username=row[0]).check_password("a long pass phrase")
    for link in (row[-1], late):
        assert "has been used" in Client().get(link, follow=True).text
