"""What an owner with no terminal needs of the machine: its address, a backup, and shutting down."""

from dataclasses import asdict

from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from companion.machine.network import local_name
from companion.machine.power import may_shut_down, shut_down
from companion.server.access.owner import only_the_owner
from companion.server.address import base_url
from companion.server.hall import Hall
from companion.server.replies import done, json_reply
from companion.server.seat_links import qr_code, shared_url
from companion.store.backup import backup
from companion.store.restore import restore

MOST_BACKUP_BYTES = 140_000_000
"""Just under what the listener takes in."""


def machine_routes(hall: Hall, owner_token: str) -> Blueprint:
    routes = Blueprint("machine", __name__)
    routes.before_request(only_the_owner)

    @routes.get("/machine")
    def machine() -> Response:
        url = shared_url(hall.url)
        return json_reply(
            {
                "url": url,
                "named_url": base_url(local_name(), hall.port),
                "owner_qr": qr_code(f"{url}/games#{owner_token}"),
                "may_shut_down": may_shut_down(),
                "most_backup_bytes": MOST_BACKUP_BYTES,
            }
        )

    @routes.get("/backup")
    def download() -> Response:
        disposition = {"Content-Disposition": 'attachment; filename="kriegsspiel-backup.zip"'}
        return Response(backup(), mimetype="application/zip", headers=disposition)

    @routes.post("/restore")
    def upload() -> Response:
        if (request.content_length or 0) > MOST_BACKUP_BYTES:
            raise RequestEntityTooLarge(f"That is over {MOST_BACKUP_BYTES // 1_000_000} MB. Use `companion restore`.")
        # The listener has spooled the whole body to a file, in which a zip's reader can seek.
        return json_reply(asdict(restore(request.input_stream)))

    @routes.post("/shutdown")
    def power_off() -> Response:
        shut_down()
        return done()

    return routes
