"""Downloads the public data sets that manifests describe, and checks every file."""

import argparse
import errno
import fcntl
import hashlib
import http.client
import shutil
import sys
import urllib.error
import urllib.parse
import urllib.request
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from typing import Any

from . import zipped_maps

TIMEOUT_SECONDS = 30
ATTEMPTS = 3
CHUNK_BYTES = 1 << 16


class FetchError(Exception):
    """A failed download. The message is written for the user."""


class MissingError(FetchError):
    """The source is reachable, but one file is absent or damaged. The other files may still be available."""


@dataclass(frozen=True)
class Entry:
    path: str  # relative to the root of the original data set
    bytes: int | None = None
    sha256: str | None = None
    git_blob: str | None = None

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def source_paths(self) -> tuple[str, str]:
        """The paths to try in a source: the original data set's path, then the bare file name."""
        return self.path, self.name

    @property
    def level(self) -> str:
        """The name without its extensions, which a map and its scenario file share."""
        return self.name.partition(".")[0]

    @property
    def is_zip(self) -> bool:
        return self.name.endswith(".zip")

    @property
    def has_hash(self) -> bool:
        return bool(self.sha256 or self.git_blob)

    def matches(self, file: Path) -> bool:
        """Whether the file is an intact copy of this entry.

        If the manifest has no hash, a zip archive must pass its own checksums, and any other file must start with a
        scenario file's header.
        """
        if not file.is_file() or (self.is_zip and not zipped_maps.contains(file, self.name.removesuffix(".zip"))):
            return False
        if not self.has_hash:
            with file.open("rb") as stream:
                return self.is_zip or b"version" in stream.read(len(b"\xef\xbb\xbfversion"))
        digest = hashlib.sha256() if self.sha256 else hashlib.sha1(b"blob %d\0" % file.stat().st_size)
        with file.open("rb") as stream:
            while chunk := stream.read(CHUNK_BYTES):
                digest.update(chunk)
        return digest.hexdigest() == (self.sha256 or self.git_blob)


@dataclass(frozen=True)
class Case:
    """One way to bake a mesh of the data set for the benchmark."""

    name: str
    file: str
    flags: str
    floor_heights: list[float] | None = None  # without them, the benchmark generates the queries


@dataclass(frozen=True)
class Manifest:
    credit: str
    terms: str
    source: str
    entries: list[Entry]
    warning: str
    cases: list[Case]


def parse_toml(text: str) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        try:
            import tomli as tomllib
        except ImportError as cause:
            raise FetchError("Python 3.10 needs tomli to read a manifest; install python3-tomli") from cause
    return dict(tomllib.loads(text))


def read_manifest(path: Path) -> Manifest:
    try:
        table = parse_toml(path.read_text(encoding="utf-8"))
        if table["version"] != 1:
            raise FetchError(f"{path}: the manifest's version is {table['version']}, not 1")
        entries = [Entry(name, **facts) for name, facts in table["files"].items()]
        cases = [Case(name, **facts) for name, facts in table.get("cases", {}).items()]
        return Manifest(table["credit"], table["terms"], table["source"], entries, table.get("warning", ""), cases)
    except (ValueError, KeyError, TypeError) as cause:
        raise FetchError(f"{path}: the file is not a valid manifest: {cause!r}") from cause


def choose(entries: list[Entry], names: list[str]) -> list[Entry]:
    """Selects entries by map name, or by the name of a folder of maps. With no names, it selects them all."""
    wanted = {name.partition(".")[0].lower() for word in names for name in word.split(",") if name}
    levels = {entry.level.lower(): entry.level for entry in entries}
    for folder in wanted - levels.keys():
        if inside := {entry.level.lower() for entry in entries if folder in entry.path.lower().split("/")}:
            wanted = wanted - {folder} | inside
    if unknown := sorted(wanted - levels.keys()):
        raise FetchError(f"there is no map named {', '.join(unknown)}; choose from {' '.join(levels.values())}")
    return [entry for entry in entries if not wanted or entry.level.lower() in wanted]


def download_rest(url: str, part: Path, max_bytes: int | None) -> None:
    """Appends the missing bytes to the partial file `part`, or starts again if the server cannot resume."""
    have = part.stat().st_size if part.exists() else 0
    request = urllib.request.Request(url, headers={"Range": f"bytes={have}-"} if have else {})
    with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as reply:
        with part.open("ab" if reply.status == HTTPStatus.PARTIAL_CONTENT else "wb") as stream:
            while chunk := reply.read1(CHUNK_BYTES):
                stream.write(chunk)
                if max_bytes is not None and stream.tell() > max_bytes:
                    return
        if reply.length:
            raise http.client.IncompleteRead(b"", reply.length)


def download(url: str, entry: Entry, part: Path) -> bool:
    """Downloads into `part`, retrying after network errors. Returns False if the server has no such file."""
    failure: object = None
    for _ in range(ATTEMPTS):
        resumed = part.exists()
        try:
            download_rest(url, part, entry.bytes)
        except urllib.error.HTTPError as response:
            if response.code in (HTTPStatus.NOT_FOUND, HTTPStatus.FORBIDDEN):
                return False
            if response.code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                failure = response
                continue
        except (urllib.error.URLError, http.client.HTTPException, ConnectionError, TimeoutError) as cause:
            failure = "the connection closed early" if isinstance(cause, http.client.IncompleteRead) else cause
            continue
        if not resumed or entry.matches(part):
            return True
        part.unlink()  # The damage may be in the bytes that an earlier attempt downloaded.
    raise FetchError(f"{url}: {getattr(failure, 'reason', failure)}; run again to resume, or use a folder or mirror")


