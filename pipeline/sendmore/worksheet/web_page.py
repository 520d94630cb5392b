"""Web pages, each one file made of the templates, styles and scripts in `web/`."""

from pathlib import Path

from sendmore.worksheet.content import Content

_TEMPLATES = Path(__file__).parent / "web"


def sheet(content: Content) -> bytes:
    """One version of a sheet, to play or print."""
    return _render("sheet.html", content)


def answers(content: Content) -> bytes:
    """The answers and hints of every version."""
    return _render("answers.html", content)


def _render(template: str, content: Content) -> bytes:
    from jinja2 import Environment, FileSystemLoader

    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template(template).render(content).encode()
