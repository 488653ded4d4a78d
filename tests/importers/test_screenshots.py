import io
import random
import struct
import subprocess
import sys
import tracemalloc
import zlib
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageFilter, ImageOps

from scoredle import Clue, Dictionary, ImageError, read_screenshot, review
from scoredle.importers.screenshots.grid import regions
from scoredle.importers.screenshots.pixels import blurred, cropped, reduced, resized, sampled

import naive
from drawing import FONTS, THEMES, Shot, font, random_shot
from sweeps import slow

pytestmark = [pytest.mark.slow, pytest.mark.ci]


WON = review(["slant", "chore", "sushi"]).position.clues
SMALL = ("crop", "crop", "phone")
SIZES, PLACES = st.integers(1, 150), st.integers(-60, 160)


def saved_somehow(shot):
    form = shot.rng.choice(["PNG", "JPEG", "JPEG", "WEBP"])
    return shot.saved(form, shot.rng.choice([50, 70, 90]))


def outcomes(seeds, spoil, screens=SMALL):
    """For each picture, None if it was read rightly, or else its refusal. None is read wrongly."""
    for seed in seeds:
        clues, shot = random_shot(seed, screens)
        spoil(shot, clues)
        try:
            assert read_screenshot(saved_somehow(shot)) == clues, seed
            yield None
        except ImageError as error:
            yield error


def test_regions_equal_a_flood_fill():
    for seed in range(60):
        mask = np.random.default_rng(seed).random((1 + seed % 13, 1 + seed % 17)) < seed / 59
        assert sorted(regions(mask).tolist()) == sorted(naive.regions(mask.tolist()))


@st.composite
def noise(draw, *shape):
    rng, darkest = np.random.default_rng(draw(st.integers(0, 99))), draw(st.sampled_from([0, 255]))
    return rng.integers(darkest, 256, shape or (draw(SIZES), draw(SIZES), 3), np.uint8)


def assert_near(ours, pillows, levels):
    np.testing.assert_allclose(ours.astype(float), np.asarray(pillows, float), 0, levels)


@given(noise(), PLACES, PLACES, SIZES, SIZES)
def test_cropping_equals_pillows(pixels, left, top, width, height):
    box = left, top, left + width, top + height
    assert_near(cropped(pixels, *box), Image.fromarray(pixels).crop(box), 0)


@given(noise(), st.integers(1, 20))
def test_reducing_equals_pillows(pixels, factor):
    assert_near(reduced(pixels, factor), Image.fromarray(pixels).reduce(factor), 1)


@given(noise(), st.integers(1, 48))
def test_resizing_equals_pillows(pixels, side):
    pillows = Image.fromarray(pixels).resize((side, side), Image.Resampling.BILINEAR)
    assert_near(resized(pixels, side), pillows, 1)


@given(noise(48, 40), PLACES, PLACES, st.integers(1, 200))
def test_sampling_equals_pillows_affine_transform(grey, x, y, size):
    left, top, step = x / 4, y / 4, size / 64  # exact in binary, so both agree on the edges
    move = Image.Transform.AFFINE, (step, 0, left, 0, step, top), Image.Resampling.BILINEAR
    pillows = Image.fromarray(grey).transform((32, 32), *move)
    assert_near(sampled(grey, left, top, step, 32), pillows, 0)


@given(noise(2, 32, 32), st.floats(0.3, 1.4))
def test_blurring_equals_pillows(squares, sigma):
    pillows = [Image.fromarray(one).filter(ImageFilter.GaussianBlur(sigma)) for one in squares]
    assert_near(blurred(squares, sigma), pillows, 3)  # Pillow rounds after each of six passes


def test_a_ppm_is_read_without_pillow():
    script = """
import sys
sys.modules["PIL"] = None
from scoredle import ImageError, read_screenshot
print(read_screenshot(sys.stdin.buffer))
try:
    read_screenshot(b"P")
except ImageError as error:
    print(error)
"""
    ppm = Shot(WON, random.Random(0), screen="phone").saved("PPM")
    printed = subprocess.check_output([sys.executable, "-c", script], input=ppm, timeout=60)
    clues, refusal = printed.decode().splitlines()
    assert clues == str(WON)
    assert "not a binary PPM" in refusal


