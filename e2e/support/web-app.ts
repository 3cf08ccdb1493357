/** A Flask app with accounts, which uses each thing that the preview has to stand in for. */
export const WEB_APP = {
  'club/__init__.py': `from flask import Flask, flash, redirect, render_template, request, session, url_for
from flask_sqlalchemy import SQLAlchemy
from werkzeug.security import check_password_hash, generate_password_hash

db = SQLAlchemy()


class Member(db.Model):
    name = db.Column(db.String, primary_key=True)
    password = db.Column(db.String)


def create_app():
    app = Flask(__name__)
    app.config.update(SECRET_KEY="secret", SQLALCHEMY_DATABASE_URI="sqlite:///club.db")
    db.init_app(app)

    @app.get("/")
    def home():
        return render_template("page.html", title="Welcome")

    @app.route("/register", methods=["GET", "POST"])
    def register():
        if request.method == "GET":
            return render_template("page.html", title="Register", form=True)
        db.session.add(Member(name=request.form["name"], password=generate_password_hash(request.form["password"])))
        db.session.commit()
        flash(f"Registered with a photo of {len(request.files['photo'].read())} bytes")
        return redirect(url_for("login", _external=True))

    @app.route("/login", methods=["GET", "POST"])
    def login():
        member = db.session.get(Member, request.form.get("name", ""))
        if member and check_password_hash(member.password, request.form["password"]):
            session["name"] = member.name
            return redirect("/members?tab=new")
        return render_template("page.html", title="Log in", form=True)

    @app.get("/members")
    def members():
        return render_template("page.html", title=f"Hello, {session['name']}") if session.get("name") else redirect("/login")

    @app.post("/api/echo")
    def echo():
        return {"said": f"{session.get('name')} says {request.json['word']}"}

    @app.get("/logout")
    def logout():
        session.clear()
        return redirect("/")

    app.add_url_rule("/away", "away", lambda: redirect("https://example.invalid/far"))
    app.add_url_rule("/broken", "broken", lambda: 1 / 0)
    return app
`,
  'run.py': `from club import create_app, db

if __name__ == "__main__":
    app = create_app()
    with app.app_context():
        db.create_all()
    app.run(debug=True)
`,
  'club/templates/page.html': `<!doctype html>
<link rel="stylesheet" href="{{ url_for('static', filename='site.css') }}">
<nav><img src="/static/dot.svg" alt="Logo"> <a href="/register">Register</a> <a href="members">Members</a></nav>
<h1>{{ title }}</h1>
{% for message in get_flashed_messages() %}<p>{{ message }}</p>{% endfor %}
{% if form %}
<form method="post" {% if title == "Register" %}enctype="multipart/form-data"{% endif %}>
  <label>Name <input name="name"></label> <label>Password <input name="password" type="password"></label>
  <label>Photo <input name="photo" type="file"></label> <button>Send</button>
</form>
{% endif %}
<button id="echo">Echo</button> <button onclick="location.href = '/logout'">Log out</button> <output></output>
<script type="module" src="/static/main.js"></script>
`,
  'club/static/site.css': '@import "colours.css";\nbody { font-family: sans-serif; margin: 2em }',
  'club/static/colours.css': 'h1 { color: rgb(1, 102, 3) }',
  'club/static/dot.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" width="12" height="12"><circle cx="6" cy="6" r="6"/></svg>',
  'club/static/api.js': `export const post = (url, body) =>
  fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }).then((answer) => answer.json());`,
  'club/static/main.js': `import { post } from './api.js';
localStorage.setItem('pages', Number(localStorage.getItem('pages')) + 1);
document.querySelector('#echo').onclick = async () => {
  const { said } = await post('/api/echo', { word: 'hi' });
  document.querySelector('output').textContent = said + ' on page ' + { ...localStorage }.pages + ', cookies: [' + document.cookie + ']';
};`,
  'tool.py': 'import sys\nprint(sys.argv[1:], input()[::-1])\nsys.exit(3)\n',
};
