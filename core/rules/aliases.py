"""The words of other languages that people may type for Stonehall's English names.

All are accepted whatever language is shown, and none is ever stored. To add a language, add its
words to these tables. They are in lower case. A word under two names of one table is refused, with
a message that names both.
"""

from collections.abc import Mapping

#: For each English name, its aliases with spaces between them. A language's usual word is first.
Aliases = Mapping[str, str]

GAME_ALIASES = {
    "reversi": "黑白棋 翻转棋 奥赛罗 奥赛罗棋 反棋 苹果棋",
    "gomoku": "五子棋",
    "renju": "连珠 连珠棋 连珠五子棋",
    "tictactoe": "井字棋 井字游戏 三子棋 圈圈叉叉",
}

_OPENING_RULES = {
    "free": "自由开局 自由",
    "centre": "天元开局 天元",
    "swap": "三手交换 三手可交换",
    "swap2": "交换2 交换二",
    "rif": "五手两打 五手二打 三手交换五手两打 rif规则",
    "yamaguchi": "山口 山口规则 五手n打 五手多打",
    "soosorv-8": "索索夫-8 索索夫 索索夫规则 五手n打 五手多打",
    "taraguchi-10": "塔拉山口-10 塔拉山口 塔拉山口规则 塔拉古奇-10 塔拉古奇",
}
_NAMED_OPENINGS = {
    "kansei": "寒星",
    "keigetsu": "溪月",
    "sosei": "疏星",
    "kagetsu": "花月",
    "zangetsu": "残月",
    "ugetsu": "雨月",
    "kinsei": "金星",
    "shogetsu": "松月",
    "kyugetsu": "丘月",
    "shingetsu": "新月",
    "zuisei": "瑞星",
    "sangetsu": "山月",
    "yusei": "游星",
    "chosei": "长星",
    "kyogetsu": "峡月",
    "kosei": "恒星",
    "suigetsu": "水月",
    "ryusei": "流星",
    "ungetsu": "云月",
    "hogetsu": "浦月 蒲月",
    "rangetsu": "岚月",
    "gingetsu": "银月",
    "myojo": "明星",
    "shagetsu": "斜月",
    "meigetsu": "名月",
    "suisei": "彗星 慧星",
}

#: By the name of the option.
VALUE_ALIASES: Mapping[str, Aliases] = {
    "rule": {"freestyle": "长连算胜 无禁手 无禁 自由", "standard": "长连不算胜 标准 标准五子棋"},
    "fouls": {"block": "禁止落子 禁止 禁下", "lose": "立即判负 判负", "claim": "指出禁手 指出"},
    "opening": _OPENING_RULES
    | {
        name: " ".join(f"{word} {word}局 {word}开局" for word in words.split())
        for name, words in _NAMED_OPENINGS.items()
    },
}

_NUMERALS = "一二三四五六七八九"
_COUNTS = [*_NUMERALS, "十", *(f"十{numeral}" for numeral in _NUMERALS), "二十"]

#: `black` and `white` take that colour, by a swap if need be. The longest are buttons' labels.
DECISION_ALIASES = {
    "pass": "停一手 停着 虚着 弃权",
    "swap": "交换 换 交换执黑 交换执白 交换执黑方 交换执白方",
    "stay": "不交换 不换 不交换执黑 不交换执白 不交换执黑方 不交换执白方",
    "add": "加两子 再摆两子 再下两子",
    "claim": "指出禁手 抓禁手 指出",
    "black": "执黑 执黑方 黑 黑棋 黑方",
    "white": "执白 执白方 白 白棋 白方",
    **{f"count:{number}": f"{numeral}打 {number}打" for number, numeral in enumerate(_COUNTS, 1)},
    "count:2": "两打 二打 2打 五手两打",
    "count:10": "十打 10打 五手十打",
}
#: The decisions that a point or a number follows.
VERB_ALIASES = {"offer": "打点 提出", "keep": "保留 留", "count": "打点数"}

