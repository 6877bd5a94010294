"""The product as its users meet it, in Chromium."""

import re
import sys
from pathlib import Path
from xml.etree.ElementTree import parse

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.harness import served, settled, slider
from rsp_core.runtime.folders import app_folder
from tests.support import require_pipeline
from tests.ui.actions import (
    chart,
    choose,
    click_point,
    download,
    enter,
    field,
    from_the_menu,
    labels,
    look,
    nouns,
    nudge,
    open_page_of_the_menu,
    picture,
    press,
    score,
    tick_labels,
    value,
)

pytestmark = [pytest.mark.xdist_group("browser"), pytest.mark.slow]


@pytest.fixture(scope="module")
def server(browser):
    """Started the plain way, so that only the project's own configuration protects it."""
    with served(
        [sys.executable, "-m", "streamlit", "run", str(app_folder() / "app.py")], "--server.port"
    ) as running:
        yield running


def test_a_cold_deep_link_and_each_slider(visit, server):
    page = visit("inside?shown=rsp&verb=drink&noun=cider&delta=3")
    assert (field(page, "Verb").input_value(), value(page, "δ")) == ("drink", "3")
    press(page, "Explore a verb", "link")
    assert (field(page, "Verb").input_value(), value(page, "δ")) == ("drink", "3")
    for symbol, name in {"α1": "alpha1", "α2": "alpha2", "δ": "delta", "d": "d"}.items():
        before = picture(page, 0).locator("title").all_text_contents()
        nudge(page, symbol)
        expect(picture(page, 0).locator("title")).not_to_have_text(before)
        page.wait_for_url(re.compile(rf"\b{name}={value(page, symbol)}(&|$)"))
        settled(page)
    look(page, "moved")

    shown = score(page).text_content()
    open_page_of_the_menu(page, "Your data")  # a page without the sliders
    press(page, "Explore a verb", "link")
    assert score(page).text_content() == shown == score(visit(page.url)).text_content()
    listening = [
        c.laddr.ip for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]


def test_a_click_on_the_graph_a_bar_or_a_table_opens_the_word(visit):
    page = visit()
    nearest = labels(page, 0)[1]
    picture(page, 1).locator("[data-word] circle").first.click()
    expect(field(page, "Verb")).to_have_value(nearest)
    noun = nouns(settled(page))[1]
    picture(page, 0).locator("[data-side=argument]").first.press("Tab")
    page.keyboard.press("Enter")
    expect(field(page, "Noun")).to_have_value(noun)

    page = visit("?view=From+a+noun&noun=bread")
    first = (
        page.get_by_test_id("stDataFrame")
        .nth(4)
        .locator("[data-testid=glide-cell-0-0]")
        .text_content()
    )
    page.get_by_test_id("stDataFrame").nth(4).click(position={"x": 30, "y": 50})
    expect(field(page, "Adjective")).to_have_value(first)
    assert "relation=amod" in settled(page).url


def test_the_first_page_loads_no_plotly(browser, server):
    page, requested = browser.new_page(), []
    page.on("request", lambda request: requested.append(request.url.lower()))
    page.goto(server.url)
    assert len(nouns(settled(page))) == 13
    assert not [url for url in requested if "plotly" in url]
    page.close()


def test_a_cell_of_the_heat_map_sets_the_sliders(visit):
    page = visit("experiments?part=α1+×+α2&corpus=german&relation=pp_aus")
    click_point(page, chart(page, 0).locator(".points path").nth(2 * 6 + 5))
    expect(slider(page, "α1")).to_have_attribute("aria-valuetext", "0.4")
    assert value(page, "α2") == "1"
    look(page, "alphas")


def test_a_slow_fit_survives_a_change_of_page_and_can_be_cancelled(visit, browser, server):
    page = browser.new_page()
    page.goto(f"{server.url}/?model=lda&lda.sweeps=1000")
    under_way = re.compile("lda on the objects: (starting|Gibbs sampling)")
    expect(page.get_by_text(under_way).first).to_be_visible()
    open_page_of_the_menu(page, "Your data")
    page.get_by_role("link", name="Explore a verb").click()
    expect(page.get_by_test_id("stProgress")).to_contain_text(under_way)
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
    page.close()


def explore_upload(page, file, name):
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_role("button", name="Explore this corpus")).to_be_visible()
    look(page, name)
    saved = download(page, "The corpus, as Parquet")
    press(page, "Explore this corpus")
    expect(page.get_by_text("walks to these")).to_be_visible()
    return saved


