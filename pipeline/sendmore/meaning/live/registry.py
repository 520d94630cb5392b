"""Finds the live source that the settings name."""

from dataclasses import dataclass
from importlib.metadata import entry_points

from pydantic import ValidationError

from sendmore.errors import BadInput
from sendmore.meaning.live.source import SourceSettings, TextSource
from sendmore.settings.complaints import complaint, nearest
from sendmore.settings.model import Meaning

ENTRY_POINT_GROUP = "sendmore.sources"


@dataclass(frozen=True)
class SourceFactory:
    """A source as it travels to the actor that uses it."""

    name: str
    kind: type[TextSource]
    settings: SourceSettings

    def build(self) -> TextSource:
        """Makes the source."""
        return self.kind(self.settings)


def live_names() -> list[str]:
    """The built-in live sources, and the plug-ins that are installed."""
    return ["x", "wiki", *sorted(entry_points(group=ENTRY_POINT_GROUP).names)]


def find_source(meaning: Meaning, needs_token: bool = True) -> SourceFactory:
    """Checks the settings of one of the `live_names`."""
    if meaning.source == "x":
        from sendmore.meaning.live.x import XSettings, XSource, find_token

        token = find_token(meaning.x.token_file) if needs_token else "unused"
        fields = meaning.x.model_dump(exclude={"token_file"}) | {"token": token}
        return SourceFactory("x", XSource, XSettings.model_validate(fields))
    if meaning.source == "wiki":
        from sendmore.meaning.live.wiki import WikiSettings, WikiSource

        return SourceFactory("wiki", WikiSource, WikiSettings(**meaning.wiki.model_dump()))
    kind = _load_plugin(meaning.source)
    try:
        return SourceFactory(
            meaning.source, kind, kind.Settings(**meaning.plugins.get(meaning.source, {}))
        )
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        key = f"meaning.plugins.{meaning.source}.{field}"
        if fault["type"] == "extra_forbidden":
            right = nearest(field, kind.Settings.model_fields)
            raise BadInput(f"there is no setting {key}; did you mean {right}?") from None
        need = "must be set" if fault["type"] == "missing" else complaint(fault["msg"])
        raise BadInput(f"{key} {need}") from None


def _load_plugin(name: str) -> type[TextSource]:
    try:
        kind = entry_points(group=ENTRY_POINT_GROUP)[name].load()
    except Exception as error:
        raise BadInput(f"the plug-in {name} cannot be loaded: {error!r}") from None
    if not (isinstance(kind, type) and issubclass(kind, TextSource)):
        raise BadInput(f"the plug-in {name} is not a subclass of sendmore.TextSource")
    return kind
