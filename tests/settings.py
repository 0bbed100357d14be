"""The product's settings, in a scratch folder. TEST_DATABASE_URL runs the tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["LEXWRIGHT_HOME"] = tempfile.mkdtemp(prefix="lexwright-test-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["CELERY_BROKER_URL"] = ""
atexit.register(shutil.rmtree, os.environ["LEXWRIGHT_HOME"], ignore_errors=True)

from lexwright.settings import *  # noqa: E402, F403
from lexwright.settings import DATABASES, LEXWRIGHT_HOME  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads and worker processes can share it.
    DATABASES["default"]["TEST"] = {"NAME": LEXWRIGHT_HOME / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
