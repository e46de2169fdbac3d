"""Reading the OEIS from a checkout of `oeis/oeisdata`, or from its site. Nothing else here uses the network."""

import gzip
import json
import re
import time
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date, datetime
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import Request, urlopen
from urllib.robotparser import RobotFileParser

from puzzletables.core.errors import InputError

_AGENT = "puzzletables"
_PATIENCE = 60  # seconds
_MOST_BYTES = 2**28
_TERM = "-?[0-9]+"
_DATA_LINE = re.compile(r"^%[STU] A[0-9]{6} (.*)", re.MULTILINE)
_LAST_INDEX = re.compile(r">\s*Table of n, *a\(n\),? for n *= *-?[0-9]+ *\.\.+ *([0-9]+)\.? *(<|\((?![^<]*flatten))")
"""The one wording of a link that gives an index. Others, such as "Rows n = 0..14, flattened", count something else."""
_LFS_POINTER = "version https://git-lfs"


class Revision(NamedTuple):
    """An entry as its source has it."""

    title: str
    offset: int
    terms: list[int]
    revised: str
    has_bfile: bool
    bfile_ends: int | None
    """The last index of the b-file, where its link says so."""


def _revision(number: str, name: str, data: str, offset: str, revised: str, links: Iterable[str]) -> Revision:
    if not re.fullmatch(f"{_TERM}(,{_TERM})*", data) or not name:
        raise ValueError("no name or no terms")
    link = next((one for one in links if re.search(rf"/b{number[1:]}(_[0-9]+)?\.txt", one)), "")
    title = " ".join("".join(letter if letter.isprintable() else " " for letter in name).split())
    first, terms = int(offset.split(",")[0]), [int(term) for term in data.split(",")]
    stated = _LAST_INDEX.search(link)
    ends = int(stated[1]) if stated and int(stated[1]) >= first + len(terms) - 1 else None
    return Revision(title, first, terms, revised, bool(link), ends)


def bfile_terms(number: str, text: str, ends: int | None) -> dict[int, str]:
    """Refuse a b-file with a gap, or one that stops before the index that its entry promises."""
    terms: dict[int, str] = {}
    for place, line in enumerate(text.split("\n"), start=1):
        if content := line.partition("#")[0].strip():
            pair = re.fullmatch(rf"(-?[0-9]{{1,18}})\s+({_TERM})", content)
            if not pair or (terms and int(pair[1]) != next(reversed(terms)) + 1):
                raise InputError(f"the b-file of {number} is cut off or damaged at line {place}")
            terms[int(pair[1])] = pair[2]
    if not terms or (ends is not None and max(terms) < ends):
        raise InputError(f"the b-file of {number} is cut off")
    return terms


class Checkout:
    """Entries are in the internal format, https://oeis.org/eishelp1.html."""

    pause = 0.0

    def __init__(self, folder: Path) -> None:
        if not (folder / "seq").is_dir():
            raise InputError(f"{folder} is neither a URL nor a checkout of oeis/oeisdata, which has a folder seq")
        self.folder = folder

    def _text(self, *parts: str) -> str | None:
        path = self.folder.joinpath(*parts)
        return path.read_text(encoding="utf-8-sig", errors="replace") if path.exists() else None

    def entry(self, number: str) -> Revision | None:
        if (text := self._text("seq", number[:4], f"{number}.seq")) is None:
            return None
        lines = defaultdict(list)
        for letter, content in re.findall(rf"^%(\w) {number} ?(.*)", text, re.MULTILINE):
            lines[letter].append(content.strip())
        try:
            day = re.search(r"[A-Z][a-z]{2} [0-9]{2} [0-9]{4}", lines["I"][0])
            revised = datetime.strptime(day[0], "%b %d %Y").date().isoformat() if day else ""
            data = "".join(lines["S"] + lines["T"] + lines["U"])
            return _revision(number, lines["N"][0], data, lines["O"][0], revised, lines["H"])
        except (IndexError, ValueError):
            raise InputError(f"{number}.seq in {self.folder} is cut off, or not in the internal format") from None

    def bfile(self, number: str, revision: Revision) -> str | None:
        """A checkout has only a pointer until Git LFS fetches the file."""
        text = self._text("files", number[:4], f"b{number[1:]}.txt")
        return None if text is None or text.startswith(_LFS_POINTER) else text

    def data(self, runs: Collection[str]) -> Iterator[tuple[str, str]]:
        """The number and the terms of every entry."""
        for path in self.folder.glob("seq/A???/A??????.seq"):
            yield path.stem, "".join(map(str.strip, _DATA_LINE.findall(path.read_text("utf-8", "replace"))))


