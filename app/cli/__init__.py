"""The `oddsheet` command."""

from importlib import import_module
from pkgutil import iter_modules

import click


class _Commands(click.Group):
    """Each module here holds the command of its own name, and is imported only to run it."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in iter_modules(__path__) if not module.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_Commands)
@click.version_option(package_name="oddsheet")
def main() -> None:
    """A guided worksheet for Bayes' rule in odds form."""
