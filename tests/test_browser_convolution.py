"""The convolution lesson in real Chromium: the drawing pad, taps and a photo."""

import re

from pictures import STROKES, drawing, encoded
from test_browser_lessons import finger, on_screen


def draw(page, digit):
    canvas = page.locator(".pad canvas")
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    scale = box["width"] / 140
    for stroke in STROKES[digit]:
        finger(
            page, *((box["x"] + (20 + x) * scale, box["y"] + (20 + y) * scale) for x, y in stroke)
        )


def test_a_digit_drawn_by_touch_is_read_and_outlives_a_change_of_tab(visit, expect):
    page = visit("/convolution?view=network&lang=en", phone=True)
    hint, picker = page.locator(".pad .hint"), page.get_by_text("Or pick a digit")
    expect(picker).to_be_visible()
    draw(page, 4)
    expect(picker).to_be_hidden()
    page.wait_for_timeout(1000)  # the second stroke
    page.get_by_role("tab", name="Understand").click()
    expect(page.get_by_text("Its answer now is 4")).to_be_visible()
    assert re.search(r"\?(.*)", page.url)[1].count("=") == 3  # language, topic and tab only

    page.get_by_role("tab", name="Try").click()
    expect(page.locator(".pad canvas")).to_be_visible()
    expect(hint).to_be_hidden()
    for _stroke in STROKES[4]:
        page.get_by_role("button", name="Undo").tap()
    expect(hint).to_be_visible()
    expect(picker).to_be_visible()


def test_a_tap_moves_the_window_and_playback_goes_on_from_there(visit, expect):
    page = visit("/convolution?lang=en", phone=True)
    caption = page.locator("figcaption")
    finger(page, on_screen(page, 0.5, 17))
    expect(caption).to_contain_text("Row 1, column 1: the products add up to 0.")
    finger(page, on_screen(page, 20.2, 8.3))
    expect(caption).to_contain_text("Row 12, column 12")
    page.get_by_role("button", name="Step back").tap()
    expect(caption).to_contain_text("Row 12, column 11")


def test_a_tap_on_a_feature_map_opens_it(visit, expect):
    page = visit("/convolution?view=network&lang=en")
    page.mouse.click(*on_screen(page, 13, 7))
    expect(page.get_by_text("6 × 6 pixels")).to_be_visible()
    expect(page).to_have_url(re.compile("layer=2&map=2"))


def test_a_photo_then_a_file_that_is_not_one(visit, expect):
    page = visit("/convolution?picture=upload&filter=blur&place=0_0&lang=en")

    def upload(content):
        file = {"name": "photo.png", "mimeType": "image/png", "buffer": content}
        page.locator("input[type=file]").set_input_files(file)

    upload(encoded(drawing(7)))
    expect(page.locator("figcaption")).to_contain_text("add up to 2295")  # nine white pixels
    upload(b"not a picture")
    expect(page.get_by_text("not a picture that can be opened")).to_be_visible()
    expect(page.locator("figcaption")).to_contain_text("add up to 2295")
