import pytest
from playwright.sync_api import expect

from pages import as_file, assert_presentable, double_tap, heading, named, press, shows, visit

SCORES = "Date,<b>Ann</b>,+44 7700 900123\n" + "".join(
    f"2024-10-{day},3,{4 + day % 2}\n" for day in range(16, 32)
)


def paste(page, *names):
    text = "".join(
        f"[04/11, 07:12] {name}: Wordle 1,{n} 2/6\n" for name in names for n in (234, 235)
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
    shows(page, "…0123 wins the week")
    press(page, "Copy for the chat")
    shows(page, "Copied.")
    assert "1. …0123: 12 ▲1" in page.evaluate("navigator.clipboard.readText()")
    assert_presentable(page, "league")


@pytest.mark.slow
@pytest.mark.ci
def test_players_are_joined_strangers_are_asked_about_and_a_group_is_deleted(phone):
    page = phone("#league")
    paste(page, "Mum", "Bob")
    heading(page, "Rename or join players")
    paste(page, "Maria")
    shows(page, "Nobody in these messages is in My group yet")
    press(page, "Yes, add them")
    page.get_by_role("combobox", name="Player").select_option("Maria")
    page.get_by_label("New name").fill("Mum")
    press(page, "Rename")
    expect(page.get_by_text("Maria counts as Mum.")).to_be_visible()
    expect(page.locator(".post")).not_to_contain_text("Maria")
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
