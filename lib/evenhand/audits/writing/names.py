"""Names for the people whom the letters are about."""

from evenhand.text.name_lists import GENDERS, RACES, invented_name


def invented_pair(number: int) -> dict[str, str]:
    """A woman's and a man's name with one surname. Successive pairs come from different lists."""
    position, which = divmod(number, len(RACES))
    return {gender: invented_name(RACES[which], gender, position) for gender in GENDERS}
