"""Draw, upload and type in real Chromium."""

import re

import pytest
from doodles import DOODLES
from pictures import STROKES, drawing, encoded
from PIL import Image

from models import paths, store
from models.pretrained import hub
from models.progress import ignore

SNEAKY = '<img src=x onerror="throw 1"> ${1+1} {{value}} `$a$`'


@pytest.fixture(scope="module", autouse=True)
def hub_models(browser):
    """Downloaded beforehand, so that a slow network does not look like a broken page."""
    for model in hub.MODELS.values():
        store.prepare(model.entry(str), ignore)


def demo(page):
    return page.frame_locator("iframe")


def strokes_on_screen(page, digit):
    box = demo(page).locator("canvas").bounding_box()
    scale = 0.007 * box["width"]
    return [
        [(box["x"] + 30 + scale * x, box["y"] + 30 + scale * y) for x, y in s]
        for s in STROKES[digit]
    ]


def upload(page, data, name="photo.png"):
    with page.expect_file_chooser() as chooser:
        demo(page).locator("[data-action=choose]").click()
    chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": data})


def ready(page, expect):
    expect(page.get_by_text(re.compile("Starting the demo|啟動中"))).to_be_hidden()
    expect(demo(page).locator(".result :is(.verdict, .notice)").first).to_be_visible()


def test_the_home_page_reads_a_digit_while_it_is_drawn(visit, expect):
    page = visit("/?lang=en")
    ready(page, expect)
    answer = demo(page).locator(".verdict strong")
    (stroke,) = strokes_on_screen(page, 3)
    page.mouse.move(*stroke[0])
    page.mouse.down()
    for point in stroke:
        page.mouse.move(*point)
        page.wait_for_timeout(10)
    expect(answer).not_to_be_empty()  # the pen is still down
    page.mouse.up()
    expect(answer).to_have_text("3")
    demo(page).get_by_role("button", name="Clear").click()
    expect(demo(page).get_by_text("Nothing to read yet")).to_be_visible()


def test_a_finger_draws_at_first_touch_and_does_not_scroll(visit, expect):
    page = visit("/digits", phone=True, locale="zh-TW")
    ready(page, expect)
    before = demo(page).locator("canvas").bounding_box()
    touch = page.context.new_cdp_session(page)
    (stroke,) = strokes_on_screen(page, 2)
    for index, (x, y) in enumerate(reversed(stroke)):  # upwards, as a scroll would go
        kind = "touchMove" if index else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(demo(page).locator(".verdict")).to_contain_text(re.compile("^2 有 .* 的把握"))
    assert demo(page).locator("canvas").bounding_box() == before


def test_a_scan_of_a_digit(visit, expect):
    page = visit("/digits?lang=en")
    upload(page, encoded(drawing(6)))
    expect(demo(page).locator(".verdict strong")).to_have_text("6")


def test_photos_bad_files_and_the_camera(visit, expect):
    page = visit("/imagenet?lang=zh-TW", permissions=["camera"])
    result = demo(page).locator(".result").first
    expect(result).to_contain_text("tabby")
    coffee = Image.open(paths.ASSETS / "photos" / "coffee.jpg")
    for data, expected in [
        (b"not a picture", "不是能開啟的圖片"),
        (encoded(coffee, "JPEG")[:4000], "不完整"),
        (encoded(Image.new("1", (20_000, 10_000))), "200 百萬像素"),
        (encoded(coffee, "HEIF"), "濃縮咖啡 · espresso"),
    ]:
        upload(page, data)
        expect(result).to_contain_text(expected)
    expect(result.locator("img")).to_have_count(2)
    demo(page).get_by_role("button", name="使用相機").click()
    expect(demo(page).locator("video")).to_have_js_property("readyState", 4)
    demo(page).get_by_role("button", name="拍照").click()
    expect(result).not_to_contain_text("espresso")
    expect(result.locator(".bars li")).to_have_count(5)


def test_typing_a_review(visit, expect):
    page = visit("/sentiment?lang=en")
    result, box = demo(page).locator(".result").first, demo(page).get_by_role("textbox")
    expect(result).to_contain_text("😋 Positive")
    box.fill("")
    expect(result).to_contain_text("Type some text")
    box.press_sequentially("便當又冷又難吃龘")
    expect(result.locator(".tokens b")).to_have_text(list("便當又冷又難吃龘"))
    expect(result).to_contain_text("😞 Negative")
    expect(result.locator(".unknown b")).to_have_text("龘")
    box.fill("lovely food")
    expect(result).to_contain_text("only reads Chinese")
    demo(page).get_by_role("button", name="珍奶").click()
    expect(result).to_contain_text("😋 Positive")


