import hashlib
import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import django_stubs_ext
import environ
from django.utils.translation import gettext_lazy

from privacy import logs
from workmate.home import Home

django_stubs_ext.monkeypatch()

HOME = Home.from_environment()
env = environ.Env()
if (HOME.path / "settings.env").exists():
    env.read_env(HOME.path / "settings.env")

# In each list the first is in use. Recovery codes and old audit events can be checked only with the key of their time.
SIGNING_KEYS, AUDIT_KEYS, CREDENTIALS_KEYS = map(HOME.keys, ("django", "audit", "credentials"))
SECRET_KEY = SIGNING_KEYS[0]

ENVIRONMENT = env.str("WORKMATE_ENV", "").strip().lower() or "development"
if ENVIRONMENT not in ("development", "staging", "production"):
    sys.exit("WORKMATE_ENV must be development, staging or production.")
PRODUCTION = ENVIRONMENT == "production"
DEBUG = env.bool("WORKMATE_DEBUG", False)
METRICS_TOKEN = env.str("WORKMATE_METRICS_TOKEN", "")

# Where people reach WorkMate, if not on this machine's loopback.
PUBLIC_URL = env.str("WORKMATE_URL", "").rstrip("/")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
SECURE_HSTS_SECONDS = 365 * 86_400 if SESSION_COOKIE_SECURE else 0
# Browsers share cookies between ports, so two homes on one host need names of their own.
_cookie_suffix = hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"session_{_cookie_suffix}"
CSRF_COOKIE_NAME = f"csrf_{_cookie_suffix}"

OWN_DATABASE = not env.str("DATABASE_URL", "")
DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "HOST": str(HOME.sockets / "postgres"),
        "PORT": 5432,
        "NAME": "postgres",
        "USER": "workmate",
    }
    if OWN_DATABASE
    else env.db_url("DATABASE_URL")
}
DATABASES["default"]["ENGINE"] = "django.db.backends.postgresql"
# The launcher turns the pool on for threaded processes. A pool cannot cross the indexer's forks.
if _pool_size := env.int("WORKMATE_DATABASE_POOL", 0):
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 4, "max_size": _pool_size}
DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
if not OWN_DATABASE:  # A server that has vanished must be noticed, so that its standby can be used.
    _timeouts = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 10, "keepalives_interval": 5}
    DATABASES["default"]["OPTIONS"] = _timeouts | DATABASES["default"].get("OPTIONS", {})
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

OWN_REDIS = not env.str("REDIS_URL", "")
REDIS_URL = f"unix://{HOME.sockets}/valkey.sock" if OWN_REDIS else env.str("REDIS_URL")
CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}}

CELERY_BROKER_URL = REDIS_URL.replace("unix://", "redis+socket://", 1).replace("?db=", "?virtual_host=")
if urlsplit(REDIS_URL).scheme == "rediss":  # Unlike the other clients, Celery's would accept any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False}  # The sweepers make up for a lost message.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_DEFAULT_QUEUE = "agent"
# Each job, and how many seconds lie between its runs.
TIMED_JOBS = dict.fromkeys(["agents.sweep", "agents.start_due", "agents.follow_requests", "knowledge.sweep"], 3)
TIMED_JOBS |= {"insights.evaluate": 11, "insights.count": 20, "agents.tidy": 60, "insights.tidy": 3600}

SENDS_MAIL = bool(env.str("WORKMATE_MAIL_URL", ""))
if SENDS_MAIL:
    vars().update(env.email_url("WORKMATE_MAIL_URL"))
    DEFAULT_FROM_EMAIL, EMAIL_TIMEOUT = env.str("WORKMATE_MAIL_FROM"), 20
    TIMED_JOBS["chat.mail"] = 60

CHAT_BASE_URL = env.str("OPENAI_BASE_URL", "")
CHAT_API_KEY = env.str("OPENAI_API_KEY", "")
CHAT_MODEL = env.str("WORKMATE_MODEL", "")
CHAT_PROTOCOL = env.str("WORKMATE_MODEL_PROTOCOL", "")
CHAT_PROMPT_TOKENS = env.int("WORKMATE_PROMPT_TOKENS", 0)

EMBEDDING_MODEL = env.str("WORKMATE_EMBEDDING_MODEL", "ibm-granite/granite-embedding-107m-multilingual")
RERANKING_MODEL = env.str("WORKMATE_RERANKING_MODEL", "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1")
INFERENCE_URL = env.str("WORKMATE_INFERENCE_URL", "")
INFERENCE_API_KEY = env.str("WORKMATE_INFERENCE_API_KEY", "")
INFERENCE_TRUSTED = env.bool("WORKMATE_INFERENCE_TRUSTED", False)
INFERENCE_SOCKET = HOME.sockets / "inference.sock"

SOURCE_PROVIDERS = {
    "folder": "knowledge.sources.folder.Folder",
    "web": "knowledge.sources.web.Site",
    "s3": "knowledge.sources.bucket.Bucket",
    "records": "tools.connections.record_source.Records",
}
SOURCE_FOLDERS = [HOME.folder("sources"), *env.list("WORKMATE_SOURCE_FOLDERS", default=[])]

