from django.contrib.auth.hashers import PBKDF2PasswordHasher


class CheapHasher(PBKDF2PasswordHasher):
    """The real algorithm with one round, so that the stack's processes can check what it makes."""

    iterations = 1

    def must_update(self, encoded):
        return False  # A new hash would end the person's sessions.
