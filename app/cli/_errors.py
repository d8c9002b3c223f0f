"""What the operator can put right is told in one line, with no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from app.settings import SetupError


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        raise click.ClickException(str(error)) from None
