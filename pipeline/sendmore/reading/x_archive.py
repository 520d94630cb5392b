"""Finds the owner's public posts in the archive that X gives its users."""

import re
from zipfile import ZipFile

_POSTS = re.compile(r"(?:[^/]+/)?data/(?:note-|community-)?tweets?(?:-part\d+)?\.js")


def contents(archive: ZipFile) -> tuple[str | None, list[str]] | None:
    """The account's name, and its files of posts; None if this zip is no such archive.

    Direct messages and liked posts are left alone.
    """
    posts = sorted(filter(_POSTS.fullmatch, archive.namelist()))
    if not posts:
        return None
    account = f"{posts[0].rpartition('/')[0]}/account.js"
    if account not in archive.namelist():
        return None, posts
    with archive.open(account) as stream:
        match = re.search(rb'"username"\s*:\s*"(\w+)"', stream.read(1 << 16))
    return f"@{match[1].decode()}" if match else None, posts
