"""The options that vary a game's rules: their names, their values, and a line on each value."""

from core.rules.position import OpeningName
from core.rules.rules import Option, Rules
from tui.i18n import _, pgettext
from tui.wording.text import join_list


def word_option(option: Option) -> str:
    """Return an option's name, as a label."""
    names = {
        "size": pgettext("option", "Size"),
        "win": pgettext("option", "Win"),
        "rule": pgettext("option", "Rule"),
        "fouls": pgettext("option", "Fouls"),
        "opening": pgettext("option", "Opening"),
    }
    return names.get(option.name, option.name.capitalize())


def word_option_value(option: Option, value: str) -> str:
    """Return a value as a list of choices shows it: `15x15`, `Freestyle` or `Kagetsu`."""
    if value in option.named_openings:
        return _(option.named_openings[value].name)
    if option.name == "size" and value.isdecimal():
        return f"{value}x{value}"
    names = {
        ("rule", "freestyle"): pgettext("rule", "Freestyle"),
        ("rule", "standard"): pgettext("rule", "Standard"),
        ("fouls", "block"): pgettext("fouls", "Block"),
        ("fouls", "lose"): pgettext("fouls", "Lose"),
        ("fouls", "claim"): pgettext("fouls", "Claim"),
        ("opening", "free"): pgettext("opening", "Free"),
        ("opening", "centre"): pgettext("opening", "Centre"),
        ("opening", "swap"): pgettext("opening", "Swap"),
        ("opening", "swap2"): pgettext("opening", "Swap2"),
        ("opening", "rif"): pgettext("opening", "RIF"),
        ("opening", "yamaguchi"): pgettext("opening", "Yamaguchi"),
        ("opening", "soosorv-8"): pgettext("opening", "Soosorv-8"),
        ("opening", "taraguchi-10"): pgettext("opening", "Taraguchi-10"),
    }
    return names.get((option.name, value), value)


def describe_option_value(option: Option, value: str) -> str:
    """Return one short line on a value. It is empty where the value says it all, as a size does."""
    if value in option.named_openings:
        opening = option.named_openings[value]
        text = _("{code}: {moves}, and White moves")
        return text.format(code=opening.code, moves=" ".join(opening.moves))
    descriptions = {
        ("rule", "freestyle"): _("Five or more in a row win"),
        ("rule", "standard"): _("Only exactly five in a row win"),
        ("fouls", "block"): _("A foul cannot be played"),
        ("fouls", "lose"): _("A foul loses at once"),
        ("fouls", "claim"): _("A foul loses if White claims it"),
        ("opening", "free"): _("Play anywhere from the start"),
        ("opening", "centre"): _("The first stone goes in the centre"),
        ("opening", "swap"): _("After three stones, White may swap"),
        ("opening", "swap2"): _("One lays three stones, the other picks"),
        ("opening", "rif"): _("A swap, then two fifth moves on offer"),
        ("opening", "yamaguchi"): _("A number of fifth moves, then a swap"),
        ("opening", "soosorv-8"): _("Two swaps, and 1 to 8 fifth moves"),
        ("opening", "taraguchi-10"): _("A swap after each of the first moves"),
    }
    return descriptions.get((option.name, value), "")


def word_opening(opening: OpeningName | None) -> str:
    """Return an opening's name, such as `Tiger` or `Kagetsu (D4)`. It is empty for None."""
    if opening is None:
        return ""
    if opening.code:
        return _("{name} ({code})").format(name=_(opening.name), code=opening.code)
    return _(opening.name)


def word_variant(rules: Rules, opening: OpeningName | None = None) -> str:
    """Return the options that are not at their defaults, and the opening: `swap2, Kagetsu (D4)`."""
    parts = []
    for option in rules.options:
        value = rules.chosen[option.name]
        is_that_opening = opening is not None and option.named_openings.get(value) == opening
        if value != option.default and not is_that_opening:
            parts.append(_word_unusual_value(option, value))
    return join_list([*parts, word_opening(opening)])


def _word_unusual_value(option: Option, value: str) -> str:
    """Return a value as it stands in a list without its option's name."""
    if option.name == "win":
        return _("win {length}").format(length=value)
    if option.name == "fouls":
        return _("fouls lose") if value == "lose" else _("fouls claim")
    text = word_option_value(option, value)
    return text if text.isupper() else text.lower()


def word_balanced_start() -> str:
    """Return the mark of a game with a balanced start, to stand in a list with its options."""
    return _("balanced start")