#: Plain mode's commands.
COMMAND_ALIASES = {
    "board": "棋盘",
    "stones": "棋子",
    "moves": "着法 可下",
    "history": "棋谱 历史",
    "markers": "标记",
    "hint": "提示",
    "undo": "悔棋 撤销",
    "save": "存档 保存",
    "load": "读档 读取 载入",
    "games": "对局 对局列表",
    "resume": "继续 续下",
    "new": "新对局 新局 重新开始",
    "resign": "认输",
    "draw": "提和 求和 和棋",
    "next": "下一手 下一步",
    "run": "自动 运行",
    "study": "研究 复盘",
    "learn": "学习 学棋",
    "library": "棋谱库 棋库",
    "rules": "规则",
    "help": "帮助",
    "quit": "退出",
}
#: Those of a study in plain mode, and of its editor.
STUDY_COMMAND_ALIASES = {
    name: COMMAND_ALIASES[name]
    for name in ("board", "stones", "moves", "history", "games", "learn", "library", "help", "quit")
} | {
    "forward": "前进 下一手 下一步",
    "back": "后退 上一手 上一步",
    "start": "开头 起始",
    "end": "末尾 结尾",
    "goto": "跳到 跳转",
    "variation": "变化 分支",
    "other": "另一变化 下一变化",
    "tree": "变化树 棋谱树",
    "transposition": "同形 同型",
    "find": "查找 搜索",
    "position": "局面",
    "comment": "注释 评注",
    "rewrite": "重写 改写",
    "judge": "评价",
    "mark": "标记",
    "label": "标签",
    "promote": "提升",
    "delete": "删除",
    "undo": "撤销 悔棋",
    "redo": "重做",
    "title": "标题",
    "analyse": "分析",
    "lines": "线数 候选数",
    "solve": "求解",
    "fours": "连续冲四 冲四胜",
    "threats": "连续攻击 追胜",
    "follow": "采用",
    "engine": "引擎",
    "explore": "着法统计 统计 开局库 探索",
    "limit": "筛选 限定",
    "open": "打开",
    "return": "返回",
    "review": "复盘",
    "retry": "重下 重试",
    "hint": "提示",
    "skip": "跳过",
    "export": "导出",
    "play": "续下 对弈",
    "practise": "练习 练开局",
    "setup": "摆棋 摆局",
    "black": "黑 黑棋 黑子",
    "white": "白 白棋 白子",
    "remove": "移除 拿掉",
    "turn": "轮到",
    "clear": "清空",
    "paste": "粘贴",
    "study": "研究",
    "cancel": "取消",
}
#: Those of the lessons and puzzles in plain mode.
LEARN_COMMAND_ALIASES = {
    **{
        name: COMMAND_ALIASES[name]
        for name in ("board", "stones", "moves", "rules", "help", "quit")
    },
    **{name: STUDY_COMMAND_ALIASES[name] for name in ("hint", "skip", "paste", "study", "cancel")},
    "next": "下一步 下一手 下一题 继续",
    "progress": "进度",
    "lesson": "课程 上课",
    "puzzles": "做题 习题",
    "daily": "每日一题 每日",
    "theme": "专题 主题",
    "streak": "连胜 闯关",
    "due": "复习",
    "open": "打开",
    "coach": "教练 陪练",
    "game": "棋种",
    "task": "题目",
    "refutation": "反驳 应对",
    "openings": "开局 开局列表",
    "practise": STUDY_COMMAND_ALIASES["practise"],
    "forget": "停练 停止练习",
}
#: Those of the library in plain mode.
LIBRARY_COMMAND_ALIASES = {
    **{
        name: STUDY_COMMAND_ALIASES[name]
        for name in (
            *("limit", "open", "review", "delete", "paste", "export", "remove"),
            *("play", "return", "learn", "help", "quit"),
        )
    },
    "list": "列表 列出",
    "more": "更多 下一页",
    "sort": "排序",
    "record": "战绩",
    "restore": "恢复",
    "import": "导入",
    "into": "导入到",
    "assume": "视为",
    "collections": "棋谱集 棋集",
    "rename": "重命名 改名",
}
#: Those of a hall in plain mode.
HALL_COMMAND_ALIASES = {
    **{
        name: COMMAND_ALIASES[name]
        for name in (
            *("board", "stones", "moves", "history", "markers", "rules", "hint", "save", "undo"),
            *("draw", "resign", "study", "games", "learn", "library", "help", "quit"),
        )
    },
    "remove": STUDY_COMMAND_ALIASES["remove"],
    "lobby": "大厅",
    "challenges": "约战列表",
    "seek": "求战",
    "challenge": "约战 挑战",
    "accept": "应战 接受",
    "decline": "拒绝",
    "withdraw": "撤回",
    "join": "入座",
    "watch": "观战 旁观",
    "computer": "人机 人机对弈",
    "rematch": "再来一局 再战",
    "link": "链接",
    "say": "说 发言",
    "chat": "聊天记录 聊天",
    "mute": "屏蔽",
    "unmute": "取消屏蔽",
    "who": "在线",
    "members": "成员",
    "leaderboard": "排行榜",
    "profile": "档案 资料",
    "tournaments": "锦标赛",
    "enter": "报名 参赛",
    "dropout": "退赛",
    "standings": "名次",
    "pairings": "对阵",
    "name": "名字 昵称",
    "keys": "密钥",
    "enrol": "添加密钥",
}
#: The words of a challenge's terms in plain mode, besides games, sides, clocks and options' values.
TERM_ALIASES = {
    "rated": "计分",
    "casual": "友谊",
    "balanced": "平衡开局 平衡",
    "usual": "常规开局 常规",
    "clock": "用时 计时",
    "size": "棋盘 大小",
    "win": "连子",
    "rule": "规则",
    "opening": "开局",
    "fouls": "禁手",
}
#: What may follow the explorer's `limit` in plain mode.
LIMIT_ALIASES = {"all": "全部 所有", "mine": "我的", "player": "棋手", "collection": "棋谱集 棋集"}
LIBRARY_LIMIT_ALIASES = LIMIT_ALIASES | {
    "imported": "已导入 导入",
    "people": "双人",
    "computers": "电脑",
    "studies": "研究",
    "deleted": "已删除",
    "side": "执子",
    "event": "赛事",
    "year": "年份",
    "opening": "开局",
    "result": "结果",
    "game": "棋种",
    "opponent": "对手",
}
RESULT_ALIASES = {
    "won": "胜",
    "lost": "负",
    "drawn": "和 和棋",
    "black": "黑胜",
    "white": "白胜",
    "unfinished": "未完",
}
COLUMN_ALIASES = {
    "date": "日期",
    "black": "黑方",
    "white": "白方",
    **{name: LIBRARY_LIMIT_ALIASES[name] for name in ("result", "event", "opening", "collection")},
}
ORDER_ALIASES = {"ascending": "升序", "descending": "降序"}
MARK_ALIASES = {
    "circle": "圆圈 圆",
    "cross": "叉号 叉",
    "square": "方块 方形",
    "triangle": "三角 三角形",
    "none": "无",
}
ANSWER_ALIASES = {"yes": "是 是的 好 对 要 同意", "no": "否 不 不是 不要 不同意"}

