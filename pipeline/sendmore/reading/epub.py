"""Finds an EPUB's title and chapters."""

import posixpath
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

from sendmore.errors import BadInput
from sendmore.reading.decoding import decode
from sendmore.reading.files import display_name, join_blocks

_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
_MAX_XML = 8 << 20


def contents(archive: ZipFile, name: str) -> tuple[str, list[str]] | None:
    """Who wrote what, and the chapters in reading order; None if this zip is no EPUB."""
    if _CONTAINER not in archive.namelist():
        return None
    rootfile = _parse(archive, _CONTAINER, name).find(".//{*}rootfile")
    package_path = "" if rootfile is None else rootfile.get("full-path", "")
    package = _parse(archive, package_path, name)
    folder = posixpath.dirname(package_path)
    paths = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iterfind(".//{*}item")
        if "html" in item.get("media-type", "html")
        and "nav" not in item.get("properties", "").split()
    }
    spine = (reference.get("idref") for reference in package.iterfind(".//{*}itemref"))
    chapters = [paths[chapter] for chapter in spine if chapter in paths]
    if _ENCRYPTION in archive.namelist():
        references = _parse(archive, _ENCRYPTION, name).iterfind(".//{*}CipherReference")
        if {unquote(reference.get("URI", "")) for reference in references} & set(chapters):
            raise BadInput(f"{name} is locked by DRM, so its text cannot be read")
    credits = (package.findtext(f".//{{*}}{field}", "").strip() for field in ("creator", "title"))
    return ", ".join(filter(None, credits)) or posixpath.basename(name), chapters


def _parse(archive: ZipFile, path: str, name: str) -> ElementTree.Element:
    try:
        with archive.open(path) as stream:  # decoded first, as expat lacks multi-byte encodings
            where = f"{name}/{display_name(path)}"
            return ElementTree.fromstring(join_blocks(decode(stream, where), where, _MAX_XML))
    except ElementTree.ParseError as error:
        raise BadInput(f"{name} is a damaged EPUB: {display_name(path)}: {error}") from None
