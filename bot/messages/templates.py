"""Mail templates, which emit blocks.

A template's own text and the values in it become paragraphs. `{{ Offer("Publish", "PUBLISH") }}` emits that block as a
value, and `{% filter bullet %}...{% endfilter %}` makes a block of the text that it encloses.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from jinja2.nativetypes import NativeEnvironment

from bot import render
from bot.messages import blocks
from bot.messages.blocks import Block, blocks_of


class BlockEnvironment(NativeEnvironment):
    """Keeps what a template, a macro or a filter block emits as a list of values."""

    concat = list  # type: ignore[assignment]


def _flat(output: Iterable[object]) -> Iterator[Block | str]:
    for value in output:
        if isinstance(value, list | tuple):
            yield from _flat(value)
        else:
            yield value if isinstance(value, Block) else str(value)


def _blocks(output: Iterable[object]) -> list[Block]:
    runs = groupby(_flat(output), lambda value: isinstance(value, Block))
    return blocks_of([list(run) if are_blocks else "".join(map(str, run)) for are_blocks, run in runs])


def _text(output: Iterable[object]) -> str:
    return "".join(map(str, _flat(output))).strip()


@cache
def _environment() -> BlockEnvironment:
    jinja = BlockEnvironment(loader=render.environment().loader, extensions=["jinja2.ext.do"], **render.OPTIONS)
    jinja.globals.update({kind.__name__: kind for kind in Block.__subclasses__()})
    jinja.filters.update(
        render.environment().filters,
        blocks=blocks_of,
        bullet=lambda output: blocks.Bullets([_text(output)]),
        paragraph=lambda output, style: blocks.Paragraph(_text(output), style),
        plain_only=lambda output, file_name="": blocks.PlainOnly(_blocks(output), file_name),
    )
    jinja.tests.update(render.environment().tests)
    return jinja


def from_template(name: str, /, **variables: object) -> list[Block]:
    return _blocks(_environment().get_template(name).generate(variables))
