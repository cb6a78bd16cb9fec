"""The seal near the end of a page, picture or prior: its kind, and a digest of all the rest.

It tells a file that is still as tgfast wrote it from one that somebody has edited since.
"""

import os
import re
import zlib
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["report", "sheet", "figure", "plot", "prior"]

_SEAL = re.compile(rb"tgfast ([a-z]+) sha256:[0-9a-f]{32}")
_TAIL_BYTES = 2**12
_END_OF_PNG = b"\0\0\0\0IEND"
# By suffix: how the format holds a remark, and the last part of a file, which that must precede.
_REMARKS = {
    ".html": (b"<!-- %b -->\n", b""),
    ".htm": (b"<!-- %b -->\n", b""),
    ".svg": (b"<!-- %b -->\n", b""),
    ".tex": (b"%% %b\n", b""),
    ".asy": (b"// %b\n", b""),
    ".pdf": (b"%% %b\n", b"startxref"),
    ".json": (b',\n "seal": "%b"', b"\n}"),
}


def sealed(content: bytes, kind: Kind, suffix: str) -> bytes:
    seal = f"tgfast {kind} sha256:{sha256(content).hexdigest()[:32]}".encode()
    remark, ending = _remark(seal, kind, suffix)
    place = content.rindex(ending)
    return content[:place] + remark + content[place:]


def objection_to(path: Path, kind: Kind) -> str | None:
    """Why the file is not one of this kind as tgfast wrote it, if it is not."""
    with path.open("rb") as file:  # only the end, since the file may be anything, of any size
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
        seals = list(_SEAL.finditer(file.read()))
    if not seals:
        return f"it lacks the seal of a {kind} that tgfast wrote"
    if (found := seals[-1][1].decode()) != kind:
        return f"it is a {found}, not a {kind}"
    content, (remark, ending) = path.read_bytes(), _remark(seals[-1][0], kind, path.suffix)
    before, _, after = content.rpartition(remark)
    if ending in after and sealed(before + after, kind, path.suffix) == content:
        return None
    return "it has been edited since tgfast wrote it"


def _remark(seal: bytes, kind: Kind, suffix: str) -> tuple[bytes, bytes]:
    suffix = ".json" if kind == "prior" else suffix.lower()  # a prior may have any name
    if suffix == ".png":
        text = b"Comment\0" + seal
        chunk = b"tEXt" + text
        return len(text).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4), _END_OF_PNG
    form, ending = _REMARKS[suffix]
    return form % seal, ending