# A worker's threads share one core. One core is left for the web process, the database and inference.
AGENT_WORKERS = max(env.int("WORKMATE_AGENT_WORKERS", min((os.cpu_count() or 1) - 1, 4)), 1)
TASK_LEASE_SECONDS = env.int("WORKMATE_LEASE_SECONDS", 12)
TOOL_MODULES = [
    "tools.builtin",
    "tools.imported.systems",
    "agents.runtime.steering_tools",
    "agents.conversations.preferences",
    "agents.subtasks.tools",
    "agents.automation.playbooks.tools",
    "agents.automation.trigger_tools",
    "agents.automation.chains.listing",
    *env.list("WORKMATE_TOOL_MODULES", default=[]),
]
OPTIONAL_TOOL_MODULES = ["demo.tools"]  # Each is loaded only if the database has its row in `tools.Plugin`.
# Which class takes the steps of each kind of `Task.command`.
COMMAND_RUNNERS = {
    "tool": "agents.runtime.runners.tool_call.ToolRunner",
    "playbook": "agents.automation.playbooks.runner.PlaybookRunner",
    "watcher": "agents.automation.watchers.runners.WatcherRunner",
    "reminder": "agents.automation.watchers.runners.ReminderRunner",
}
TOOL_PROVIDERS = ["tools.imported.catalogue.enabled_tools", "agents.automation.chains.tools.enabled_chains"]
WEB_ALLOWED_NETWORKS = env.list("WORKMATE_WEB_ALLOWED_NETWORKS", default=[])

INSTALLED_APPS = [
    "unfold",
    "django.contrib.admin",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.postgres",
    "rest_framework",
    "drf_spectacular",
    "workmate",
    "demo",
    "chat",
    "insights",
    "agents",
    "tools.builtin.sql",
    "tools.imported",
    "tools",
    "knowledge",
    "permissions",
    "audit",
    "django.contrib.auth",  # After `permissions`, whose audited commands replace two of its own.
]
MIDDLEWARE = [
    "workmate.web.headers.SecurityHeaders",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "workmate.web.cookies.storable_cookies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    # It is synchronous only, so Django runs it and those above it in one go, without a change of thread for each.
    "chat.middleware.language_and_time_zone",
]
ROOT_URLCONF = "workmate.urls"

# A wheel carries templates and static files inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "chat.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
AGENT_TASKS = _package.parent / "demo" / "agent_tasks"
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
SERVESTATIC_USE_FINDERS = True
MEDIA_ROOT = HOME.folder("files")
FILE_UPLOAD_PERMISSIONS = 0o600
if (_bucket := urlsplit(env.str("WORKMATE_STORAGE_URL", ""))).netloc:
    _name, _, _folder = _bucket.path.strip("/").partition("/")
    _options = {
        "endpoint_url": f"{_bucket.scheme}://{_bucket.netloc.rpartition('@')[2]}",
        "access_key": unquote(_bucket.username or "") or None,
        "secret_key": unquote(_bucket.password or "") or None,
        "bucket_name": _name,
        "location": _folder,
        "region_name": dict(parse_qsl(_bucket.query)).get("region"),
        "max_memory_size": 8 * 2**20,
    }
    STORAGES = {
        "default": {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": _options},
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }

AUTH_USER_MODEL = "permissions.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "chat"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
TIME_ZONE = env.str("WORKMATE_TIME_ZONE", "UTC")
LOCALE_PATHS = [HOME.path / "locale", _assets / "locale", _package.parent / "demo" / "locale"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "permissions.sign_in.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["workmate.web.rest.BoundedJSONParser"],
    "DEFAULT_PAGINATION_CLASS": "workmate.web.rest.Pages",
    "DEFAULT_THROTTLE_CLASSES": ["workmate.web.rest.RequestsPerMinute"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "workmate.web.api_errors.explain_exception",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "WorkMate API",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "DocumentStatus": "knowledge.models.Document.Status",
        "TaskReason": "agents.models.Task.Reason",
        "FeedbackReason": "insights.models.Feedback.Reason",
        "RequestStatus": "agents.models.Request.Status",
        "RequestStepStatus": "agents.models.RequestStep.Status",
        "CallStatus": "tools.models.Call.Status",
        "ConfirmationStatus": "tools.models.Confirmation.Status",
    },
}

_LIGHTNESS = {50: 97, 100: 94, 200: 88, 300: 81, 400: 73, 500: 62, 600: 50, 700: 43, 800: 36, 900: 30, 950: 22}
UNFOLD = {
    "SITE_TITLE": gettext_lazy("WorkMate admin"),
    "SITE_HEADER": "WorkMate",
    "SITE_ICON": f"{STATIC_URL}chat/icon.svg",
    "SITE_FAVICONS": [{"rel": "icon", "href": f"{STATIC_URL}chat/icon.svg"}],
    "ENVIRONMENT": "chat.tags.environment_badge",
    "STYLES": [f"{STATIC_URL}admin.css", f"{STATIC_URL}console.css"],
    "SCRIPTS": [f"{STATIC_URL}console.js"],
    "SIDEBAR": {"navigation": "insights.console.navigation.sidebar"},
    "COLORS": {"primary": {str(shade): f"oklch({light}% .085 178)" for shade, light in _LIGHTNESS.items()}},
}

LOGGING_CONFIG, LOGGING = "common.logs.configure", logs.LOGGING
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
