"""Looks for a word wherever WorkMate keeps anything, whatever the table."""

import io
import zipfile
import zlib
from contextlib import suppress

from django.conf import settings
from django.db import connection

from agents.streaming.publisher import redis_client

_COLUMNS = """
SELECT table_name, column_name, data_type = 'bytea' FROM information_schema.columns
WHERE table_schema = 'public' AND data_type NOT IN ('USER-DEFINED', 'boolean', 'smallint', 'integer', 'bigint')
"""


def _unpacked(content):
    with suppress(zlib.error):
        return zlib.decompress(content)
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as archive:
        return b"".join(map(archive.read, archive.namelist()))
    return content


def places_holding(word):
    """Tables by name, the home's folders as `files/work`, and Redis keys by their prefix."""
    places = set()
    with connection.cursor() as cursor:
        cursor.execute(_COLUMNS)
        for table, column, is_binary in cursor.fetchall():
            if is_binary:
                cursor.execute(f'SELECT "{column}" FROM "{table}" WHERE "{column}" IS NOT NULL')
                holds = any(word.encode() in _unpacked(content) for [content] in cursor.fetchall())
            else:
                cursor.execute(f'SELECT 1 FROM "{table}" WHERE "{column}"::text ILIKE %s LIMIT 1', [f"%{word}%"])
                holds = cursor.fetchone()
            places |= {table} if holds else set()
    for folder in ("files", "logs"):
        for file in settings.HOME.folder(folder).rglob("*"):
            if file.is_file() and word.encode() in _unpacked(file.read_bytes()):
                places.add("/".join(file.relative_to(settings.HOME.path).parts[:2]))
    keys = list(redis_client().scan_iter(_type="string"))
    for key, value in zip(keys, redis_client().mget(keys), strict=True):
        if word.encode() in (value or b""):
            places.add(f"redis {key.decode().partition(':')[0]}")
    return places
