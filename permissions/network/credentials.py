import base64
import hashlib

from cryptography.fernet import Fernet, MultiFernet
from django.conf import settings
from django.db import models


def _cipher() -> MultiFernet:
    digests = (hashlib.sha256(key.encode()).digest() for key in settings.CREDENTIALS_KEYS)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(digest)) for digest in digests])


def encrypt(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode() if secret else ""


def decrypt(stored: str) -> str:
    return _cipher().decrypt(stored).decode() if stored else ""


class HoldsToken(models.Model):
    """A secret for another system, encrypted with this home's key."""

    encrypted_token = models.TextField(blank=True, editable=False)

    class Meta:
        abstract = True

    @property
    def token(self) -> str:
        return decrypt(self.encrypted_token)

    @token.setter
    def token(self, value: str) -> None:
        self.encrypted_token = encrypt(value)
