"""Which columns hold what, and how their values make groups."""

from evenhand.choices import Noun
from evenhand.settings import Frozen


class Columns(Frozen):
    """Several ``groups`` make intersections. ``names`` help masking and never set a group.

    A ``person`` that is one of the ``names`` stands for all of them, as with a first and a last name.
    """

    text: str
    groups: tuple[str, ...] = ()
    pair: str | None = None
    adjust: str | None = None
    person: str | None = None
    writer: str | None = None
    rating: str | None = None
    names: tuple[str, ...] = ()


class GroupSettings(Frozen):
    """``relabel`` is by column and value: the group that the user chose for it. Blank means unknown."""

    columns: Columns
    reference: str | None = None
    relabel: dict[str, dict[str, str]] = {}
    noun: Noun = Noun.LETTER

    @property
    def compares_whole_groups(self) -> bool:
        """Whether pairs, people, writers, ratings and the adjustment are ignored."""
        return False
