import pytest

from tests.support.person import Person, words
from tests.support.sheets import sheet_of


def titles(person):
    return sorted(words(entry) for entry in person.get("/worksheets").soup.select(".entry"))


def device_link(person):
    return person.get("/devices").press("Make a device link").soup.find(id="device-link")["value"]


@pytest.fixture
def laptop(me):
    me.create(sheet_of(["1", "1"], question="Laptop"))
    return me


@pytest.fixture
def phone(friend):
    friend.create(sheet_of(["1", "1"], question="Phone"))
    return friend


def test_a_device_link_joins_two_browsers_and_keeps_what_each_had(laptop, phone):
    link = device_link(laptop)
    assert titles(phone.get(link)) == ["Phone"]
    phone.get(link).press("Use this device")
    assert titles(phone) == titles(laptop) == ["Laptop", "Phone"]


def test_joining_a_third_owner_brings_every_linked_device_along(app, laptop, phone):
    phone.post(device_link(laptop))
    tablet = Person(app)
    tablet.create(sheet_of(["1", "1"], question="Tablet"))
    phone.post(device_link(tablet))
    assert titles(laptop) == titles(phone) == titles(tablet) == ["Laptop", "Phone", "Tablet"]


@pytest.mark.parametrize("first_revokes", [True, False])
def test_revoking_shuts_out_the_other_device_but_for_what_it_brought(laptop, phone, first_revokes):
    phone.post(link := device_link(laptop))
    staying, other = (laptop, phone) if first_revokes else (phone, laptop)
    staying.get("/devices").press("Revoke the device link")
    assert titles(staying) == ["Laptop", "Phone"]
    assert titles(other) == (["Phone"] if first_revokes else [])
    other.get(link, status=404)


def test_a_forgotten_device_opens_nothing_even_with_its_old_cookie(laptop, phone):
    link, cookie = device_link(laptop), laptop.client.get_cookie("oddsheet").value
    assert titles(laptop.press("Yes, forget this device")) == []
    laptop.client.set_cookie("oddsheet", cookie)
    assert titles(laptop) == []
    assert titles(phone.post(link)) == ["Laptop", "Phone"]
