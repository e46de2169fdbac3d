"""`RECORDS`: the records as a results folder, built on first use in the user's cache.

Heavy libraries are imported on use, so that `import puzzletables` is instant.
"""

import hashlib
import json
import os
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from puzzletables.core.caches import is_ours, temporary_cache, user_cache
from puzzletables.core.fingerprint import digest, fingerprint
from puzzletables.core.project import RESOURCES

_SIZES = ".sizes.json"
_KEPT_UNUSED = 30 * 24 * 3600  # seconds; another install may share the cache


def write_results(resources: Path, results: Path) -> None:
    """Every table, the certificates and the b-files. The records must pass every check but of certificates' steps."""
    from puzzletables.families.gathered import DERIVATIONS, GRADES, TERM_GRADES
    from puzzletables.families.index import TABLES
    from puzzletables.families.results import read_table
    from puzzletables.pipeline.checks import require_passed, write_checks
    from puzzletables.publish.datapackage import data_package
    from puzzletables.publish.formulas.guessing import write_conjectures
    from puzzletables.publish.oeis.bfiles import bfiles
    from puzzletables.reference.record_tables import PROVENANCE, TABLES_OF, findings_of, tables_of
    from puzzletables.reference.records import read_folder
    from puzzletables.storage.files import write_file, write_folder
    from puzzletables.storage.parquet import write_table
    from puzzletables.verify.tables.folder import check_records
    from puzzletables.verify.tables.grades import derivation_rows, term_grade_frame

    verdict, records = check_records(resources, by_hash=True), read_folder(resources / "records")
    verdict.require_passed()
    rows = tables_of(records) | {GRADES.name: verdict.grades}
    rows[TERM_GRADES.name] = term_grade_frame(verdict.term_grades).to_dicts()
    rows[DERIVATIONS.name] = list(derivation_rows(verdict.derived))
    whole = {name: one["path"] for one in records["families"] for name in TABLES_OF[one["family"]]}
    for name, table in TABLES.items():
        write_table(results, table, read_table(whole[name], name) if name in whole else rows.get(name, []))
    write_checks(results, findings_of(records), resources, against_records=False)
    require_passed(results)
    write_conjectures(results)
    kept = (resources / "records" / "certificates" / one.file for one in verdict.certificates)
    write_folder(results / "certificates", ((path.name, path.read_bytes()) for path in kept))
    write_folder(results / "bfiles", bfiles(results, resources).items())
    write_file(results / "datapackage.json", json.dumps(data_package(results), indent=1) + "\n")
    write_file(results / PROVENANCE, json.dumps({"source": "records"}) + "\n")


def _name(resources: Path) -> str:
    """A hash of all that the folder is made from."""
    from puzzletables.reference.published import REFRESHED

    files = sorted(
        path for part in ("records", "published") for path in (resources / part).rglob("*") if path.is_file()
    )
    files += filter(Path.exists, [REFRESHED])
    return digest(
        [fingerprint(Path(__file__)), *((one.name, hashlib.sha256(one.read_bytes()).digest()) for one in files)]
    )


def _is_whole(folder: Path) -> bool:
    with suppress(OSError, ValueError):
        return all((folder / name).stat().st_size == size for name, size in json.loads((folder / _SIZES).read_bytes()))
    return False


def _build(resources: Path, folder: Path) -> None:
    """It takes no lock: processes that start together each make a draft, and the first one stays."""
    for old in filter(Path.is_dir, folder.parent.iterdir()):
        with suppress(FileNotFoundError):
            if (old == folder and not _is_whole(old)) or time.time() - old.stat().st_mtime > _KEPT_UNUSED:
                shutil.rmtree(old, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
        write_results(resources, draft := Path(temporary, "results"))
        sizes = [(str(one.relative_to(draft)), one.stat().st_size) for one in draft.rglob("*") if one.is_file()]
        (draft / _SIZES).write_text(json.dumps(sizes))
        try:
            draft.rename(folder)
        except OSError:
            if not _is_whole(folder):
                raise


def records_folder(resources: Path) -> Path:
    """The results folder of the records in `resources`. One that is missing or damaged is built."""
    cache = (user_cache() / "puzzletables").absolute()
    folder = (cache if is_ours(cache) else temporary_cache()) / "records" / _name(resources)
    if not _is_whole(folder):
        folder.parent.mkdir(exist_ok=True)
        _build(resources, folder)
    os.utime(folder)
    return folder


def article_source(source: str, run: Path, resources: Path) -> Path:
    """The results folder that `article.source` names."""
    return records_folder(resources) if source == "records" else run


class _Records(os.PathLike[str]):
    """Stands wherever a results folder does."""

    _folder: Path | None = None

    def __fspath__(self) -> str:
        if self._folder is None or not _is_whole(self._folder):
            self._folder = records_folder(RESOURCES)
        return str(self._folder)

    __str__ = __fspath__

    def __repr__(self) -> str:
        return "puzzletables.RECORDS"


RECORDS = _Records()
