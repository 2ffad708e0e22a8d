import base64
import hashlib

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import models


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(hashlib.sha256(settings.CREDENTIALS_KEY.encode()).digest()))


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
