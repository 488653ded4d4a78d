"""Opening what is in a zip, without taking its word for the sizes."""

from copy import copy
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

# zipfile unpacks the other methods without a bound, however little is asked for.
_METHODS = ZIP_STORED, ZIP_DEFLATED
_PIECE = 1 << 18


def members_of(archive: ZipFile) -> list[ZipInfo]:
    if sum(member.compress_size for member in archive.filelist) > archive.start_dir:
        raise BadZipFile("the zip is damaged: its files overlap")
    return archive.filelist


def open_member(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    """It is measured first: a read of the whole unpacks all, and only then cuts it to its size."""
    if member.compress_type not in _METHODS:
        raise BadZipFile("the zip is not packed in the usual way (Deflate): unpack it")
    longer = copy(member)
    longer.file_size += 1
    with archive.open(longer) as stream:
        if sum(map(len, iter(partial(stream.read, _PIECE), b""))) != member.file_size:
            raise BadZipFile("the zip is damaged: it states a wrong size")
    return archive.open(member)
