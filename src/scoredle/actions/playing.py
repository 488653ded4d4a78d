"""Playing a game here, and getting help with one that is played elsewhere."""

from collections.abc import Sequence
from dataclasses import replace

from scoredle.actions.outcomes import action
from scoredle.actions.player import Player
from scoredle.bots.strategies import OPTIMAL
from scoredle.errors import ContradictionError, PatternError
from scoredle.game.boards import AnyPosition, Boards
from scoredle.game.corrections import Correction, corrections
from scoredle.game.match import Match
from scoredle.game.position import unfinished
from scoredle.game.variants import Variant
from scoredle.reviews.hints import Hint, game_nudges, hint_within
from scoredle.storage.records import SavedGame, replay


@action
def begin(
    player: Player,
    start: AnyPosition,
    variant: Variant,
    answer: str | None = None,
    seed: int | None = None,
    daily: bool = False,
) -> SavedGame:
    """A new game, or today's daily puzzle as far as it has been played."""
    game = variant.new_game(start, answer, seed, daily, player.today)
    return player.archive.start(game, daily, player.today)


@action
def play(
    player: Player, saved: SavedGame, word: str, turn: int | None = None, mode: str | None = None
) -> SavedGame:
    """`turn` counts the guesses that the player has seen. The first guess settles the `mode`."""
    if not saved.guesses:
        saved = replace(saved, mode=mode or saved.mode)
    dictionary = player.dictionary(player.settings_for(saved))
    with player.storing(not saved.guesses, len(saved.guesses) + 1):
        return player.archive.play(saved, word, dictionary, turn)


@action
def nudge(player: Player, saved: SavedGame) -> list[str]:
    return player.search(game_nudges, match_of(player, saved))


@action
def advise(player: Player, position: AnyPosition, strategy: str = OPTIMAL, top: int = 5) -> Hint:
    return player.search(hint_within, unfinished(position, Boards), strategy, top)


@action
def repair(
    player: Player, start: AnyPosition, clues: Sequence[tuple[str, str]]
) -> list[Correction[AnyPosition]]:
    """Tiles that may be mistyped, if the clues leave no word or no likely one on some board."""
    try:
        boards = start.with_clues(clues).boards
    except (ContradictionError, PatternError):
        return corrections(start, clues)
    obscure = [number for number, board in enumerate(boards, 1) if board.widened and not board.won]
    fixes = corrections(start, clues) if obscure else []
    return [
        fix
        for fix in fixes
        if fix.board in obscure and not fix.position.boards[fix.board - 1].widened
    ]


def match_of(player: Player, saved: SavedGame) -> Match:
    return replay(saved, player.dictionary(player.settings_for(saved)))
