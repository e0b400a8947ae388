"""Names and moves typed in Chinese, or with an input method."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import StonehallError, UnreadableText, play_moves, rules_for
from core.game.clock import read_clock
from core.rules import aliases
from core.rules.k_in_a_row.named import NAMED
from core.rules.names import unalias
from core.rules.notation import read_position
from core.storage.settings.keys import find_key
from tests.games import full_width, rows_game, words

# The third stone of each opening, in the order in which Chinese players recite them.
DIRECT = (
    "寒星h10 溪月i10 疏星j10 花月i9 残月j9 雨月i8 金星j8 松月h7 丘月i7 新月j7 瑞星h6 山月i6 游星j6"
)
INDIRECT = (
    "长星j10 峡月j9 恒星j8 水月j7 流星j6 云月i8 浦月i7 岚月i6 银月h7 明星h6 斜月g7 名月g6 彗星f6"
)
OPENINGS = [
    (word[:2], f"h8 {second} {word[2:]}")
    for second, words in (("h9", DIRECT), ("i9", INDIRECT))
    for word in words.split()
]


@pytest.mark.parametrize(("name", "moves"), OPENINGS)
def test_an_openings_chinese_name_puts_its_stones_on_the_board(name, moves):
    rules = rules_for("连珠", {"opening": name})
    assert rules.start.board == play_moves(rules_for("renju"), moves).board
    assert rules.chosen["opening"] in NAMED


@pytest.mark.parametrize(
    ("game", "option", "typed", "stored"),
    [
        ("renju", "opening", "花月局", "kagetsu"),
        ("renju", "opening", " 花月 开局", "kagetsu"),
        ("renju", "opening", "雲月開局", "ungetsu"),
        ("renju", "opening", "渓月", "keigetsu"),
        ("renju", "opening", "蒲月", "hogetsu"),
        ("renju", "opening", "五手兩打", "rif"),
        ("renju", "opening", "三手交换、五手两打", "rif"),
        ("renju", "opening", "索索夫8", "soosorv-8"),
        ("renju", "fouls", "判负", "lose"),
        ("gomoku", "opening", "三手交换", "swap"),
        ("gomoku", "rule", "标准", "standard"),
        ("tictactoe", "opening", "自由", "free"),
    ],
)
def test_a_value_in_chinese_is_kept_in_english(game, option, typed, stored):
    assert rules_for(game, {option: typed}).chosen[option] == stored


def test_games_have_chinese_names():
    typed = ["黑白棋", "翻转棋", "奧賽羅", "五子棋", "連珠", "井字棋"]
    names = [rules_for(name).name for name in typed]
    assert names == ["reversi", "reversi", "reversi", "gomoku", "renju", "tictactoe"]


TABLES = [
    aliases.GAME_ALIASES,
    *aliases.VALUE_ALIASES.values(),
    aliases.SETTING_ALIASES | aliases.PLAYER_ALIASES,
    aliases.CLOCK_ALIASES,
    # A line of plain mode may be any of these.
    aliases.DECISION_ALIASES
    | aliases.VERB_ALIASES
    | aliases.COMMAND_ALIASES
    | aliases.ANSWER_ALIASES,
    aliases.STUDY_COMMAND_ALIASES,
    aliases.DECISION_ALIASES | aliases.LEARN_COMMAND_ALIASES,
    aliases.LIBRARY_COMMAND_ALIASES,
    aliases.DECISION_ALIASES | aliases.ANSWER_ALIASES | aliases.HALL_COMMAND_ALIASES,
    aliases.GAME_ALIASES | aliases.DECISION_ALIASES | aliases.TERM_ALIASES,
    aliases.LIBRARY_LIMIT_ALIASES,
    aliases.RESULT_ALIASES,
    aliases.COLUMN_ALIASES | aliases.ORDER_ALIASES,
    aliases.MARK_ALIASES,
]


@pytest.mark.parametrize("table", TABLES)
def test_each_alias_leads_to_its_name(table):
    for name, spellings in table.items():
        for word in set(spellings.split()) - {"五手n打", "五手多打"}:
            assert unalias(word, table) == name


@pytest.mark.parametrize(
    ("game", "opening", "message"),
    [
        ("五字棋", "free", "Did you mean 五子棋. Choices: 黑白棋, 五子棋, 连珠, 井字棋"),
        ("renju", "花约", "Did you mean 花月."),
        ("renju", "化月", "is not an opening. Choices: 自由开局, 天元开局, 三手交换, "),
        ("renju", "五手N打", r"can mean more than one thing. Choices: 山口, 索索夫-8\.$"),
        ("tictactoe", "花月", r"Choices: 自由开局\.$"),
        ("renju", "kagétsu", "Did you mean kagetsu. Choices: free, centre, "),
    ],
)
def test_a_wrong_name_gets_a_guess_and_the_choices_in_its_own_script(game, opening, message):
    with pytest.raises(UnreadableText, match=message):
        rules_for(game, {"opening": opening})


@pytest.mark.parametrize(
    ("opening", "typed", "english"),
    [
        ("free", full_width("H8,i9;j10 k11.l12/m13"), "h8 i9 j10 k11 l12 m13"),
        ("free", "1、h8 2、i9 3、j10 停一手", "h8 i9 j10 pass"),
        ("swap", "h8h9i9交換i8", "h8 h9 i9 swap i8"),
        ("swap", "h8、h9、i9、不交换、i8", "h8 h9 i9 stay i8"),
        ("swap", "h8 h9 i9 执黑", "h8 h9 i9 swap"),
        ("swap", "h8 h9 i9 执白", "h8 h9 i9 stay"),
        ("swap2", "h8 h9 i9 再摆两子 a1 a2 执黑", "h8 h9 i9 add a1 a2 stay"),
        ("swap2", "h8 h9 i9 add a1 a2 white", "h8 h9 i9 add a1 a2 swap"),
        ("yamaguchi", "h8 h9 i9 十二打 换", "h8 h9 i9 count:12 swap"),
        ("yamaguchi", "h8 h9 i9 12打", "h8 h9 i9 count:12"),
        ("yamaguchi", "h8 h9 i9 打点数 3", "h8 h9 i9 count:3"),
        (
            "rif",
            "h8 h9 i9 不换 i8 打点g7 打点 g9 保留:g9",
            "h8 h9 i9 stay i8 offer:g7 offer:g9 keep:g9",
        ),
    ],
)
def test_decisions_are_typed_in_chinese_and_kept_in_english(opening, typed, english):
    assert words(rows_game("renju", typed, opening=opening)) == english


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("h8 h9 i9 不交还", "'不交还' is not a move. Did you mean 不交换"),
        ("h8 h9 i9 不要交换", "'不要交换' is not a move"),
        ("h8 h9 i9 保留", "'保留' is not on the board"),
        ("黑 h8 白 h9", "move 1: this is not the moment to choose a colour"),
    ],
)
def test_a_word_that_is_no_decision_is_refused(typed, message):
    with pytest.raises(UnreadableText, match=message):
        rows_game("renju", typed, opening="swap")


def test_positions_sizes_and_clocks_are_read_in_full_width():
    rules = rules_for("tictactoe", {"size": full_width("4x3"), "win": full_width("4")})
    assert (rules.chosen["size"], rules.chosen["win"]) == ("4x3", "4")
    position = "X.../.O../---- X; a remark"
    assert read_position(rules, full_width(position)) == read_position(rules, position)
    assert read_clock(full_width("1.5m + 2s")) == read_clock("1分30秒+2秒") == read_clock("90s+2s")
    assert read_clock("不计时") is None


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        (full_width("play.think_time"), full_width("1.5"), 1.5),
        ("play.threads", full_width("2"), 2),
        ("play.threads", "自动", "auto"),
        ("play.game", "连珠", "renju"),
        ("music.volume", full_width("40%"), 40),
        ("music.play", "关", False),
        ("music.file", full_width("a.mp3"), full_width("a.mp3")),
        ("keys.help", full_width("/"), "/"),
        ("keys.undo", full_width("Ctrl+u"), "ctrl+u"),
        ("gomoku.size", full_width("19"), 19),
        ("gomoku.white", "人", "human"),
        ("renju.opening", "浦月", "hogetsu"),
    ],
)
def test_settings_take_the_same_forms(key, typed, value):
    assert find_key(key).read(typed) == value


PIECES = [*"不打312:.、。-²٣é \0", "h8", "i8", "交换", "打点", "保留", "执黑", "9" * 5000]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_mixture_is_read_or_gets_a_printable_error(text):
    readers = (
        lambda: play_moves(rules_for("renju", {"opening": "yamaguchi"}), f"h8 h9 i9 {text}"),
        lambda: play_moves(rules_for("tictactoe"), text),
        lambda: rules_for("gomoku", {"opening": text}),
        lambda: read_clock(text),
    )
    for read in readers:
        try:
            read()
        except StonehallError as error:
            assert str(error).isprintable()
