"""Settings, from the environment. docs/deploying.md lists the variables."""

from datetime import timedelta
from pathlib import Path

import django_stubs_ext
import environ

from lexwright.secret import private_database, stored_secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()

LEXWRIGHT_HOME = Path(env.str("LEXWRIGHT_HOME", "") or "~/.lexwright").expanduser().resolve()
LEXWRIGHT_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
# A running job that has given no sign of life for this long has lost its worker.
LEXWRIGHT_JOB_TIMEOUT = env.float("LEXWRIGHT_JOB_TIMEOUT", 60)

DEBUG = env.bool("LEXWRIGHT_DEBUG", False)
SECRET_KEY = env.str("LEXWRIGHT_SECRET_KEY", "") or stored_secret_key(LEXWRIGHT_HOME)
ALLOWED_HOSTS = env.list("LEXWRIGHT_HOSTS", default=["127.0.0.1", "localhost", "[::1]"])

LEXWRIGHT_BEHIND_TLS = env.bool("LEXWRIGHT_BEHIND_TLS", False)
if LEXWRIGHT_BEHIND_TLS:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Subdomains and the browsers' preload list are for the domain's owner to promise, at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "lexwright",
    "training",
    "paradigms",
    "typology",
    "lexicon",
    "lexwright.admin_config.WorkbenchConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_celery_beat",
    "django_htmx",
    # For their template and files. REST framework and django-filter need no entry, and would slow start-up.
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "lexwright.patience.Patience",
    "lexwright.health.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]
# A form may tick every cell of a part of speech.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 21_000
ROOT_URLCONF = "lexwright.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A checkout keeps its templates at the root; a wheel carries them inside this package.
        "DIRS": [Path(__file__).resolve().parent.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "lexicon.admin.navigation.frame",
            ]
        },
    }
]
STATIC_URL = "static/"
WHITENOISE_USE_FINDERS = True

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": private_database(LEXWRIGHT_HOME)}
    }
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # A transaction takes the write lock at its start, where it can wait for it.
        "transaction_mode": "IMMEDIATE",
        "timeout": 120,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-65536",
    }
    _JOB_CACHE = ("filebased.FileBasedCache", str(LEXWRIGHT_HOME / "pulses"))
else:
    _JOB_CACHE = ("db.DatabaseCache", "training_pulse")
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "jobs": {
        "BACKEND": f"django.core.cache.backends.{_JOB_CACHE[0]}",
        "LOCATION": _JOB_CACHE[1],
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
}

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "") or "filesystem://localhost"
if CELERY_BROKER_URL.startswith("filesystem:"):
    (LEXWRIGHT_HOME / "queue").mkdir(mode=0o700, exist_ok=True)
    CELERY_BROKER_TRANSPORT = "lexwright.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(LEXWRIGHT_HOME / "queue"), "polling_interval": 0.2}
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "max_retries": 0}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "quick"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "training.scheduler:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "Recover lost jobs": {
        "task": "training.tasks.recover_jobs",
        "schedule": LEXWRIGHT_JOB_TIMEOUT / 2,
        "options": {"expire_seconds": int(LEXWRIGHT_JOB_TIMEOUT)},
    }
}

TIME_ZONE = CELERY_TIMEZONE = env.str("LEXWRIGHT_TIME_ZONE", "UTC")
USE_I18N = False

LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# The pair, so that a stranger cannot lock a colleague out, nor one colleague a whole office.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "site/locked_out.html"
CSRF_FAILURE_VIEW = "lexicon.admin.unsaved.form_expired"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "lexicon.api.authentication.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["lexicon.api.inputs.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["lexicon.api.listing.StrictFilters"],
    "DEFAULT_PAGINATION_CLASS": "lexicon.api.listing.Keyset",
    "DEFAULT_SCHEMA_CLASS": "lexicon.api.schema.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "lexicon.api.errors.answer_failure",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Lexwright API",
    "DESCRIPTION": "Programs send a token from the admin's account menu. This page acts as you.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_PERMISSIONS": REST_FRAMEWORK["DEFAULT_PERMISSION_CLASSES"],
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay where they are used: many fields share the name “kind”.
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None, "defaultModelsExpandDepth": -1},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "stdout": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "plain"}
    },
    "loggers": {"waitress.queue": {"level": "ERROR"}},
    "root": {"handlers": ["stdout"], "level": env.str("LEXWRIGHT_LOG_LEVEL", "WARNING").upper()},
}
