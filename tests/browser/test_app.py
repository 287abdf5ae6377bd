"""What the app has and JupyterLab has not."""

import json
import time

import nbformat
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, fetch, open_lesson, serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lessons"), "--app") as course:
        yield course


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 700}) as context:
        yield context.new_page()


def kernels(course):
    return {kernel["id"] for kernel in json.loads(fetch(f"{course.origin}/api/kernels?token={course.token}")[2])}


def test_a_page_is_russian_scrolls_prints_whole_and_ends_its_kernel_when_left(page, course):
    loading = fetch(course.url("ru/02_footprint"))[2]
    assert json.dumps("Открываем страницу…") in loading and '<html lang="ru">' in loading
    open_lesson(page, course, "ru/04_arcs", live=4)
    kernel = page.evaluate("jupyterapp.widgetManager.kernel.id")
    assert kernel in kernels(course)
    page.keyboard.press("PageDown")
    page.wait_for_function("scrollY > 300")
    page.wait_for_timeout(500)
    page.mouse.move(5, 300)  # the margin
    page.mouse.wheel(0, 900)
    page.wait_for_function("scrollY > 1200")
    printed = [sheet.get_textpage().get_text_bounded() for sheet in pypdfium2.PdfDocument(page.pdf())]
    assert len(printed) > 2 and "Кто был прав" in "".join(printed[-2:])
    page.get_by_text("Содержание").click()
    expect(page.locator(".ninthage-top li a")).to_have_count(len(list(course.folder.glob("ru/*.ipynb"))))
    page.locator(".ninthage-top").get_by_role("link", name="English").click()
    expect(page.get_by_role("heading", name="04 · Arcs")).to_be_visible(timeout=PATIENCE)
    for _attempt in range(100):
        if kernel not in kernels(course):
            break
        time.sleep(0.1)
    assert kernel not in kernels(course)


def test_a_teachers_notebook_shows_its_picture_and_its_text(page, course):
    Image.new("RGB", (7, 7), "red").save(course.folder / "map.png")
    code = ['print("PRINTED")', "import ipywidgets as w\n@w.interact(n=(1, 5))\ndef f(n=3): return f'WIDTH {n * 20}'"]
    code += ["w.interact(lambda n: print(n), n=3);"] * 25  # each is a chance for the page to hang
    cells = [nbformat.v4.new_markdown_cell("![map](map.png)"), *map(nbformat.v4.new_code_cell, code)]
    gone = {"kernelspec": {"name": "conda-env-gone-py", "display_name": "x", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=gone), course.folder / "teacher.ipynb")
    page.goto(course.url("teacher"), timeout=PATIENCE)
    for words in ("PRINTED", "WIDTH 60"):
        expect(page.get_by_text(words)).to_be_visible(timeout=PATIENCE)
    page.wait_for_function("document.querySelector('img[alt=map]').naturalWidth === 7")
