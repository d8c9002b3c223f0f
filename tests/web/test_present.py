import pytest

from app.bayes.solve import solve
from app.pictures.slides import answer_after, slides
from tests.support.hard_cases import sized
from tests.support.person import words
from tests.support.sheets import example, sheet_of


def shown(person, key, count):
    return [str(person.get(f"/w/{key}/present/{n + 1}").soup.select_one("#slide")) for n in range(count)]


def test_plain_links_step_through_question_prior_rows_and_answer(me):
    me.create(example("dead-phone"))
    me.follow("Present")
    titles, pictures = [words(me.soup.h1)], []
    for _ in range(4):
        titles.append(words(me.follow("Next").soup.h1))
        pictures.append(str(me.soup.svg))
    assert titles[1:] == ["Prior odds", "No answer", "Told it is charged", "Posterior"]
    assert titles[0] == example("dead-phone").question
    assert len(set(pictures) - {"None"}) == 4
    assert "19% likely" in me.text


def test_no_slide_depends_on_what_comes_after_it(me):
    sheet = sized(12, 2)
    first, last = sheet.evidence
    surprising = last.but(name="Surprise", values=dict.fromkeys(last.values, "1%") | {"h4": "10% to 90%"})
    ours, theirs = (
        shown(me, me.create(each), 4) for each in (sheet, sheet.but(evidence=(first, surprising)))
    )
    assert ours[:3] == theirs[:3]
    assert ours[3] != theirs[3]


def test_the_question_keeps_back_the_prior_and_a_row_keeps_back_its_result(me):
    question, prior, row, answer = shown(me, me.create(sheet_of(["13", "87"], ["61%", "29%"])), 4)
    assert ["13%" in slide for slide in (question, prior)] == [False, True]
    assert ["61%" in slide for slide in (prior, row)] == [False, True]
    assert [("24%" in slide, "793" in slide) for slide in (row, answer)] == [(False, False), (True, True)]


def test_which_hypotheses_a_row_names_does_not_give_away_its_winner():
    sheet = sheet_of(["9", "8", "7", "2", "1"], ["1%", "1%", "1%", "1%", "99%"])
    *_, row, answer = slides(solve(sheet))
    assert [group.letter for group in row.groups] == ["A", "B", "C", "+"]
    assert "E" in [group.letter for group in answer.groups]


def test_rows_that_are_not_counted_have_no_slide():
    assert [slide.kind for slide in slides(solve(example("home-test")))] == [
        "question",
        "prior",
        "row",
        "answer",
    ]


@pytest.mark.parametrize(("rows", "odds"), [(0, "3 : 7"), (1, "15 : 7"), (2, "5 : 21")])
def test_an_answer_can_be_revealed_after_any_row(rows, odds):
    assert answer_after(solve(example("dead-phone")), rows).solution.posterior.text == odds


def test_a_reader_presents_from_an_address_without_the_token_until_it_is_revoked(me, friend):
    key = me.create(example("dead-phone"))
    link = me.share(key)
    token = link.rpartition("/")[2]
    friend.get(f"/w/{key}/present", 404)
    assert "Start presenting" in friend.get(f"/w/{token}/present/3").text
    friend.get(f"/w/{key}/present", 404)
    friend.get(link).press("Present").follow("Next")
    assert "Prior odds" in friend.text
    assert token not in friend.url + friend.response.text
    me.post(f"/w/{key}/share/view/revoke")
    friend.get(f"/w/{key}/present", 404)


def test_a_slide_past_the_end_is_the_answer_and_an_unfinished_worksheet_has_none(me):
    assert words(me.get(f"/w/{me.create(example('dead-phone'))}/present/99").soup.h1) == "Posterior"
    assert "No final answer yet" in me.get(f"/w/{me.create(sheet_of(['1', '?']))}/present").text