#: What a setting may be, besides its own choices.
SETTING_ALIASES = {
    "on": "开 开启 是",
    "off": "关 关闭 否",
    "auto": "自动",
    "zh": "中文",
    "en": "英文 英语",
}
PLAYER_ALIASES = {"human": "人 真人 玩家"}
#: For no clock, and for the units of one.
CLOCK_ALIASES = {"none": "无 不计时 不限时", "h": "小时 时", "m": "分钟 分", "s": "秒 秒钟"}

#: The traditional and Japanese forms of the characters above, over their simplified forms.
VARIANT_CHARACTERS = str.maketrans(
    "轉奧賽羅蘋連遊戲開換兩規則渓谿疎殘長峽恆雲嵐銀無標準負"
    "著虛過棄執點數盤譜歷記銷檔讀載對繼續認輸動運幫啟關閉計時鐘勝擺"
    "進後頭結變樹註釋評寫價籤刪題衝擊採復複導輪貼圓號塊試線選學習課專闖練種駁應庫篩頁戰績視為雙電腦統",
    "转奥赛罗苹连游戏开换两规则溪溪疏残长峡恒云岚银无标准负"
    "着虚过弃执点数盘谱历记销档读载对继续认输动运帮启关闭计时钟胜摆"
    "进后头结变树注释评写价签删题冲击采复复导轮贴圆号块试线选学习课专闯练种驳应库筛页战绩视为双电脑统",
)
#: What input methods send in place of a sign, where that is not simply its full-width form.
INPUT_METHOD_SIGNS = str.maketrans("。、【】「」《》〈〉", "./[][]<><>")