def test_a_large_ppm_takes_little_memory():
    ppm = Shot(WON, random.Random(0), tile=240, screen="phone").saved("PPM")
    assert len(ppm) > 16_000_000
    read_screenshot(ppm)  # loads the words and the templates
    tracemalloc.start()
    try:
        assert read_screenshot(ppm) == WON
        assert tracemalloc.get_traced_memory()[1] < 2 * len(ppm)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("mode", ["P", "RGBA"])
def test_a_palette_and_an_alpha_channel_are_read(mode):
    shot = Shot(WON, random.Random(0), screen="phone")
    shot.image = shot.image.convert(mode, palette=Image.Palette.ADAPTIVE)
    assert read_screenshot(shot.saved()) == WON


@pytest.mark.parametrize(("first", "screen"), [(100, "crop"), (102, "phone"), (104, "desktop")])
def test_each_theme_and_screen(first, screen):
    assert list(outcomes([first, first + 1], lambda *_: None, [screen])) == [None, None]


@pytest.mark.slow
@pytest.mark.parametrize("screen", ["crop", "phone", "desktop"])
def test_themes_sizes_fonts_and_compression(screen):
    assert list(outcomes(range(100, 118), lambda *_: None, [screen])).count(None) >= 17


@pytest.mark.parametrize(
    "spoil",
    [
        lambda shot, clues: shot.toast(shot.rng.uniform(0.1, 0.7)),
        lambda shot, clues: shot.bounce(len(clues) - 1, clues[-1]),
        lambda shot, clues: shot.dialog(len(clues) + 1, 8),
    ],
    ids=["toast", "bounce", "dialog"],
)
@pytest.mark.parametrize(
    ("boards", "least"), [(3, 2), pytest.param(18, 13, marks=pytest.mark.slow)]
)
def test_most_boards_are_read_past_what_is_in_the_way(spoil, boards, least):
    assert list(outcomes(range(200, 200 + boards), spoil)).count(None) >= least


@pytest.mark.parametrize("boards", [4, pytest.param(30, marks=pytest.mark.slow)])
def test_a_covered_row_is_never_dropped(boards):
    def cover(shot, clues):
        row, colours = shot.rng.randrange(len(clues)), ["#f0f", "#000", "#fff", *shot.theme[:6]]
        if shot.rng.random() < 0.3:
            shot.dialog(row, row)
        else:
            shot.paint(row, shot.rng.choice(colours), shot.rng.choice([0.6, 1.1]))

    assert None not in list(outcomes(range(300, 300 + boards), cover))


@pytest.mark.parametrize("row", range(3))
def test_a_painted_row_is_named(row):
    shot = Shot(WON, random.Random(0))
    shot.paint(row, "#ff00ff", 0.7)
    with pytest.raises(ImageError, match=f"Row {row + 1} ") as refusal:
        read_screenshot(shot.saved())
    assert refusal.value.rows == (row + 1,)
    assert refusal.value.seen[(row + 1) % 3] == WON[(row + 1) % 3]


def test_a_cut_off_first_row_is_named():
    shot = Shot(WON, random.Random(0), screen="phone")
    shot.image = shot.image.crop((0, shot.box(1, 0)[1] - 2, *shot.image.size))
    with pytest.raises(ImageError, match="Row 1 is hidden"):
        read_screenshot(shot.saved())


def test_the_words_and_the_colours_settle_a_hidden_letter():
    def under_a_toast(*words):
        (shot := Shot(review(words).position.clues, random.Random(0))).toast(0.8)
        return read_screenshot(shot.saved())[0].guess

    assert under_a_toast("whale", "shame") == "whale"
    with pytest.raises(ImageError, match=r"Row 1 .* may be WH.LE or WH.LE"):
        under_a_toast("whale", "sheet")


