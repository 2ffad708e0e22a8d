from tools.imported.admin import tools  # noqa: F401
