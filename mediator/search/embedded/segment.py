"""A segment: one file, written once, with the postings and columns of some books.

It is a zip, for the checksums, which are checked on opening so that damage is not met in the middle of a search.
Each part is read when it is first wanted. The file stays open, so a search outlasts its being merged away.
"""

import json
import os
import uuid
from functools import cached_property
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

import numpy as np

from mediator.search.embedded.arrays import Numbers
from mediator.search.embedded.postings import PostingsReader
from mediator.search.embedded.values import Values

SUFFIX = ".segment"


class Segment:
    def __init__(self, path: Path) -> None:
        self.name = path.name
        self.stamp = file_stamp(path)
        self._archive = ZipFile(path)
        if damaged := self._archive.testzip():
            raise BadZipFile(f"{damaged} in {self.name} is damaged")
        self._numbers: dict[str, Numbers] = {}
        self._values: dict[str, Values] = {}
        self.size = len(self.numbers("id"))

    @cached_property
    def postings(self) -> PostingsReader:
        return PostingsReader(self._archive.read("terms"), self._archive.read("postings"))

    def numbers(self, column: str) -> Numbers:
        if column not in self._numbers:
            self._numbers[column] = np.frombuffer(self._archive.read(column), "<f8")
        return self._numbers[column]

    def values(self, column: str) -> Values:
        if column not in self._values:
            documents, codes = (
                np.frombuffer(self._archive.read(f"{column}/pairs"), "<u4").astype(np.int64).reshape(2, -1)
            )
            self._values[column] = Values(json.loads(self._archive.read(f"{column}/texts")), documents, codes)
        return self._values[column]


def file_stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def save_segment(
    folder: Path, postings: tuple[bytes, bytes], numbers: dict[str, Numbers], values: dict[str, Values]
) -> Segment:
    path = folder / f"{uuid.uuid4().hex}{SUFFIX}"
    with path.open("wb") as file:
        with ZipFile(file, "w") as archive:
            archive.writestr(ZipInfo("terms"), postings[0])
            archive.writestr(ZipInfo("postings"), postings[1])
            for name, cells in numbers.items():
                archive.writestr(ZipInfo(name), cells.astype("<f8").tobytes())
            for name, column in values.items():
                texts = json.dumps(column.texts, ensure_ascii=False, separators=(",", ":"))
                archive.writestr(ZipInfo(f"{name}/texts"), texts.encode(errors="surrogatepass"))
                archive.writestr(ZipInfo(f"{name}/pairs"), np.array([column.documents, column.codes], "<u4").tobytes())
        file.flush()
        os.fsync(file.fileno())
    return Segment(path)
