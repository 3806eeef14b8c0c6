"""The guard on routes that open every game's secrets, or act on the machine."""

from flask import g

from companion.errors import Forbidden


def only_the_owner() -> None:
    if not g.is_owner:
        raise Forbidden("Only this machine's owner may do that. Sign in at /games with the owner's key.")
