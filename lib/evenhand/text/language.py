"""Telling whether a text is English."""

from evenhand.text.vocabulary import WORD, is_english_word

_NAMES = {
    "ar": "Arabic", "de": "German", "es": "Spanish", "fr": "French", "hi": "Hindi", "it": "Italian",
    "ja": "Japanese", "ko": "Korean", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese", "ru": "Russian",
    "sv": "Swedish", "tr": "Turkish", "uk": "Ukrainian", "zh": "Chinese",
}  # fmt: skip


def other_language(text: str) -> str | None:
    """The language's name if the text is clearly not English. Slang, jargon and foreign names pass."""
    words = [word for word in WORD.findall(text[:4000]) if len(word) > 2 and not word[0].isupper()]
    letters = sum(map(len, words))
    if letters < 25 or sum(len(word) for word in words if is_english_word(word.split("'")[0])) > 0.5 * letters:
        return None
    import py3langid

    code, _ = py3langid.classify(text[:4000])
    return None if code == "en" else _NAMES.get(code, "another language")