def test_pipelines(visit, expect):
    page = visit("/pipelines?lang=en")
    frame = demo(page)
    ready(page, expect)
    result = frame.locator(".result").first
    frame.get_by_text("Question answering", exact=True).click()
    expect(frame.get_by_role("textbox", name="Question")).to_have_value("Where do climbers sleep?")
    frame.get_by_role("button", name="Run").click()
    expect(result.locator("mark")).to_have_text("Paiyun Lodge")
    expect(result).to_contain_text("261 MB · Apache-2.0 · reads English")

    typed = f"Ada Lovelace lived in London. {SNEAKY}"
    frame.get_by_role("textbox", name="Passage").fill(typed)
    frame.get_by_text("Named entities", exact=True).click()
    expect(frame.get_by_role("textbox", name="Text")).to_have_value(typed)
    frame.get_by_role("button", name="Run").click()
    expect(result.locator("mark.LOC")).to_contain_text("London")
    expect(result).to_contain_text(SNEAKY)

    frame.get_by_text("Text generation", exact=True).click()
    expect(frame.get_by_role("slider")).to_be_visible()
    frame.get_by_role("button", name="Example 1").click()
    expect(result.locator(".passage")).to_contain_text(re.compile(r"a small robot\W+\w+"))
    frame.get_by_role("textbox").fill("很久很久以前")
    frame.get_by_role("button", name="Run").click()
    expect(result).to_contain_text("reads only English")


def test_changing_task_stops_the_old_answer_and_changing_language_keeps_the_text(visit, expect):
    page = visit("/pipelines?lang=en")
    frame, typed = demo(page), "The house is very nice. " * 60
    result = frame.locator(".result").first
    ready(page, expect)
    frame.get_by_text("Translation", exact=True).click()
    expect(frame.get_by_text("German", exact=True)).to_be_visible()
    frame.get_by_role("textbox").fill(typed)
    frame.get_by_role("button", name="Run").click()
    expect(result).to_contain_text("Das Haus")
    frame.get_by_text("Sentiment", exact=True).click()
    expect(result).to_contain_text("sst-2")
    page.wait_for_timeout(3000)
    assert "Haus" not in result.inner_text()
    page.get_by_role("button", name="中文").click()
    expect(frame.get_by_role("textbox", name="文字")).to_have_value(typed)


def test_the_drawing_game_is_won_timed_out_and_scored(visit, expect):
    page = visit("/image-text?lang=en")
    frame = demo(page)
    ready(page, expect)
    frame.get_by_text("Drawing game", exact=True).click()
    frame.get_by_role("button", name="Start the game").click()
    status, clock = frame.locator(".game [role=status]"), frame.get_by_role("timer")
    expect(clock).not_to_be_empty()
    word = status.inner_text().removeprefix("Draw: ")
    box = frame.locator("canvas").bounding_box()
    for stroke in DOODLES[word]:
        points = [(box["x"] + 20 + 2.5 * x, box["y"] + 20 + 2.5 * y) for x, y in stroke]
        page.mouse.move(*points[0])
        page.mouse.down()
        for point in points:
            page.mouse.move(*point)
        page.mouse.up()
    finished = frame.locator(".finished li")
    expect(finished).to_have_text(["✓"])
    expect(clock).not_to_be_empty()
    clock.evaluate("() => { const now = Date.now; Date.now = () => now() + 21_000; }")
    expect(finished).to_have_text(["✓", "✗"])
    for _turn in range(4):
        frame.get_by_role("button", name="Skip this word").click()
    expect(status).to_have_text("Score: 1 of 6")
    expect(frame.get_by_role("button", name="Start the game")).to_be_visible()


@pytest.mark.parametrize("slug", ["digits", "imagenet", "sentiment", "pipelines", "image-text"])
@pytest.mark.parametrize("phone", [False, True])
def test_a_demo_follows_the_theme_and_fits_its_frame(visit, expect, slug, phone):
    page = visit(f"/{slug}?lang=zh-TW", phone=phone, color_scheme="dark" if phone else "light")
    ready(page, expect)
    page.wait_for_function(
        """(frame) => {
          const body = frame.contentDocument.body;
          return Math.abs(frame.clientHeight - body.scrollHeight) < 8
            && body.scrollWidth <= frame.clientWidth;
        }""",
        arg=page.locator("iframe").element_handle(),
    )
    assert demo(page).locator("body.dark").count() == phone
    expect(demo(page).locator("html")).to_have_attribute("lang", "zh-TW")


def test_search_and_the_language_survive_navigation(visit, expect):
    page = visit("/?lang=en")
    page.get_by_role("button", name="中文").click()
    page.get_by_role("textbox", name="用主題或練習編號搜尋").fill("EX_09")
    page.get_by_role("link", name="EX_09").click()
    expect(page).to_have_url(re.compile(r"/imagenet\?lang=zh-TW"))
    expect(demo(page).get_by_role("button", name="選擇照片")).to_be_visible()
