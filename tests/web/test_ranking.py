import pytest
from playwright.sync_api import expect

from pages import as_file, assert_presentable, double_tap, heading, named, press, shows, visit

SCORES = "Date,<b>Ann</b>,+44 7700 900123\n" + "".join(
    f"2024-10-{day},3,{4 + day % 2}\n" for day in range(16, 32)
)


def paste(page, *names):
    text = "".join(
        f"[04/11, 07:12] {name}: Wordle 1,{n} {len(name) % 6 + 1}/6\n"
        for name in names
        for n in (234, 235)
    )
    page.get_by_label("Paste the latest messages").evaluate(
        """(box, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", text);
          box.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        text,
    )


@pytest.mark.slow
@pytest.mark.ci
def test_the_second_week_takes_one_paste_and_one_copy(phone):
    page = phone("#statistics", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name="league").tap()
    heading(page, "A league for your group")
    assert_presentable(page, "league-new")
    page.get_by_label("Choose a chat export").set_input_files(as_file("scores.csv", SCORES))
    heading(page, "<b>Ann</b> is the best")
    visit(page, "Play")
    page.go_back()
    heading(page, "<b>Ann</b> is the best")
    paste(page, "+44 7700 900123")
    expect(page.locator(".post")).to_contain_text("…0123 leads the week")
    press(page, "Copy for the chat")
    shows(page, "Copied.")
    assert "1. …0123: 8 ▲1" in page.evaluate("navigator.clipboard.readText()")
    assert_presentable(page, "league")


@pytest.mark.slow
@pytest.mark.ci
def test_slips_are_mended_in_three_taps_and_a_group_is_deleted(phone):
    page = phone("#league")
    post, week = page.locator(".post"), page.locator(".week")
    paste(page, "Mum", "Bob")
    shows(page, "Began the group My group with 4 games of Bob and Mum.")
    paste(page, "Maria")
    shows(page, "not in My group yet: Maria")
    press(page, "Yes, add them")
    week.get_by_role("button", name="Maria", exact=True).tap()
    page.get_by_label("Is the same player as").select_option("Mum")
    shows(page, "Maria and Mum have different scores on 2 days")
    page.get_by_role("button", name="Count the 6").first.tap()
    expect(post).to_contain_text("Mum: 6")
    press(page, "Bob, Mo: 4")
    assert_presentable(page, "league-score")
    press(page, "No game")
    expect(post).to_contain_text("Bob: 4")
    double_tap(named(page, "Undo"))
    expect(post).to_contain_text("Bob: 8")
    expect(post).to_contain_text("Mum: 6")
    week.get_by_role("button", name="Bob", exact=True).tap()
    press(page, "Retire Bob")
    shows(page, "The last step was the retirement of Bob.")

    page.get_by_role("combobox", name="Group").select_option("")
    page.get_by_label("Its name").fill("my group")
    page.get_by_label("Paste the latest messages").fill("[06/11, 07:12] Mum: Wordle 1,236 2/6\n")
    paste(page, "Bob")
    press(page, "Add them to My group")
    expect(post).to_contain_text("Mum: 12")
    page.get_by_text("This group", exact=True).tap()
    page.get_by_label("Its name").fill("Family")
    press(page, "Rename")
    expect(page.get_by_role("combobox", name="Group")).to_have_text("FamilyA new group")
    with page.expect_download():
        press(page, "Share as a picture")
    assert_presentable(page, "league-picture")
    double_tap(named(page, "Delete this group"))
    press(page, "Delete the group")
    heading(page, "A league for your group")


@pytest.mark.slow
@pytest.mark.ci
def test_a_log_of_two_players_asks_whose_games_to_take(phone):
    page = phone("#statistics")
    log = "date,player,guesses\n2022-05-18,Ann,crane moist scour\n2022-05-19,Bob,slate glass\n"
    page.get_by_label("Import").set_input_files(as_file("log.csv", log))
    press(page, "Ann")
    shows(page, "Imported 1 game.")
