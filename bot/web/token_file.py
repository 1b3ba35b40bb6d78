"""`serve.json`, which keeps the token and the port between runs, so that a saved address stays valid."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.storage import user_folder
from bot.text import Notify
from bot.versioned import JsonFile

FORMAT = 1


class StoredAddress(Struct):
    """An empty `token` and a `port` of 0 mean that none is stored."""

    format: int = FORMAT
    token: Annotated[str, Meta(pattern=r"\A(?:[A-Za-z0-9_-]{22,200})?\Z")] = ""
    port: Annotated[int, Meta(ge=0, le=65535)] = 0


def open_token_file(notify: Notify) -> JsonFile[StoredAddress]:
    return JsonFile(user_folder() / "serve.json", StoredAddress, FORMAT, notify, is_private=True)
