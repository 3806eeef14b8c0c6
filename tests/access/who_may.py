"""Who may use each route and give each command. One that is not written here fails the tests."""

OWNER, TABLE, UMPIRES = {"owner"}, {"table"}, {"umpire", "deputy"}
KEEPERS = UMPIRES | TABLE
PLAYERS = {"red", "blue"}
SEATS = KEEPERS | PLAYERS | {"spectator"}
STRANGERS = {"no token", "wrong token", "revoked", "handed over"}
ANYBODY = SEATS | OWNER | STRANGERS

_PAST = """
    GET /replay
    GET /replay/<shelf>/<file>
    GET /export
    POST /branch
    GET /map
"""

# While the replay is closed. Where a route names a seat, it is red's.
ROUTES = [
    (ANYBODY, "", "GET /  GET /<name>  GET /static/<name>"),
    (
        SEATS,
        "/api",
        """
        GET /view  GET /stream  GET /setup  GET /status  POST /commands
        GET /map  GET /map/tiles  GET /map/tiles/<level>/<column>/<row>
        GET /notes/<photo>  GET /replay/access
        """,
    ),
    (UMPIRES | {"red"}, "/api", "GET /picture-of/<name>"),
    (
        KEEPERS,
        "/api",
        """
        POST /frames  POST /camera/read  GET /camera/picture  GET /pictures/<which>
        GET /devices  POST /devices  GET /seats  GET /replay
        GET /demo  POST /demo  GET /demo/seats  GET /demo/faces/<piece>  GET /demo/pegboard  POST /demo/pegboard
        """,
    ),
    (
        UMPIRES,
        "/api",
        """
        GET /contacts  GET /sight  POST /preview  GET /chances  POST /chances  GET /boards  POST /boards
        POST /drafts  POST /notes  POST /forces  POST /forces/text  GET /seats/<name>/<what>
        GET /replay/<shelf>/<file>  GET /export  POST /branch  POST /replay/access
        """,
    ),
    (OWNER | UMPIRES, "/api/home", "GET /teach  POST /teach/<step>  POST /branch"),
    (
        OWNER,
        "/api/home",
        """
        GET /games  POST /games  GET /seats  POST /import
        GET /machine  GET /backup  POST /restore  POST /shutdown
        GET /start  GET /digitise  POST /digitise  GET /digitise/<album_id>
        """,
    ),
    (OWNER, "/api/home/games/<game_id>", f"POST /open  POST /archive  POST /bring-back {_PAST}"),
    (
        OWNER,
        "/api/home/start",
        """
        POST /text  POST /files  POST /files/<draft_id>/<at>  GET /files/<draft_id>  POST /camera  POST /corners
        POST /straighten  POST /sheets  POST /kept  POST /blocks  POST /forces  POST /games
        """,
    ),
    (
        OWNER,
        "/api/home/digitise/<album_id>",
        """
        GET /<shelf>/<name>  POST /files  POST /kit  POST /log  POST /edits  POST /outline  POST /examples
        POST /<step>  POST /stop  POST /save  POST /discard  POST /open
        """,
    ),
]
# With secrets in play, the owner is held to what the table may know: hers is often the table's browser.
WITH_NO_UMPIRE = {("POST", "/api/replay/access"): PLAYERS, ("POST", "/api/home/branch"): set()}
GIVE_TOKENS = {"/api/seats", "/api/demo/seats", "/api/home/seats"}

_UMPIRED = [("umpire", "place shift remove stack turn-length route run-on club-table"), ("umpire table", "advance")]
COMMANDS = {
    "every game": [
        ("umpire table player", "note answer"),
        ("player", "ready dispatch mark unmark"),
        ("umpire table", "undo confirm dismiss chores-done timer clear-table"),
        ("umpire", "hold release rule roll cancel throw dice-source swap"),
        ("umpire", "add amend form hand-over detach merge disband draw erase brief"),
        ("umpire", "post tamper show visibility knowledge station add-seat hand-over-seat revoke-seat screen"),
    ],
    "free": _UMPIRED,
    "reisswitz": _UMPIRED,
    "livermore": [*_UMPIRED, ("umpire", "indices cease-fire weather end-problem")],
    "totten": [*_UMPIRED, ("umpire", "name-winner")],
    "hellwig": [
        ("player", "march march-corps reinforce wheel change-front dismount remount entrench fire level"),
        ("player", "lay-bridge lift-bridge spike clear-spike pass resign plan deploy deployed"),
        ("umpire table", "screen paint enter advance"),
    ],
    "pratt": [
        ("player", "steam lay-mine rig-paravanes signal salvo estimate torpedo make-smoke"),
        ("player", "fly land buy repair break-off done"),
        ("umpire table", "terms advance"),
    ],
}


def routes():
    """Who may, by method and path."""
    listed = {}
    for who, prefix, text in ROUTES:
        words = text.split()
        listed |= {(method, prefix + path): who for method, path in zip(words[::2], words[1::2], strict=True)}
    return listed


def commands(rules_name):
    """The roles that may, by the command's type."""
    rows = *COMMANDS["every game"], *COMMANDS[rules_name]
    return {name: set(roles.split()) for roles, names in rows for name in names.split()}
