"""Files that arrive in chunks. They live in the store, so that any gateway can take the next."""

import re
import shutil
import time
import uuid
from contextlib import suppress
from pathlib import Path

from eddyline.errors import InvalidInput, NotFound

_ID = re.compile(r"[0-9a-f]{32}-([0-9]{1,20})")  # Ends in the size that was declared.
_KEPT_SECONDS = 24 * 3600


class Uploads:
    def __init__(self, home: Path) -> None:
        self.root = home / "uploads"

    def start(self, total_bytes: int) -> str:
        self.root.mkdir(parents=True, exist_ok=True)
        for file in self.root.iterdir():
            with suppress(FileNotFoundError):
                if _ID.fullmatch(file.name) and time.time() - file.stat().st_mtime > _KEPT_SECONDS:
                    file.unlink()
        upload_id = f"{uuid.uuid4().hex}-{total_bytes}"
        (self.root / upload_id).touch()
        return upload_id

    def write(self, upload_id: str, offset: int, data: bytes) -> int:
        """Returns the number of bytes received so far."""
        path, received, total = self._find(upload_id)
        if offset > received or offset + len(data) > total:
            raise InvalidInput(
                f"a chunk must start by byte {received} and end by byte {total}; "
                f"got {offset} to {offset + len(data)}"
            )
        with path.open("rb+") as file:
            file.seek(offset)
            file.write(data)
        return max(received, offset + len(data))

    def copy(self, upload_id: str, target: Path) -> None:
        """Copy a finished upload, so that no late chunk can change what is published."""
        path, received, total = self._find(upload_id)
        if received != total:
            raise InvalidInput(f"the upload has {received} of its {total} bytes")
        shutil.copyfile(path, target)

    def discard(self, upload_id: str) -> None:
        with suppress(NotFound):
            self._find(upload_id)[0].unlink(missing_ok=True)

    def _find(self, upload_id: str) -> tuple[Path, int, int]:
        match, path = _ID.fullmatch(upload_id), self.root / upload_id
        if not match or not path.is_file():
            raise NotFound(f"no upload {upload_id[:60]!r}; start a new one")
        return path, path.stat().st_size, int(match[1])
