"""Keeps a module importable under the name that an earlier release gave it. Both names lead to the one module."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_ONE_FOLDER_DOWN = {
    "game.field": "bodies drawing_up geometry heights relief roster sight sighting terrain units",
    "game.proposing": "blocks confirming indices markers pieces proposals readings reunion stacks survey tiebreak",
    "game.commanding": "commands decision editing notes reorganising staff_work",
    "game.ruling": """arguments cells chances desk making measuring pairing pending procedure reckoning rulings tables
        whole_field working""",
    "game.truth": "change events sources state world",
    "game.knowing": "briefing fog knowledge learning news release",
    "game.viewing": "player_view setup_view table_view views",
    "vision.placing": "anchors camera corner_markers flow landmarks layout registration seams sheet warp",
    "vision.preparing": "colour cover empty_table focus light scene",
    "vision.finding": """choice crowding evidence faces finder fitting neighbours palette poses rim search sieve
        sightings signs sliding survey templates turns""",
    "vision.naming": "bodies formations ground identity ledger marches packing",
    "rules.pratt.fleet": "particulars sheet ships value",
    "rules.pratt.damage": "chart hits tracks",
    "rules.pratt.guns": "estimating firing gunnery loading salvo target",
    "rules.pratt.weapons": "aircraft mines smoke torpedoes",
    "rules.pratt.moving": "clock models phases signals steaming waters",
    "rules.pratt.winning": "campaign victory",
    "rules.hellwig.position": "areas board muster options pieces squares",
    "rules.hellwig.movement": "corps going marches marching",
    "rules.hellwig.fighting": "communications deeds firing fortresses",
    "rules.hellwig.turn": "choices limits offers play setting_up turns",
    "rules.hellwig.camera": "guesses picture proposing reading unveiling",
    "rules.hellwig.procedures": "diagram move shots victory",
    "rules.livermore.forces": "casualties dispersal free_ledger muster position record showing strength troops words",
    "rules.livermore.conduct": "clock deployment indices orders turn umpiring",
    "rules.totten.forces": "casualties ledger looks morale pencil record strength survey troops",
    "rules.totten.chances": "deciding duration odds possibility",
    "rules.totten.combat": "ending engagement fight melee pursuit success throws",
    "rules.totten.conduct": "checklist clock warrant",
    "store.recovery": "auto_backup damage mending safekeeping snapshot",
    "host.wired": "apparatus approvals boards panel_link pegging signals turn_button wiring",
    "server.access": "gate intake limits owner sites",
}
_ROUTES = (
    "device digitise forces games machine page past_games picture play post record replay seat sight start teach tile"
)

NEW_NAMES = {
    "companion.game.grounds": "companion.game.knowing.upholding",
    "companion.game.post.post_view": "companion.game.viewing.post_view",
    # `from companion.game.fog import seating` asks under the package's new name.
    **{
        f"companion.game.{fog}.{old}": f"companion.game.{new}"
        for fog in ("fog", "knowing.fog")
        for old, new in (("seating", "commanding.seating"), ("spectators", "viewing.spectator_view"))
    },
    **{
        f"companion.{folder.rpartition('.')[0]}.{name}": f"companion.{folder}.{name}"
        for folder, names in _ONE_FOLDER_DOWN.items()
        for name in names.split()
    },
    **{f"companion.server.{name}_routes": f"companion.server.routes.{name}" for name in _ROUTES.split()},
    **{
        f"companion.files.forces_{name}": f"companion.files.forces.{name}"
        for name in ("kinds", "lines", "table", "words")
    },
}


def _new_name(name: str) -> str | None:
    parts = name.split(".")
    for depth in range(len(parts), 0, -1):
        if moved := NEW_NAMES.get(".".join(parts[:depth])):
            return ".".join([moved, *parts[depth:]])
    return None


class _KeepsItsFunctions(ModuleType):
    """Importing `hellwig.muster` sets that name in the package, where it would replace the function `muster`."""

    def __setattr__(self, name: str, value: object) -> None:
        if not (isinstance(value, ModuleType) and callable(vars(self).get(name))):
            super().__setattr__(name, value)


class OldNames(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        new_name = _new_name(fullname)
        return ModuleSpec(fullname, self, origin=new_name) if new_name else None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        sys.modules[module.__name__] = import_module(module.__spec__.origin)
        sys.modules[module.__name__.rpartition(".")[0]].__class__ = _KeepsItsFunctions


def answer_to_old_names() -> None:
    # First in line, or a module inside a moved package would be found by its path and run a second time.
    sys.meta_path.insert(0, OldNames())