def copy(original: Path, part: Path) -> bool:
    if original.is_file():
        shutil.copyfile(original, part)
    return original.is_file()


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def obtain(entry: Entry, source: str, part: Path) -> None:
    """Downloads or copies the entry into `part` and checks it. Raises MissingError if there is no intact copy."""
    for source_path in entry.source_paths:
        if is_url(source):
            found = download(f"{source.rstrip('/')}/{urllib.parse.quote(source_path)}", entry, part)
        else:
            found = copy(Path(source, source_path), part)
        if found and entry.matches(part):
            return
        if found:
            part.unlink()
            fault = "does not match its hash" if entry.has_hash else "is damaged, or is some other file"
            raise MissingError(f"{entry.name}: the copy in {source} {fault}")
    raise MissingError(f"{entry.name}: not available from {source}")


def fetch(entry: Entry, source: str, folder: Path) -> str:
    """Fetches one file, which gets its final name only after passing its check. Returns a note of what was done."""
    final, part = folder / entry.name, folder / f"{entry.name}.part"
    if entry.matches(final):
        return "already here"
    if not entry.has_hash and not entry.is_zip:
        part.unlink(missing_ok=True)  # Without a hash, a truncated file cannot be told from a complete one.
    if not entry.matches(part):
        obtain(entry, source, part)
    done = "replaced, as it failed its check" if final.exists() else "fetched"
    part.replace(final)
    return done


def fetch_all(entries: list[Entry], source: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    missing = 0
    with (folder / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Two runs at once would append to the same partial file.
        for number, entry in enumerate(entries, 1):
            try:
                outcome = f"{entry.name}: {fetch(entry, source, folder)}"
                if entry.is_zip:
                    zipped_maps.unpack(folder / entry.name)
            except MissingError as failure:
                outcome = str(failure)
                missing += 1
            print(f"[{number}/{len(entries)}] {outcome}", file=sys.stderr)
    if missing:
        raise FetchError(f"{missing} of {len(entries)} files could not be fetched; the rest are in {folder}")


def entries_in_folder(folder: str, entries: list[Entry]) -> list[Entry]:
    """The entries for the maps that a local folder contains. Such a folder seldom has the whole data set."""
    held = {
        entry.level
        for entry in entries
        if any(Path(folder, source_path).is_file() for source_path in entry.source_paths)
    }
    if not held:
        raise FetchError(f"{folder} has none of the maps, such as {entries[0].name} or {entries[0].path}")
    print(f"{folder} has {len(held)} of the {len({entry.level for entry in entries})} maps.", file=sys.stderr)
    return [entry for entry in entries if entry.level in held]


def fetch_set(manifest: Manifest, entries: list[Entry], source: str, folder: Path) -> None:
    print(f"{manifest.credit}\nTerms: {manifest.terms}", file=sys.stderr)
    if manifest.warning:
        print(f"Warning: {manifest.warning}", file=sys.stderr)
    fetch_all(entries, source, folder)
    unknown = sum(not entry.has_hash for entry in entries)
    checked = f"but {unknown} have no known hash to check against" if unknown else "and they match their hashes"
    print(f"{len(entries)} files are in {folder}, {checked}.")


def run(manifest_paths: list[Path], maps: list[str], source: str | None, folder: Path) -> None:
    manifests = [read_manifest(path) for path in manifest_paths]
    if source and is_url(source) and not maps:
        manifests = manifests[:1]  # A server mirrors one data set.
    entries = choose([entry for manifest in manifests for entry in manifest.entries], maps)
    if source and not is_url(source):
        source = str(Path(source.removeprefix("file://")).expanduser())
        if not Path(source).is_dir():
            raise FetchError(f"{source} is neither a folder nor an http or https URL")
        if not maps:
            entries = entries_in_folder(source, entries)
    failures = []
    for manifest in manifests:
        try:
            if own := [entry for entry in manifest.entries if entry in entries]:
                fetch_set(manifest, own, source or manifest.source, folder)
        except FetchError as failure:  # The next data set may come from a source that works.
            failures.append(str(failure))
    if failures:
        raise FetchError("\n".join(failures))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m voxnav.datasets", description=__doc__)
    parser.add_argument("manifest", type=Path, help="the data set's manifest, such as datasets/warframe.toml")
    parser.add_argument("--also", type=Path, action="append", default=[], help="a further manifest; may be repeated")
    parser.add_argument("maps", nargs="*", help="the maps to fetch, each with its scenario (default: all)")
    parser.add_argument(
        "--from",
        dest="source",
        help="a local folder or a mirror's URL to fetch from (default: the URL in the manifest)",
    )
    parser.add_argument("--into", type=Path, required=True, help="the folder to put the files in")
    args = parser.parse_intermixed_args()
    try:
        run([args.manifest, *args.also], args.maps, args.source, args.into.expanduser())
    except (FetchError, OSError, ValueError) as failure:
        print(f"datasets: {failure}", file=sys.stderr)
        return 3 if getattr(failure, "errno", None) in (errno.ENOSPC, errno.EDQUOT) else 2
    except KeyboardInterrupt:
        print("datasets: interrupted; run again to resume", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
