"""A visitor without JavaScript, who follows links and submits forms as a browser would."""

import json
from collections import Counter
from urllib.parse import urldefrag, urljoin

import html5lib
from bs4 import BeautifulSoup

from app.bayes.worksheet import new_id
from app.storage import worksheets


def words(tag):
    return " ".join(tag.get_text().split())


def check_html(text, soup):
    html5lib.HTMLParser(strict=True).parse(text)
    assert len(soup.select("h1")) == 1
    assert [
        id_ for id_, count in Counter(tag["id"] for tag in soup.select("[id]")).items() if count > 1
    ] == []
    assert not soup.select("[style], style, script:not([src])"), "the content security policy forbids these"


class Person:
    """Every whole page that it gets is checked for valid HTML, one h1 and unique ids."""

    def __init__(self, app):
        self.app = app
        self.client = app.test_client()
        self.db = app.extensions["database"]
        self.get("/worksheets")
        self.token = self.soup.select_one("[name=csrf_token]")["value"]

    def get(self, url, status=200, **options):
        return self._arrive(self.client.get(url, follow_redirects=True, **options), status)

    def post(self, url, fields=None, status=200, **options):
        data = {"csrf_token": self.token} | (fields or {})
        return self._arrive(self.client.post(url, data=data, follow_redirects=True, **options), status)

    def follow(self, text):
        link = self._named("a[href]", text)
        return self.get(urldefrag(urljoin(self.url, link["href"])).url)

    def press(self, text, typed=None, status=200):
        """Submits the button's form. `typed` is keyed by a field's name, or by a part of its label."""
        button = self._named("button:not([aria-hidden])", text)
        form = button.find_parent("form")
        fields = self._fields(form) | {self.box(label): value for label, value in (typed or {}).items()}
        if button.get("name"):
            fields[button["name"]] = button.get("value", "")
        url = urldefrag(urljoin(self.url, button.get("formaction") or form.get("action", ""))).url
        if form.get("method") != "post":
            return self.get(url.partition("?")[0], status, query_string=fields)
        return self.post(url, fields, status)

    def autosave(self, typed, tab="tab", sequence=1, status=200):
        """Posts as the page's script does, and stays on the page. Returns the fragments."""
        base = self.soup.select_one("[name=base]")["value"]
        fields = {"csrf_token": self.token, "base": base, "tab": tab, "sequence": sequence}
        fields |= {self.box(label): text for label, text in typed.items()}
        response = self.client.post(self.url, data=fields, headers={"HX-Request": "true"})
        assert response.status_code == status
        return BeautifulSoup(response.text, "html.parser")

    def box(self, label):
        if self.soup.find(attrs={"name": label}):
            return label
        return self.soup.find(id=self._named("label[for]", label)["for"])["name"]

    def value(self, label):
        return self._fields(self.soup)[self.box(label)]

    def create(self, sheet):
        """Stores the worksheet as this person's, opens it and returns its key."""
        self.post("/start", {"once": new_id()})
        key = self.key
        worksheets.edit(self.db, worksheets.load(self.db, key), lambda draft: draft.but(sheet=sheet))
        self.get(f"/w/{key}")
        return key

    def share(self, key, role="view"):
        """Makes a link and returns its address."""
        return self.post(f"/w/{key}/share/{role}").soup.find(id=f"{role}-link")["value"]

    def sheet(self, key=None):
        return worksheets.load(self.db, key or self.key).draft.sheet

    @property
    def key(self):
        return self.response.request.path.split("/")[2]

    @property
    def text(self):
        return words(self.soup.body)

    @property
    def base(self):
        return json.loads(self.soup.select_one("[name=base]")["value"])

    def _arrive(self, response, status):
        assert response.status_code == status, response.text[:2000]
        self.response, self.url = response, urldefrag(response.request.url).url
        if response.mimetype == "text/html":
            self.soup = BeautifulSoup(response.text, "html.parser")
            if response.text.lstrip().startswith("<!doctype"):
                check_html(response.text, self.soup)
        return self

    def _named(self, selector, text):
        names = [(tag.get("aria-label") or words(tag), tag) for tag in self.soup.select(selector)]
        found = [tag for name, tag in names if name == text] or [tag for name, tag in names if text in name]
        assert found, f"no {text!r} among {[name for name, _ in names]}"
        return found[0]

    @staticmethod
    def _fields(form):
        fields = {}
        for tag in form.select("input[name], textarea[name], select[name]"):
            if tag.name == "textarea":
                fields[tag["name"]] = tag.get_text().removeprefix("\r\n").removeprefix("\n")
            elif tag.name == "select":
                fields[tag["name"]] = (tag.select_one("[selected]") or tag.option)["value"]
            elif tag.get("type") not in ("radio", "checkbox", "file") or tag.has_attr("checked"):
                fields[tag["name"]] = tag.get("value", "")
        return fields
