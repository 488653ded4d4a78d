"""Playing a game here, and getting help with one that is played elsewhere."""

from collections.abc import Sequence
from dataclasses import replace

from scoredle.actions.player import Player, Settings
from scoredle.bots.strategies import OPTIMAL
from scoredle.errors import ContradictionError, PatternError, ScoredleError, UnknownGameError
from scoredle.game.boards import AnyPosition, Boards
from scoredle.game.corrections import Correction, corrections
from scoredle.game.match import Adversary, Match
from scoredle.game.position import unfinished
from scoredle.game.saved import SavedGame, past_puzzle, replay
from scoredle.game.variants import Variant
from scoredle.hints.checks import Check, check
from scoredle.hints.hints import LISTED, Hint, hint_within
from scoredle.hints.nudges import nudges_within
from scoredle.notices import pass_on
from scoredle.reviews.answers import past_answer
from scoredle.reviews.counts import notices_on_unlisted
from scoredle.words.dictionary import Dictionary, with_played
from scoredle.words.puzzle_numbers import puzzle_day

_TAPS = "NY", "YG", "GN"  # what one tap makes of a tile


def begin(
    player: Player,
    start: AnyPosition,
    variant: Variant,
    answer: str | None = None,
    seed: int | None = None,
    daily: bool = False,
    puzzle: int | None = None,
) -> SavedGame:
    """A new game, or today's daily puzzle as far as it has been played.

    A past `puzzle` of the NYT is played as practice, under a prior that cannot know it.
    If it has been begun, it goes on.
    """
    if puzzle is not None:
        if answer is not None or seed is not None or daily or variant != Variant():
            raise ScoredleError("A past puzzle has its own answer, on one board", setting="date")
        words = player.words(Settings.of(start))
        for saved in player.archive.unfinished():
            if past_puzzle(saved) == puzzle and saved.words == words.lexicon.base_name:
                return saved
        answer = past_answer(words, puzzle_day(puzzle), player.calendar, player.today)
        start = variant.start(player.timeless(Settings.of(start)), start.mode, start.max_guesses)
    game = variant.new_game(start, answer, seed, daily, player.today)
    return player.archive.start(game, daily, player.today, puzzle)


def play(
    player: Player, saved: SavedGame, word: str, turn: int | None = None, mode: str | None = None
) -> SavedGame:
    """`turn` counts the guesses that the player has seen. The first guess settles the `mode`."""
    if not saved.guesses:
        saved = replace(saved, mode=mode or saved.mode)
    dictionary = player.dictionary(player.settings_for(saved))
    return player.archive.play(saved, word, dictionary, turn)


def nudge(player: Player, game: AnyPosition | Match, strategy: str = OPTIMAL) -> list[str]:
    if isinstance(game, Match) and not isinstance(game, Adversary):
        game = game.position
    return player.search(nudges_within, game, strategy)


def check_guess(player: Player, game: AnyPosition | Match, word: str) -> Check:
    if isinstance(game, Adversary):
        raise ScoredleError("Guesses against the adversary are not graded")
    if isinstance(game, Match):  # a game that is played here keeps to its list
        return player.search(check, game.position, game.position.dictionary.lookup(word))
    note_unlisted(game.with_clues(()), word)
    return player.search(check, game, word)


def advise(
    player: Player, position: AnyPosition, strategy: str = OPTIMAL, top: int = LISTED
) -> Hint:
    return player.search(hint_within, unfinished(position, Boards), strategy, top)


def repair(
    player: Player, start: AnyPosition, clues: Sequence[tuple[str, str]]
) -> list[Correction[AnyPosition]]:
    """Tiles that may be mistyped, if the clues leave no word or no likely one on some board.

    Those that leave a likely word come first, and among them those that lack just one tap.
    """

    def is_obscure(fix: Correction[AnyPosition]) -> bool:
        return fix.position.boards[fix.board - 1].widened

    try:
        boards = start.with_clues(clues).boards
    except (ContradictionError, PatternError):
        fixes = corrections(start, clues)
    else:
        obscure = [n for n, board in enumerate(boards, 1) if board.widened and not board.won]
        found = corrections(start, clues) if obscure else []
        fixes = [fix for fix in found if fix.board in obscure and not is_obscure(fix)]
    return sorted(fixes, key=lambda fix: (is_obscure(fix), fix.was + fix.colour not in _TAPS))


def note_unlisted(position: AnyPosition, coming: str = "") -> None:
    """Name the words of a game elsewhere that may be slips of the finger."""
    words = with_played(position.dictionary, [coming])
    played = [*(clue.guess for clue in position.clues), words.lexicon.spelling.normalise(coming)]
    pass_on(notices_on_unlisted(words, played))


def latest_unfinished(player: Player, words: Dictionary | None, variant: str | None) -> SavedGame:
    """On this list, or on any that the player has."""
    for saved in player.archive.unfinished():
        is_wanted = (
            (saved.words, saved.length) == (words.name, words.length)
            if words
            else player.has(player.settings_for(saved))
        )
        if is_wanted and variant in (None, saved.variant):
            return saved
    game = "game" if variant is None else f"game ({variant})"
    where = f" on the word list {words.name}" if words else ""
    raise UnknownGameError(f"There is no unfinished {game}{where}")


def match_of(player: Player, saved: SavedGame) -> Match:
    return replay(saved, player.dictionary(player.settings_for(saved)))
