import base64
import hashlib

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import models


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(hashlib.sha256(settings.CREDENTIALS_KEY.encode()).digest()))


class HoldsToken(models.Model):
    """A secret for another system, encrypted with this home's key."""

    encrypted_token = models.TextField(blank=True, editable=False)

    class Meta:
        abstract = True

    @property
    def token(self) -> str:
        return _cipher().decrypt(self.encrypted_token).decode() if self.encrypted_token else ""

    @token.setter
    def token(self, value: str) -> None:
        self.encrypted_token = _cipher().encrypt(value.encode()).decode()