def test_a_pasted_paragraph_reaches_the_verb_page(visit):
    require_pipeline("en_core_web_sm")
    page = visit("data")
    page.locator("textarea").fill(
        "The children ate bread and cheese. The cake was baked by their uncle. He baked bread."
    )
    page.locator("textarea").press("Control+Enter")
    press(page, "Explore this corpus")
    assert labels(page, 0) == ["eat", "bake", "cheese", "bread", "cake"]
    expect(page.get_by_text("The children ate bread and cheese.")).to_be_visible()
    look(page, "paragraph")


def test_a_workbook_reaches_the_verb_page_with_its_words_as_text(visit, tmp_path):
    words = ["=1+1", "<b>x</b>", "__init__", "![x](y)", "1984"]
    table = pd.DataFrame({"Verb": "<i>![see](y)", "Noun": words, "Freq": [5, 4, 3, 2, 1]})
    table.to_excel(
        tmp_path / "mine.xlsx",
        startrow=2,
        index=False,
        engine="xlsxwriter",
        engine_kwargs={"options": {"strings_to_formulas": False}},
    )
    page = visit("data")
    saved = explore_upload(page, tmp_path / "mine.xlsx", "workbook")
    assert nouns(page) == words
    assert not page.get_by_test_id("stMain").locator("img").count()
    page.get_by_test_id("stDataFrame").hover()
    expect(page.get_by_role("button", name="Download as CSV")).to_be_hidden()
    assert "'=1+1" in Path(from_the_menu(page, "All nouns")).read_text("utf-8-sig")

    again = visit("data")
    explore_upload(
        again,
        {
            "name": "corpus.parquet",
            "mimeType": "application/octet-stream",
            "buffer": Path(saved).read_bytes(),
        },
        "reopened",
    )
    assert nouns(again) == words


def test_the_german_treebank_reaches_the_verb_page(visit, shared):
    page = visit("data")
    explore_upload(page, shared / "treebanks" / "de_gsd-ud-test.conllu", "treebank")
    enter(page, "Verb", "haben")
    assert len(nouns(page)) == 13
    look(page, "treebank verb")


def test_a_teacher_gives_the_lesson_and_hands_out_a_link(visit):
    page = visit("learn")
    expect(page.get_by_text("both have the count 0")).to_be_visible()
    look(page, "lesson 0")
    for step in range(1, 6):
        press(page, f"Next: {step}")
        if step == 3:
            expect(page.get_by_text(re.compile(r"have ended: [1-9]"))).to_be_visible()
        look(page, f"lesson {step}")

    page.get_by_text("Change the verbs").click()
    page.get_by_role("spinbutton").fill("7")
    page.get_by_role("spinbutton").press("Enter")
    nudge(settled(page), "δ")
    assert value(page, "δ") == "2.5"
    worked = settled(page).get_by_text("Worked out.").locator("..").text_content()
    assert visit(page.url).get_by_text("Worked out.").locator("..").text_content() == worked

    press(page, "Next: Try it")
    look(page, "demonstration 1")
    page.get_by_text("Random confounders flatter frequency").click()
    look(page, "demonstration 4")
    assert tick_labels(page, 0) == ["rsp", "frequency"]
    chart(page, 0).hover()
    assert Path(download(page, "Download plot")).read_text().startswith("<svg")


def test_a_lexicographer_tells_eat_from_devour_and_essen_from_fressen(visit):
    page = visit()
    enter(page, "Verb", "ate")
    look(page, "suggestion")
    page.get_by_role("button", name="eat", exact=True).click()
    choose(settled(page), "Compare with a neighbour", "consume")
    assert field(page, "Compared with").input_value() == "consume"
    enter(page, "Compared with", "devour")
    assert {"dinner", "lunch", "food"} & set(labels(page, 0))
    assert not set(labels(page, 0)) & set(labels(page, 2))
    look(page, "eat devour")
    press(page, "Word sketch", "tab")
    look(page, "sketch")
    enter(page, "Verb", "devour")
    assert "verb=devour" in page.url

    choose(page, "Corpus", "german")
    press(page, "Compare", "tab")
    expect(field(page, "Verb")).to_have_value("essen")
    expect(field(page, "Compared with")).to_have_value("fressen")
    assert "brot" in labels(settled(page), 0)
    assert {"gras", "pflanze", "insekt"} & set(labels(page, 2))
    look(page, "essen fressen")
    saved = parse(download(page, "Save as SVG"))
    assert "brot" in [text.text for text in saved.iter("{http://www.w3.org/2000/svg}text")]


