"""The pages and their files. They hold nothing of any game, and need no token."""

from pathlib import PurePosixPath

from flask import Blueprint, Response, send_from_directory

from companion.resources import WEB

# Named here because Windows' registry may call a module text/plain, and a browser then refuses to run it.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def page_routes() -> Blueprint:
    routes = Blueprint("pages", __name__)

    @routes.get("/")
    @routes.get("/<name>", strict_slashes=False)
    def page(name: str = "index") -> Response:
        return file(f"{name.lower()}.html")

    @routes.get("/static/<path:name>")
    def file(name: str) -> Response:
        return send_from_directory(WEB, name, mimetype=MEDIA_TYPES.get(PurePosixPath(name).suffix))

    return routes
