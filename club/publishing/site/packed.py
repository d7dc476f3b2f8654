import zlib
from collections.abc import Iterable, Iterator, MutableMapping


class PackedFiles(MutableMapping[str, bytes]):
    """Bytes by path, kept compressed. A large club's pages would take over 100 MB as they are."""

    def __init__(self, files: Iterable[tuple[str, bytes]] = ()) -> None:
        self._packed: dict[str, bytes] = {}
        self.update(files)

    def __getitem__(self, path: str) -> bytes:
        return zlib.decompress(self._packed[path])

    def __setitem__(self, path: str, data: bytes) -> None:
        self._packed[path] = zlib.compress(data, zlib.Z_BEST_SPEED)

    def __delitem__(self, path: str) -> None:
        del self._packed[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)
