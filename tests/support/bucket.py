"""A stand-in for S3-style storage, with what django-storages asks of it."""

from urllib.parse import parse_qs, unquote, urlsplit

from tests.support.servers import JsonHandler


def bucket_handler(objects):
    """`objects` holds the content of the bucket `files`, by key. Each is reported as years old."""

    class Bucket(JsonHandler):
        protocol_version = "HTTP/1.1"

        @property
        def key(self):
            return unquote(urlsplit(self.path).path).removeprefix("/files").lstrip("/")

        def send(self, status, content=b""):
            self.send_response(status)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Last-Modified", "Wed, 04 Mar 2020 05:06:07 GMT")
            self.send_header("ETag", '"1"')
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(content)

        def do_GET(self):
            if self.key:
                return self.send(200, objects[self.key]) if self.key in objects else self.send(404)
            prefix = parse_qs(urlsplit(self.path).query)["prefix"][0]
            inside = {key.removeprefix(prefix).partition("/")[:2] for key in objects if key.startswith(prefix)}
            listed = [
                f"<CommonPrefixes><Prefix>{prefix}{name}/</Prefix></CommonPrefixes>"
                if is_folder
                else f"<Contents><Key>{prefix}{name}</Key></Contents>"
                for name, is_folder in sorted(inside)
            ]
            return self.send(200, f"<ListBucketResult>{''.join(listed)}</ListBucketResult>".encode())

        do_HEAD = do_GET

        def do_PUT(self):
            objects[self.key] = self.rfile.read(int(self.headers["Content-Length"]))
            self.send(200)

        def do_DELETE(self):
            objects.pop(self.key, None)
            self.send(204)

    return Bucket
