"""Opening practice on the screens."""

from core.records.tree_record import TreeRecord
from core.storage.studies.studies import Studies
from core.study.document import StudyDocument
from tests.practice import stored, transcript, tree_of
from tests.trees import lines_of
from tests.tui.screens.test_study import studying
from tests.tui.user import at_the_app
from tui.screens.learn.screen import LearnScreen
from tui.screens.library.screen import LibraryScreen

QUICK = "display.animation = false\n"
TO_OPENINGS = "h down down down down down enter"


async def test_a_study_is_found_practised_opened_and_dropped_from_learn(folders):
    stored(folders, "f5 d6 c3", title="[b]Mine", comments={"f5 d6": "Now [/b] c3."})
    async with at_the_app(folders, settings=QUICK) as user:
        await user.presses(f"{TO_OPENINGS} ] m i enter enter f 5 enter")
        assert "White answers d6" in user.text
        assert "Now" not in user.text
        await user.presses("c 5 enter")
        assert "The move is c3" in user.text
        await user.presses("c 3 enter")
        assert "d6: Now [/b] c3." in user.text
        await user.presses("f9")
        study = user.app.study
        assert (study.document.record.title, transcript(study.game)) == ("[b]Mine", "f5 d6 c3")
        await user.presses("escape enter")
        assert "Line 2 of 2" in user.text
        await user.presses("f 5 enter c 3 enter enter")
        assert "Lines without a slip: 0 of 1" in user.text
        assert "more tomorrow" in user.text

        await user.presses("down down down down down enter enter down down enter y")
        assert isinstance(user.app.screen, LearnScreen)
        assert "You no longer practise [b]Mine, as Black" in user.text
        assert "more tomorrow" not in user.text


async def test_the_list_is_searched_by_name_or_by_moves_and_enter_needs_a_match(folders):
    async with at_the_app(folders, settings=QUICK) as user:
        await user.presses(f"{TO_OPENINGS} z z enter")
        assert "Nothing matches" in user.text
        await user.presses("backspace backspace f 5 d 6 c 3 down enter down enter")
        assert "Tiger, as White" in user.text
        assert transcript(user.app.screen.attempt.game) == "f5"


async def test_practice_leads_back_to_the_study_board_and_that_to_where_it_came_from(folders):
    async with at_the_app(folders, settings=QUICK) as user:
        document = StudyDocument.of_tree(TreeRecord(tree_of("f5"), "Unsaved"))
        user.app.open_study(document, None, user.app.to_learn)
        await user.sees("Unsaved")
        user.app.practise_study(document)
        await user.presses("down enter")
        assert "There is nothing to practise here" in user.text
        user.app.practise_study(document)
        await user.presses("enter f 5 enter enter")
        assert user.app.study.document.record.title == "Unsaved"
        assert "Lines without a slip: 1 of 1" in user.text
        await user.presses("escape")
        assert isinstance(user.app.screen, LearnScreen)


async def test_a_study_that_is_practised_by_its_id_leads_back_to_the_library(folders):
    study = stored(folders, "f5 d6")
    async with at_the_app(folders, settings=QUICK) as user:
        user.app.practise_study(study.id)
        await user.presses("enter")
        assert "Line 1 of 1" in user.text
        await user.presses("escape")
        assert isinstance(user.app.screen, LibraryScreen)


async def test_undo_outlasts_practising_the_study(folders):
    async with studying(folders, tree_of("f5"), "f5") as user:
        await user.presses("d 6 enter f10 enter")
        await user.sees("Line 1 of 1")
        await user.presses("escape ctrl+z")
        assert lines_of(user.app.study.tree) == ["f5"]
    (summary,) = Studies(folders).listing().studies
    assert lines_of(Studies(folders).read(summary).record.tree) == ["f5"]


async def test_an_edit_made_during_practice_is_on_the_board_afterwards(folders):
    async with studying(folders, tree_of("f5"), "f5") as user:
        await user.presses("f10 enter f 5 enter f9 d 6 enter escape escape")
        assert lines_of(user.app.study.tree) == ["f5 d6"]
