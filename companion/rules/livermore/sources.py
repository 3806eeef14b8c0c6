"""The marks of rules that have no figure in the tables."""

from companion.game.ruling.working import Provenance

ARTICLE = Provenance(mark="sourced", source="Robert Mosher's article on Livermore's American Kriegsspiel")
DERIVED = ARTICLE.but(mark="derived")
