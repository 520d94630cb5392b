"""`sendmore config`."""

from sendmore.settings.defaults import default_yaml
from sendmore_cli.terminal import Terminal


def config() -> None:
    """Print the default settings, with comments.

    \b
    Example:
      sendmore config > mine.yaml
    """
    Terminal().write(default_yaml())
