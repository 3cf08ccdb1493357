// Two projects as a model writes them.

export const FASTAPI_SERVICE = {
  'requirements.txt': 'fastapi\nuvicorn\npython-multipart\nhttpx\npytest\n',
  'README.md': '# Shelf\n\nRun `uvicorn shelf.main:app`.\n',
  'shelf/__init__.py': '',
  'shelf/db.py': `import os
import sqlite3


def connect():
    db = sqlite3.connect(os.environ.get("SHELF_DB", "shelf.db"), check_same_thread=False)
    db.row_factory = sqlite3.Row
    return db


def get_db():
    db = connect()
    try:
        yield db
        db.commit()
    finally:
        db.close()
`,
  'shelf/main.py': `from contextlib import asynccontextmanager, closing

from fastapi import Depends, FastAPI, HTTPException, UploadFile
from pydantic import BaseModel, Field

from .db import connect, get_db


@asynccontextmanager
async def lifespan(_app):
    with closing(connect()) as db:
        db.execute("create table if not exists books(id integer primary key, title text, pages integer, cover blob)")
    yield


app = FastAPI(title="Shelf", lifespan=lifespan)


class Book(BaseModel):
    title: str = Field(min_length=1)
    pages: int = Field(gt=0)


@app.post("/books", status_code=201)
def add_book(book: Book, db=Depends(get_db)):
    return {"id": db.execute("insert into books(title, pages) values(?, ?)", (book.title, book.pages)).lastrowid}


@app.get("/books/{number}")
def read_book(number: int, db=Depends(get_db)):
    row = db.execute("select title, pages, length(cover) as cover from books where id = ?", (number,)).fetchone()
    if row is None:
        raise HTTPException(404, "No such book")
    return dict(row)


@app.put("/books/{number}/cover", status_code=204)
async def set_cover(number: int, image: UploadFile, db=Depends(get_db)):
    db.execute("update books set cover = ? where id = ?", (await image.read(), number))
`,
  'tests/test_books.py': `import pytest
from fastapi.testclient import TestClient

from shelf.main import app


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("SHELF_DB", str(tmp_path / "test.db"))
    with TestClient(app) as started:
        yield started


def test_a_book_is_kept(client):
    number = client.post("/books", json={"title": "Emma", "pages": 474}).json()["id"]
    client.put(f"/books/{number}/cover", files={"image": b"abc"})
    assert client.get(f"/books/{number}").json() == {"title": "Emma", "pages": 474, "cover": 3}


def test_a_book_needs_pages(client):
    assert client.post("/books", json={"title": "Emma", "pages": 0}).status_code == 422
`,
};

export const DJANGO_PINS = ['django==5.2.20', 'asgiref==3.14.0', 'sqlparse==0.6.1', 'pytest-django==4.14.0'];

/** It has only what `manage.py test` needs, and no migration. */
export const DJANGO_DRAFT = {
  'requirements.txt': 'Django\n',
  'README.md': '# Board\n\nRun `python manage.py migrate`, then `python manage.py runserver`.\n',
  'manage.py': `import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line(sys.argv)
`,
  'config/__init__.py': '',
  'config/settings.py': `from pathlib import Path

SECRET_KEY = "for development"
DEBUG = True
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "config.urls"
STATIC_URL = "static/"
TIME_ZONE = "Europe/Oslo"
LOGIN_URL = "admin:login"
CONTRIB = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
INSTALLED_APPS = [*(f"django.contrib.{name}" for name in CONTRIB), "notes"]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(__file__).parent.parent / "db.sqlite3"}}
`,
  'config/urls.py': `from django.contrib import admin
from django.urls import path

from notes import views

urlpatterns = [path("", views.board), path("count/", views.count), path("admin/", admin.site.urls)]
`,
  'notes/__init__.py': '',
  'notes/models.py': `from django.db import models


class Note(models.Model):
    text = models.CharField(max_length=80)
    written = models.DateTimeField(auto_now_add=True)

    def __str__(self):
        return str(self.text)
`,
  'notes/admin.py': 'from django.contrib import admin\n\nfrom .models import Note\n\nadmin.site.register(Note)\n',
  'notes/views.py': `from django.forms import modelform_factory
from django.http import JsonResponse
from django.shortcuts import redirect, render

from .models import Note

NoteForm = modelform_factory(Note, fields=["text"])


def board(request):
    form = NoteForm(request.POST or None)
    if form.is_valid():
        form.save()
        request.session["mine"] = request.session.get("mine", 0) + 1
        return redirect("/")
    return render(request, "notes/board.html", {"form": form, "notes": Note.objects.all()})


async def count(request):
    return JsonResponse({"notes": await Note.objects.acount()})
`,
  'notes/static/notes/board.css': 'body { font-family: system-ui; } h1 { color: rgb(1, 102, 3); }\n',
  'notes/templates/notes/board.html': `{% load static %}<!doctype html>
<link rel="stylesheet" href="{% static 'notes/board.css' %}">
<h1>Board</h1>
<p>You wrote {{ request.session.mine|default:0 }}. <a href="{% url 'admin:index' %}">Admin</a></p>
<ul>{% for note in notes %}<li>{{ note.text }}, {{ note.written|time }}</li>{% endfor %}</ul>
<form method="post">{% csrf_token %}{{ form }}<button>Pin</button></form>
`,
  'notes/tests.py': `from django.contrib.auth.models import User
from django.test import TestCase

from .models import Note


class BoardTests(TestCase):
    def test_a_note_is_pinned(self):
        self.assertContains(self.client.post("/", {"text": "Milk"}, follow=True), "Milk")
        self.assertEqual(self.client.get("/count/").json(), {"notes": 1})

    def test_staff_see_the_notes(self):
        Note.objects.create(text="Eggs")
        User.objects.create_superuser("ann", password="open sesame")
        self.client.login(username="ann", password="open sesame")
        self.assertContains(self.client.get("/admin/notes/note/"), "Eggs")
`,
};

/** What the gates ask for. */
export const DJANGO_REST = {
  'pytest.ini': '[pytest]\nDJANGO_SETTINGS_MODULE = config.settings\npython_files = tests.py test_*.py\n',
  'requirements.txt': 'Django\npytest\npytest-django\n',
  'notes/migrations/__init__.py': '',
  'notes/migrations/0001_initial.py': `from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True
    operations = [
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=80)),
                ("written", models.DateTimeField(auto_now_add=True)),
            ],
        )
    ]
`,
};
