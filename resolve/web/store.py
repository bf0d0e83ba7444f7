"""What a served fight keeps beside its journal: the tokens, the seats, and the picks that are not yet revealed."""

import json
from base64 import b64decode, b64encode
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from card_data.common import limits
from card_data.common.errors import InputError, Problem, excerpt
from card_data.common.files import read_bytes, write_files
from card_data.reading.rosters.links import refuse_link
from card_web.guard import new_token

FORMAT = 1
_START_ANEW = "Delete it, and have the players scan the new code. The fight itself is safe in its journal."
Token = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class _Kept(BaseModel):
    model_config = ConfigDict(frozen=True)


class Pick(_Kept):
    """A throw in the notation. If its draw is to be `dealt`, the one written there only holds the place.

    `by` is the one token that may see it, and `footing` sums up what its fighter could do when it was made.
    """

    throw: str
    dealt: bool
    by: Token
    footing: int


class Phone(_Kept):
    """`device` is a page's own secret, by which it is given the same token again. `fighters` are typed names."""

    token: Token
    device: str
    fighters: tuple[str, ...]


class Store(_Kept):
    """`revision` is the fight's when the `picks` were written, and `earlier` counts the lines of the fights before it.

    `deal` is the seed of the dealt draws.
    """

    referee: Token = Field(default_factory=new_token)
    join: Token = Field(default_factory=new_token)
    table: Token = Field(default_factory=new_token)
    deal: int
    port: int = Field(default=0, ge=0, le=65535)
    lan: bool = False
    public_url: str = ""
    address: str = ""
    door_open: bool = True
    hide_health: bool = False
    phones: tuple[Phone, ...] = Field(default=(), fail_fast=True)
    earlier: int = 0
    revision: int = 0
    picks: dict[str, Pick] = Field(default_factory=dict)

    @property
    def referee_url(self) -> str:
        """The referee's page, on this computer."""
        return f"http://127.0.0.1:{self.port}/?token={self.referee}"


def store_of(journal: Path) -> Path:
    """Where a journal's seats are kept."""
    return journal.with_name(f"{journal.name.removesuffix('.jsonl')}.seats.json")


def write_store(journal: Path, store: Store) -> None:
    """Replace the file whole. The picks are in Base64, so that a glance at it spoils nothing."""
    fields, path = store.model_dump(mode="json"), store_of(journal)
    fields["picks"] = b64encode(json.dumps(fields["picks"]).encode()).decode()
    write_files({path: json.dumps({"format": FORMAT, **fields}).encode() + b"\n"}, private=True)


def read_store(journal: Path) -> Store | None:
    """None if the fight has never been served. Raises `InputError`."""
    path = store_of(journal)
    refuse_link(path)
    if not path.exists():
        return None
    if path.stat().st_size > limits.SEATS_BYTES:
        message = f"The file of this fight's seats is past the limit of {limits.SEATS_BYTES // 2**20} MiB."
        raise InputError(Problem("limit", message, _START_ANEW, str(path)))
    try:
        fields = json.loads(read_bytes(path))
        if fields["format"] != FORMAT:
            message = f"The seats are in format {excerpt(fields['format'])}, and this release reads format {FORMAT}."
            raise InputError(Problem("format", message, "Upgrade throwdown-kit.", str(path)))
        return Store.model_validate(fields | {"picks": json.loads(b64decode(fields["picks"]))})
    except (ValueError, KeyError, TypeError, RecursionError):
        message = "The file of this fight's seats is damaged."
        raise InputError(Problem("seats", message, _START_ANEW, str(path))) from None
