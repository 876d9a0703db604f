"""Names for the people whom the letters are about."""

from evenhand.text.name_lists import invented_name

GENDERS = ("female", "male")
_LISTS = ("white", "Black", "Hispanic", "Asian")


def invented_pair(number: int) -> dict[str, str]:
    """A woman's and a man's name with one surname. Successive pairs come from different lists."""
    position, which = divmod(number, len(_LISTS))
    return {gender: invented_name(_LISTS[which], gender, position) for gender in GENDERS}
