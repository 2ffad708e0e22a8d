"""What the page's scripts say."""

from django.utils.translation import gettext as _

from knowledge.parsers import MAX_BYTES


def for_scripts() -> dict[str, str | int]:
    return {
        "unreachable": _("WorkMate cannot be reached. Try again in a moment."),
        "signedOut": _("You are signed out. Reload the page to sign in again."),
        "failed": _("WorkMate could not do that. Try again in a moment."),
        "tooLarge": _("A file may have at most %d MB.") % (MAX_BYTES // 2**20),
        "largestFile": MAX_BYTES,
        "emptyFile": _("This file is empty."),
        "tooManyFiles": _("At most 20 files go with one message."),
        "stillUploading": _("Wait for the upload, or remove the file."),
        "copied": _("Copied"),
        "correction": _("Correction: "),
        "noticesBlocked": _("This browser blocks notices from WorkMate. Allow them in its site settings."),
    }