def test_a_psycholinguist_takes_40_items_from_a_spreadsheet_and_back(visit, tmp_path):
    fitting = {"ate": "apples", "drank": "wine", "read": "novels", "drove": "cars", "wore": "hats"}
    pairs = [
        (verb, noun)
        for verb in fitting
        for noun in [*fitting.values(), "theory", "mountain", "blorf"]
    ]
    items = pd.DataFrame(pairs, columns=["Verb", "Noun"]).assign(Item=range(101, 141), count="mine")
    items["Condition"] = ["good" if fitting[verb] == noun else "odd" for verb, noun in pairs]
    items.to_excel(tmp_path / "items.xlsx", index=False)
    page = visit("stimuli")
    page.locator("input[type=file]").set_input_files(tmp_path / "items.xlsx")
    expect(page.get_by_text("Read items.xlsx")).to_be_visible()
    choose(page, "More models", "Dagan")
    look(page, "stimuli")

    back = pd.read_excel(from_the_menu(page, "Excel"), engine="calamine")
    pd.testing.assert_frame_equal(back[items.columns], items)
    assert back["note"][0] == "“ate” read as “eat”; “apples” read as “apple”"
    assert back["score_dagan"].isna().tolist() == (back["Noun"] == "blorf").tolist()
    plausibility = back.groupby("Condition")["plausibility_event"].median()
    assert plausibility["good"] > 95 > 75 > plausibility["odd"]


@pytest.mark.parametrize("width", [800, 1024, 1920])
def test_long_words_leave_room_for_the_bars(visit, width):
    page = visit(
        "?corpus=german&verb=unterzeichnen&lists=true", viewport={"width": width, "height": 768}
    )
    for number in range(1, 4):
        plot = picture(page, number).locator("[data-word] rect").first.bounding_box()
        assert plot["width"] > 55
    look(page, f"long words {width}")


@pytest.mark.parametrize("link", ["", "learn?step=3+One+step"])
def test_a_phone_needs_no_sideways_scrolling(visit, link):
    page = visit(link, viewport={"width": 390, "height": 844}, color_scheme="dark")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    look(page, f"phone {link[:5]}")


@pytest.mark.parametrize("link", ["compare?against=", "ratings?ratings=practice&against="])
def test_a_researcher_adds_a_model_through_a_file(visit, tmp_path, link):
    page = visit(link)
    page.get_by_text("Add your own model").click()
    settled(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="The pairs to score").click()
    pairs = pd.read_csv(download.value.path(), keep_default_na=False)
    pairs.assign(score=-pairs["argument"].str.len()).to_csv(tmp_path / "short.csv")
    main = page.get_by_test_id("stMain")
    main.locator("input[type=file]").set_input_files(tmp_path / "short.csv")
    expect(main.locator(".js-plotly-plot", has_text="short *").first).to_contain_text("rsp")
    expect(
        main.get_by_test_id("stAlert").filter(has_text="short: We could not hide")
    ).to_be_visible()
    look(page, f"own model on {link[:7]}")


def test_a_sheet_of_sentences_triples_and_modern_words_comes_back_scored_and_explained(
    visit, networks
):
    require_pipeline("en_core_web_sm")
    sheets = {
        "sentences.csv": "sentence,condition\nThe influencer posted a selfie.,good\nThe barista frothed the milk.,good\n"
        "Mary charged her smartphone.,good\nThe podcast ate the teenager.,odd\nThe cow streamed a sitcom.,odd\nHe drank the hoverboard.,odd\n",
        "triples.csv": "agent,verb,patient\nthe gamer,rage-quit,the match\nkids,ate,ice cream\nBill,vaped,zxqy\n",
    }
    page = visit("stimuli?scorer=event:neural")
    page.locator("input[type=file]").set_input_files(
        [
            {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
            for name, text in sheets.items()
        ]
    )
    expect(page.get_by_text("Read triples.csv")).to_be_visible()
    look(page, "neural sheet")
    sentences = pd.read_excel(from_the_menu(page, r"Stimuli \(Excel"), engine="calamine")
    triples = pd.read_excel(download(page, "Stimuli 2 (Excel)"), engine="calamine")
    for back in (sentences, triples):
        assert (
            back[["score", "predicted_rating", "reason", "by_language_model"]]
            .notna()
            .all(axis=None)
        )
    assert (len(sentences), len(triples)) == (6, 3)
    assert sentences["predicted_rating"][:3].min() > sentences["predicted_rating"][3:].max()