def test_what_is_plainly_written_is_not_mended():
    with pytest.raises(ImageError, match="Row 1 reads as SLANX"):
        read_screenshot(Shot([Clue("slanx", "GNNNN")], random.Random(0)).saved())
    with pytest.raises(ImageError, match="No answer fits the colours"):
        read_screenshot(Shot([Clue("slant", "NNNNN"), *WON[1:]], random.Random(0)).saved())


def test_accents_come_from_the_dictionary():
    shot = Shot([Clue("böser", "GGGGG")], random.Random(0))
    assert read_screenshot(shot.saved(), Dictionary(["böser", "besen"]))[0].guess == "böser"


@pytest.mark.parametrize("theme", THEMES)
def test_a_grid_without_letters_is_read_as_a_shares(cli, tmp_path, theme):
    bare = [Clue("", pattern) for _, pattern in WON]
    (path := tmp_path / "grid.jpg").write_bytes(Shot(bare, random.Random(1), theme).saved("JPEG"))
    assert read_screenshot(path) == tuple(bare)
    assert cli("review slant chore sushi --counts --json --image", path).json["won"]
    assert "no letters" in cli("hint --image", path).err


@pytest.mark.parametrize("seed", range(5))
def test_keys_of_a_tiles_size_are_no_part_of_the_board(seed):
    shot = Shot(WON[:2], rng := random.Random(seed), "pastel", 56, "desktop", typed="sus")
    shot.draw.rectangle((0, shot.box(6, 0)[1], *shot.image.size), shot.theme.page)
    for row, place in ((row, place) for row in (7, 8) for place in range(-2, 7)):
        shot.draw_tile(row, place, "k", rng.choice("GNN"))
    assert read_screenshot(shot.saved()) == tuple(WON[:2])


def test_a_last_row_of_unfilled_tiles_is_neither_taken_nor_dropped():
    clues = review(["chore", "blank", "sushi"]).position.clues
    assert read_screenshot(Shot(clues, random.Random(0), "outlined").saved()) == clues
    with pytest.raises(ImageError, match="Row 2 "):
        read_screenshot(Shot(clues[:2], random.Random(0), "outlined").saved())


def test_the_commands_take_a_picture(cli, tmp_path):
    shot = Shot(WON[:2], random.Random(0), "light", screen="phone", typed="sus")
    (path := tmp_path / "board.webp").write_bytes(shot.saved("WEBP"))
    typed = " ".join(map(str, WON[:2]))
    for command in ("review --counts --json", "hint --json", "assist"):
        assert cli(command, "--image", path) == cli(f"{command} {typed}")


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    Shot(WON, random.Random(0)).image.rotate(90, expand=True).save(
        file := io.BytesIO(), "JPEG", exif=exif
    )
    assert read_screenshot(file.getvalue()) == WON


def claiming(width, height):
    """A small PNG whose header claims a size."""
    data = Shot(WON, random.Random(0)).saved()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: bytes(20_000_001), "over 20 MB"),
        (lambda: claiming(8000, 7000), "50 megapixels"),
        (lambda: claiming(60_000, 60_000), "50 megapixels"),
        (lambda: b"GIF89a", "not a PNG, JPEG, WebP or AVIF"),
        (lambda: Shot(WON, random.Random(0)).saved()[:900], "damaged or cut off"),
        (lambda: Shot([], random.Random(0)).saved(), "no played row"),
        (lambda: claiming(1, 1), "no board|damaged"),
        (lambda: b"P6\n3000 3000\n255\n" + bytes(27_000_000), "over 20 MB"),
        (lambda: b"P6\n65536 65536\n255\n", "50 megapixels"),
        (lambda: b"P6\n2 2\n255\n" + bytes(11), "damaged or cut off"),
        (lambda: b"P6\n2 2\n255\n" + bytes(16), "damaged or cut off"),
        (lambda: b"P6\n2 2\n65535\n" + bytes(24), "header is damaged"),
        (lambda: b"P6\n0 2\n255\n", "header is damaged"),
        (lambda: b"P6\n" + b"9" * 5000 + b" 2\n255\n", "header is damaged"),
        (lambda: b"P6\n2 ", "header is damaged"),
        (lambda: b"P6\n1 1\n255\n\n\n\n", "no board"),
        (lambda: b"P6\n1 600000\n255\n" + bytes(1_800_000), "no board"),
    ],
)
def test_what_is_no_board_is_refused(make, cause):
    with pytest.raises(ImageError, match=cause):
        read_screenshot(make())