class Site:
    """Entries are in JSON, which shows when a reply is cut off. The site's robots.txt sets the pace and the paths."""

    def __init__(self, url: str) -> None:
        self.url, self.pause, self.robots = url.rstrip("/"), 0.0, RobotFileParser()
        self.robots.parse((self._download(urljoin(url, "/robots.txt")) or b"").decode(errors="replace").splitlines())
        self.pause = float(self.robots.crawl_delay(_AGENT) or 0)
        self.may_search = self.robots.can_fetch(_AGENT, f"{self.url}/search?q=")

    def _download(self, url: str) -> bytes | None:
        """None if there is no such page."""
        time.sleep(self.pause)
        try:
            with urlopen(Request(url, headers={"User-Agent": _AGENT}), timeout=_PATIENCE) as reply:
                content = reply.read(_MOST_BYTES)
                if reply.length or reply.read(1):
                    raise InputError(f"the reply from {url} is cut off, or too long")
                return content
        except HTTPError as error:
            error.close()
            if error.code == HTTPStatus.NOT_FOUND:
                return None
            raise InputError(f"{url} answered with the status {error.code}") from None
        except (OSError, HTTPException) as error:
            raise InputError(f"no whole reply from {url}: {getattr(error, 'reason', type(error).__name__)}") from None

    def _get(self, path: str) -> bytes | None:
        if not self.robots.can_fetch(_AGENT, self.url + path):
            raise InputError(f"the robots.txt of {self.url} forbids {path}; use a checkout of oeis/oeisdata")
        return self._download(self.url + path)

    def _records(self, path: str) -> dict[str, dict[str, Any]]:
        """A reply is one record, null, or a list of them that may stand under `results`."""
        content = self._get(path)
        try:
            reply = None if content is None else json.loads(content)
            records = reply.get("results", [reply]) if isinstance(reply, dict) else reply
            return {f"A{record['number']:06d}": record for record in records or ()}
        except (ValueError, TypeError, KeyError):
            raise InputError(f"the reply from {self.url}{path} is cut off, or not the OEIS's JSON") from None

    def _search(self, query: str) -> dict[str, dict[str, Any]]:
        return self._records("/search?" + urlencode({"q": query, "fmt": "json"}, safe=":,"))

    def entry(self, number: str) -> Revision | None:
        records = self._search(f"id:{number}") if self.may_search else self._records(f"/{number}?fmt=json")
        if (record := records.get(number)) is None:
            return None
        try:
            revised = date.fromisoformat(record["time"][:10]).isoformat() if "time" in record else ""
            return _revision(number, record["name"], record["data"], record["offset"], revised, record.get("link", ()))
        except (ValueError, TypeError, KeyError, AttributeError):
            raise InputError(f"{self.url} has no usable name, terms, offset or date for {number}") from None

    def bfile(self, number: str, revision: Revision) -> str | None:
        content = self._get(f"/{number}/b{number[1:]}.txt") if revision.has_bfile else None
        return None if content is None else content.decode("utf-8-sig", "replace")

    def data(self, runs: Collection[str]) -> Iterator[tuple[str, str]]:
        """The number and the terms of entries that may hold these runs: the first page of a search, or else all."""
        if self.may_search:
            for run in runs:
                yield from ((number, str(record.get("data"))) for number, record in self._search(run).items())
            return
        try:
            text = gzip.decompress(self._get("/stripped.gz") or b"").decode(errors="replace")
        except (OSError, EOFError, zlib.error):
            text = ""
        if not text:
            raise InputError(f"{self.url}/stripped.gz is missing, cut off or damaged")
        yield from ((line[1], line[2]) for line in re.finditer(r"^(A[0-9]{6}) (.*)", text, re.MULTILINE))


def open_source(given: str) -> Checkout | Site:
    if not re.match("https?://", given):
        return Checkout(Path(given))
    try:
        return Site(given)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{given} is not a usable URL: {error}") from None
