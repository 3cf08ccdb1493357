"""Lets `manage.py runserver` go as far as its socket, after doing what a developer does before it."""

import sys
from pathlib import Path
from typing import NoReturn

import django
from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core import management, signals
from django.core.management.commands import runserver
from django.db import connections
from django.db.migrations.autodetector import MigrationAutodetector
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.http.request import validate_host
from django.urls import Resolver404, resolve

from _tabwright.serving.exchange import log_error
from _tabwright.serving.handover import App, Serving

SQLITE = "django.db.backends.sqlite3"
ADMIN = "admin"
# Django's own number takes seconds here, and no real password is kept in a preview.
HASH_ROUNDS = 1000

set_up = django.setup


def adapt_settings() -> None:
    for alias, database in settings.DATABASES.items():
        engine = database.get("ENGINE", "")
        if any(server in engine for server in ("postg", "mysql", "oracle", "mssql")):
            print(f"The preview cannot reach a database server, so SQLite stands in for {engine}.")
            settings.DATABASES[alias] = {"ENGINE": SQLITE, "NAME": f"/tmp/{alias}.sqlite3"}
    if settings.ALLOWED_HOSTS and not validate_host("localhost", settings.ALLOWED_HOSTS):
        print("The preview is at localhost, so it added that to ALLOWED_HOSTS.")
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "localhost"]


def adapt_and_set_up(*args: object, **options: object) -> None:
    django.setup = set_up
    adapt_settings()
    set_up(*args, **options)


def warn_of_missing_migrations() -> None:
    """No table is made for these, as none would be elsewhere. Django's tests do make them, and so cannot tell."""
    loader = MigrationLoader(None, ignore_no_migrations=True)
    changed = MigrationAutodetector(loader.project_state(), ProjectState.from_apps(apps)).changes(loader.graph)
    tabled = {model._meta.app_label for model in apps.get_models() if model._meta.managed and not model._meta.proxy}
    if labels := " ".join(sorted({*changed, *(tabled & loader.unmigrated_apps)})):
        print(f"Some models are not as their migrations say. They need `python manage.py makemigrations {labels}`.")


def migrate(_command: object) -> None:
    for connection in connections.all():
        if connection.vendor != "sqlite":
            continue
        file = Path(connection.settings_dict["NAME"])
        target = f"a copy of {file.name}" if file.is_file() else "a fresh SQLite database"
        management.call_command("migrate", database=connection.alias, interactive=False, verbosity=0)
        print(f"Applied the migrations to {target}, which lasts until the preview restarts.")
    warn_of_missing_migrations()


def add_superuser(environ: dict[str, object], **_signal: object) -> None:
    """Waits for a visit to the admin, since an app may list its users or treat the first one specially."""
    try:
        if ADMIN not in resolve(environ["PATH_INFO"]).app_names:
            return
    except Resolver404:
        return
    signals.request_started.disconnect(add_superuser)
    model = get_user_model()
    name = f"{ADMIN}@example.com" if model.USERNAME_FIELD == model.get_email_field_name() else ADMIN
    others = {field: f"{ADMIN}@example.com" if "email" in field else ADMIN for field in model.REQUIRED_FIELDS}
    try:
        if not model._default_manager.filter(is_superuser=True).exists():
            model._default_manager.create_superuser(**{model.USERNAME_FIELD: name}, **others, password=ADMIN)
            print(f"The preview made a superuser for the admin. Log in as {name}, with the password {ADMIN}.")
    except Exception as error:
        print(f"The preview could not make a superuser for the admin: {error!r}")


def hand_over(_address: str, _port: int, handler: App, **_options: object) -> NoReturn:
    if apps.is_installed("django.contrib.admin"):
        signals.request_started.connect(add_superuser)
    if not settings.DEBUG:
        # Django would only mail the traceback to the site's admins.
        signals.got_request_exception.connect(lambda **_signal: log_error(sys.exception()), weak=False)
    raise Serving(handler)


def catch_runserver() -> None:
    PBKDF2PasswordHasher.iterations = HASH_ROUNDS
    django.setup = adapt_and_set_up
    runserver.Command.check_migrations = migrate
    runserver.run = hand_over