def test_two_boards_are_not_taken_for_one():
    one = Shot(WON, random.Random(0)).image
    both = Image.new("RGB", (3 * one.width, one.height))
    both.paste(one)
    both.paste(one, (2 * one.width, 0))
    both.save(file := io.BytesIO(), "PNG")
    with pytest.raises(ImageError, match="several boards"):
        read_screenshot(file.getvalue())


@pytest.mark.parametrize("seeds", [range(6), slow(range(6, 150))])
def test_a_title_just_above_the_board_is_no_row(seeds):
    for seed in seeds:
        clues, shot = random_shot(seed, screens=["phone"])
        if shot.theme.N is None:  # its last row may be in doubt, title or no title
            continue
        middle, size = shot.left + 2.5 * shot.step, round(shot.tile * shot.rng.uniform(0.4, 0.8))
        ink = "#000000" if shot.theme.page == "#ffffff" else "#ffffff"
        title = shot.rng.choice(["WORDLE", "Wordle Game"])
        shot.draw.rectangle((0, 0, shot.image.width, shot.top - 2), shot.theme.page)
        shot.draw.text(
            (middle, shot.top - 0.55 * shot.step), title, ink, font(FONTS[0], size), "mm"
        )
        assert read_screenshot(shot.saved()) == clues, seed


@pytest.mark.parametrize("typed", ["p", "glen", "women"])
def test_a_typed_last_row_of_filled_tiles_is_not_hidden(typed):
    clues = tuple((guess, "NNNNG") for guess in ("query", "linky", "tizzy", "jumpy", "foggy"))
    shot = Shot(clues, random.Random(0), "slate", typed=typed)
    assert read_screenshot(shot.saved()) == clues


def test_a_grey_last_row_is_played_though_no_other_tile_is_grey():
    clues = (*[("least", "YYYYY")] * 5, ("jumpy", "NNNNN"))
    assert read_screenshot(Shot(clues, random.Random(0), "slate").saved()) == clues


@pytest.mark.parametrize("seeds", [range(6), slow(range(6, 150))])
def test_an_upside_down_board_is_never_another_game(seeds):
    read = 0
    for seed in seeds:
        clues, shot = random_shot(seed)
        shot.image = shot.image.rotate(180)
        with suppress(ImageError):
            assert read_screenshot(shot.saved()) == clues, seed
            read += 1
    assert read >= 0.8 * len(seeds)


def test_letters_that_look_alike_upside_down_do_not_turn_a_game():
    shot = Shot([("swims", "NYNNN")], random.Random(0))
    shot.image = shot.image.rotate(180)
    with suppress(ImageError):
        assert read_screenshot(shot.saved()) == (("swims", "NYNNN"),)
    grid = Shot([("", "NYNNN"), ("", "GGGGG")], random.Random(0), "light")
    grid.image = grid.image.rotate(180)
    with pytest.raises(ImageError, match="upside down"):
        read_screenshot(grid.saved())


@pytest.mark.parametrize(("form", "size"), [("AVIF", None), slow("JPEG", (8192, 6144))])
def test_what_newer_phones_save(form, size):
    clues, shot = random_shot(1, screens=["crop"])
    if size:
        (photo := Image.new("RGB", size, shot.theme.page)).paste(ImageOps.contain(shot.image, size))
        shot.image = photo
    assert read_screenshot(shot.saved(form)) == clues
