"""The `workmate` command: Django's management commands, with a short help page."""

import errno
import io
import os
import sys

USAGE = """\
Usage: workmate COMMAND [OPTIONS]

  up [--demo] [--port N]   Run everything until Ctrl-C
  token USERNAME           Print a new API token
  ingest PATH...           Index files and folders
  import_people FILE       Preview or import a list of people
  extract FILE             Print the text that would be indexed
  newtool NAME             Start a tool of your own, with a test
  eval retrieval [FOLDER]  Score search on the golden questions, or on a data set
  eval tools FOLDER        Score the choice of tools on BFCL
  eval agent [FILE...]     Grade a model on tasks in the demo company
  eval gate                Run the evaluations from admin, and fail if too few pass
  doctor                   Try every part, and name each fault
  backup [FILE]            Write the database, files and keys to one file
  restore FILE             Fill an empty home from a backup
  rotate_keys              Replace the keys
  config ACTION FILE       Export, diff or apply configuration
  upgrade                  Bring the database to this version
  run ROLE                 Run one process, as a replica
  audit verify             Check that the audit chain is whole
  audit checkpoint         Print a signed checkpoint, to keep elsewhere
  audit export             Print audit events as JSON Lines or CSV
  erase USERNAME           Erase one person's content

`workmate COMMAND --help` explains one; `workmate help` lists Django's commands too."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Chinese must print under any locale.
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
        return

    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    os.environ["DJANGO_SETTINGS_MODULE"] = "workmate.settings"
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:
        if "DATABASE_URL" in os.environ:
            sys.exit(f"The database at DATABASE_URL does not answer: {str(error).splitlines()[0]}")
        from django.conf import settings

        sys.exit(f"WorkMate is not running on {settings.HOME.path}. Start it with `workmate up`.")
    except BrokenPipeError:  # Its reader, such as `head`, has seen enough.
        os._exit(141)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        sys.exit("The disk is full. Make room on it, and try again.")
    except KeyboardInterrupt:
        sys.exit(130)
