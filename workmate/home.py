"""The folder that holds all of one installation's local state."""

import hashlib
import os
import secrets
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

# A socket's whole path may be 103 bytes on macOS, and the longest name below the folder takes 23.
LONGEST_SOCKET_FOLDER = 80


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        path = Path(os.environ.get("WORKMATE_HOME") or "~/.workmate").expanduser().resolve()
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            sys.exit(f"Cannot use {path} as WORKMATE_HOME: {error.strerror}.")
        if not os.access(path, os.W_OK | os.X_OK):
            sys.exit(f"Cannot use {path} as WORKMATE_HOME: it is not writable by this user.")
        return cls(path)

    def folder(self, name: str) -> Path:
        folder = self.path / name
        folder.mkdir(mode=0o700, exist_ok=True)
        return folder

    @cached_property
    def sockets(self) -> Path:
        folder = self.path / "run"
        if len(os.fsencode(folder)) > LONGEST_SOCKET_FOLDER or not _needs_no_quoting(folder):
            folder = Path("/tmp") / f"workmate-{hashlib.sha256(os.fsencode(self.path)).hexdigest()[:16]}"
        folder.mkdir(mode=0o700, exist_ok=True)
        if folder.lstat().st_uid != os.geteuid():
            sys.exit(f"{folder} belongs to another user. Run WorkMate as the user who made this home.")
        return folder

    def secret(self, name: str, size: int = 32) -> str:
        """The named secret of this home, made on first use."""
        file = self.folder("secrets") / name
        if not file.exists():
            with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
                draft.write(secrets.token_urlsafe(size))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):  # Another process made it first, and its value stands.
                    os.link(draft.name, file)
        return file.read_text().strip()

    def keys(self, name: str) -> list[str]:
        """The one in use, then those that it has replaced."""
        if not (found := self.secret(name).split()):
            sys.exit(f"{self.path}/secrets/{name} is empty. Put it back from a backup.")
        return found

    def set_keys(self, name: str, keys: list[str]) -> None:
        with tempfile.NamedTemporaryFile("w", dir=self.folder("secrets"), delete=False) as draft:
            draft.write("\n".join(keys))
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(self.folder("secrets") / name)


def _needs_no_quoting(folder: Path) -> bool:
    """Socket paths travel in URLs and comma-separated lists, which each client decodes in its own way."""
    return all(character.isascii() and (character.isalnum() or character in "/._-") for character in str(folder))
