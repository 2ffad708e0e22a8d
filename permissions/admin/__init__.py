from permissions.admin import people, roles, sign_in  # noqa: F401
