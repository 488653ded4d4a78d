"""A strategy as a cheat sheet: one page of HTML, which loads nothing and runs no script."""

from html import escape
from pathlib import Path

from scoredle.game.position import Position
from scoredle.markup import tiles_html
from scoredle.phrases import plural
from scoredle.trees.tree import Tree, cost_of
from scoredle.words.familiar import is_rare


def cheat_sheet(tree: Tree, position: Position) -> str:
    dictionary, cost = position.dictionary, cost_of(tree, position.dictionary)
    capitals = dictionary.capitals

    def branches(node: Tree) -> str:
        """The commonest pattern first."""
        weights = {shown: cost_of(part, dictionary).weight for shown, part in node.branches.items()}
        lines = []
        for shown in sorted(weights, key=lambda shown: -weights[shown]):
            part = node.branches[shown]
            lost = f" (or lost to {', '.join(map(capitals, part.lost))})" if part.lost else ""
            rarity = "uncommon · " * is_rare(dictionary, part.guess)
            line = (
                f"{tiles_html(capitals(node.guess), shown)}<b>{escape(capitals(part.guess))}</b>"
                f"<small>{rarity}{plural(len(part), 'word')}{escape(lost)}</small>"
            )
            inner = branches(part)
            lines.append(
                f"<details><summary>{line}</summary>{inner}</details>"
                if inner
                else f"<p>{line}</p>"
            )
        return "".join(lines)

    given = "".join(f"<p>{tiles_html(capitals(word), shown)}</p>" for word, shown in position.clues)
    facts = (
        f"{plural(len(tree), 'answer')} of {dictionary.name}, {position.mode} mode: "
        f"{cost.mean:.3f} guesses on average, {cost_of(tree).losses:,} lost."
    )
    content = (
        f"<header>{given}<h1>Play {escape(capitals(tree.guess))}</h1><div>{escape(facts)} "
        "Find your colours, and play the word beside them. The commonest come first."
        f"<span class=screen> Open a line to go on.</span></div></header>"
        f"<main>{branches(tree)}</main>"
    )
    return Path(__file__).with_name("sheet.html").read_text("utf-8").replace("$content", content)
