"""Teachers and students without JavaScript."""

import csv
import io

from bs4 import BeautifulSoup

from app.storage import classes
from tests.support.person import Person
from tests.support.sheets import sheet_of

# The posterior is 25:297, or 7.8%.
SCREENING = sheet_of(["1%", "rest"], ["80%", "9.6%"], question="Is it there?")
BUTTONS = {"demonstration": "Start the demonstration", "assignment": "Set the assignment"}
PRIORS = {"hypotheses.h0.prior": "2", "hypotheses.h1.prior": "198"}
LIKELIHOODS = {"evidence.r0.values.h0": "4 in 5", "evidence.r0.values.h1": "9.6%"}


class Room:
    """A class just started from a worksheet, with its teacher on the projected page."""

    def __init__(self, teacher, mode="demonstration", sheet=SCREENING, **settings):
        self.teacher, self.key = teacher, teacher.create(sheet)
        teacher.follow("Run a class").press(BUTTONS[mode], settings)
        self.id = teacher.key
        self.url = f"/classes/{self.id}"

    @property
    def stored(self):
        return classes.load(self.teacher.db, self.id)

    @property
    def door(self):
        return f"/join/{self.stored.shown_code}"

    def student(self, name=None):
        return Person(self.teacher.app).get(self.door).press("Join the class", name and {"name": name})

    def lead(self, *buttons):
        self.teacher.get(self.url)
        for button in buttons:
            self.teacher.press(button)
        return self.teacher

    def desk(self):
        return self.teacher.get(f"{self.url}/desk")

    def marks(self):
        data = self.desk().follow("(CSV)").response.data
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def poll(person, **options):
    """Asks what the page's poller would ask. Returns the fragments, or None if nothing has changed."""
    url, seen = person.soup.find(id="poller")["hx-get"], person.soup.find(id="seen")["value"]
    response = person.client.get(f"{url}{'&' if '?' in url else '?'}seen={seen}", **options)
    assert response.status_code in (200, 204)
    return BeautifulSoup(response.text, "html.parser") if response.status_code == 200 else None


def answer(student, text):
    return student.get(student.url).press("Send", {"answer": text})


def work_through(student, priors=PRIORS, likelihoods=LIKELIHOODS):
    """From an exercise's first step to its last."""
    return student.press("Continue").press("Continue", priors).press("Continue", likelihoods)
