"""The `oddsheet` command."""

from importlib import import_module

import click

_NAMES = ["serve", "solve", "backup", "restore"]


class _Commands(click.Group):
    """Each command is in the module of its name, which is imported only when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _NAMES

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _NAMES:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_Commands)
@click.version_option(package_name="oddsheet")
def main() -> None:
    """A guided worksheet for Bayes' rule in odds form."""
