import pytest

from permissions.grants import (
    ALL_ROWS,
    ConnectionGrant,
    DataGrant,
    Deleted,
    DocumentGrant,
    LabelGrant,
    Rows,
    Seen,
    decode,
    encode,
)
from permissions.rights import Rights, RowScope

EAST = Rows("region", "east")


@pytest.mark.parametrize(
    ("stored", "grant"),
    [
        ("orders.read", LabelGrant("orders.read")),
        ("read|write", LabelGrant("read|write")),
        ("sales|all", DataGrant("sales", ALL_ROWS)),
        ("crm.contacts|owner east", DataGrant("crm.contacts", Rows("owner", "east"))),
        ("sales|department R&D: A|B", DataGrant("sales", Rows("department", "R&D: A|B"))),
        ("sales.cost show|region east", DataGrant("sales.cost", EAST, "show")),
        ("sales.unit cost mask|all", DataGrant("sales.unit cost", ALL_ROWS, "mask")),
        ("document:0b9c", DocumentGrant("0b9c")),
        ("connection:Stock: EU", ConnectionGrant("Stock: EU")),
        ("seen:sales|region east", Seen(DataGrant("sales", EAST))),
        ("seen:connection:mail", Seen(ConnectionGrant("mail"))),
        ("(deleted)", Deleted()),
    ],
)
def test_a_grant_is_stored_as_the_first_release_stored_it(stored, grant):
    assert (decode(stored), encode(grant)) == (grant, stored)


def test_all_rows_include_some_rows_but_no_label_or_field():
    rights = Rights(rows={"sales": RowScope(everything=True)})
    asked = [DataGrant("sales", EAST), LabelGrant("sales"), DataGrant("sales.cost", EAST, "mask"), Deleted()]
    assert [rights.holds(grant) for grant in asked] == [True, False, False, False]
