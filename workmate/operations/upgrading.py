"""Brings the database to this version, wholly or not at all."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction

from audit.locks import lock_until_commit
from permissions.accounts import create_first_admin
from tools.labels import declare_labels
from workmate.operations import readiness

UPGRADE_LOCK = 0x574D_5550


@transaction.atomic
def upgrade(*, with_first_admin: bool = True) -> None:
    lock_until_commit(UPGRADE_LOCK)
    with connection.cursor() as cursor:
        # A table cannot be altered while checks of its rows are put off.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    readiness.require(readiness.in_stored_data())
    if not readiness.is_up_to_date():
        call_command("migrate", verbosity=0, skip_checks=True)
    declare_labels()
    if with_first_admin:
        create_first_admin(password=settings.HOME.secret("first-password", 12))
