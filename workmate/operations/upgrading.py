"""Brings the database to this version, wholly or not at all, and binds it to the stored files."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction

from common.locks import lock_until_commit
from insights import installation
from permissions.sign_in.accounts import create_first_admin
from tools.catalogue.checks import errors_in
from tools.catalogue.labels import declare_labels
from tools.catalogue.registry import declared
from workmate.operations import binding, readiness

UPGRADE_LOCK = 0x574D_5550


def upgrade(*, with_first_admin: bool = True, bind_because: str = "") -> None:
    """With `bind_because`, the caller vouches for the files, and they and the database get a new id."""
    with transaction.atomic():
        lock_until_commit(UPGRADE_LOCK)
        readiness.refuse_if_any(readiness.database_problems())
        readiness.refuse_if_any(readiness.storage_problems())
        if not bind_because:
            readiness.refuse_if_any(binding.mismatch())
        _migrate()
        if not bind_because:
            readiness.refuse_if_any(binding.likely_mismatch())
        if bind_because or not installation.id_of_database():
            installation.give_database_new_id(bind_because or "first start")
    # These leave traces outside the database, so they wait for its commit. Cut short, they are done the next time.
    with transaction.atomic():
        lock_until_commit(UPGRADE_LOCK)
        installation.mark_files()
        if with_first_admin:
            create_first_admin(password=settings.HOME.secret("first-password", 12))


def _migrate() -> None:
    with connection.cursor() as cursor:
        # A table cannot be altered while checks of its rows are put off.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    if not readiness.is_up_to_date():
        call_command("migrate", verbosity=0, skip_checks=True)
    # The system checks do not see the plugins that the database names.
    readiness.refuse_if_any(error.msg for error in errors_in(declared()))
    declare_labels()
