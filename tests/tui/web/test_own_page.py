"""`stonehall web`, in Chromium at a desktop's size."""


def test_the_page_loads_nothing_from_elsewhere_and_speaks_the_browsers_language(
    own_server, open_tab
):
    tab = open_tab(own_server.url, locale="zh-CN")
    tab.until("黑白棋")
    assert [url for url in tab.requests if not url.startswith(own_server.url)] == []
    assert any(url.endswith(".ttf") for url in tab.requests)
    tab.page.keyboard.press("Control+q")
    tab.page.get_by_text("你已离开").wait_for()
