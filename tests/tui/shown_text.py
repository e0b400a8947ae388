"""Finding text on a screen that is still in English, or that has been cut off."""

import re

from textual.widget import Widget

from tests.tui.pseudo_language import CLOSE

#: These may end in an ellipsis. test_translation.py shows the way to read each of them whole.
READABLE_ELSEWHERE = "#heading, MessageLine, SavedGames, GameTable, RestoreScreen ChoiceList"


def english_words(screen, untranslated):
    """Return the screen's words in ASCII letters, but for those that the pattern matches."""
    texts = [str(widget.border_title or "") for widget in screen.walk_children(Widget)]
    texts += map(text_of, shown_widgets(screen))
    return re.findall(r"[a-zA-Z]{2,}", untranslated.sub(" ", "\n".join(texts)))


def cut_texts(screen, has_lost_its_end, may_be_shortened=READABLE_ELSEWHERE):
    """Return what each widget shows that has lost text, and cannot be scrolled to it."""
    cut, exempt = [], screen.query(may_be_shortened) if may_be_shortened else ()
    for widget in shown_widgets(screen):
        text, visible = text_of(widget), screen.find_widget(widget).visible_region
        scrolls = any(map(can_scroll, widget.ancestors[:-1]))
        has_lost_rows = visible.height < widget.region.height and not scrolls
        has_lost_columns = visible and visible.width < widget.region.width
        has_lost_end = has_lost_its_end(widget) and not can_scroll(widget)
        is_shortened = has_lost_end or re.search(f"…(?!{CLOSE})", text)
        if has_lost_rows or has_lost_columns or (is_shortened and widget not in exempt):
            cut.append(text)
    return cut


def shown_widgets(screen):
    return [each for each in screen.walk_children(Widget) if each.region and not each.children]


def text_of(widget):
    return "\n".join(strip.text for strip in widget.render_lines(widget.outer_size.region))


def can_scroll(widget):
    return widget.allow_vertical_scroll and widget.max_scroll_y > 0


def unspaced(text):
    return re.sub(r"[\s│]", "", text)
