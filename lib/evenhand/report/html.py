"""Blocks as HTML: the whole self-contained report, or single blocks for the app to show."""

import base64
import re
import zlib
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2

from evenhand.report.blocks import VERDICT_COLOURS, Block, Chart
from evenhand.report.glossary import with_terms
from evenhand.report.layout import FirstPage, first_page, tabs
from evenhand.report.report import Report

# Control characters but tabs and line ends, halves of surrogate pairs, and code points that are never characters.
_UNDRAWABLE = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff"
_LONGEST_LABEL = 500
# Vega looks text up in JavaScript objects, which all have these members already.
_INHERITED = re.compile(
    r"constructor|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|__\w+__"
)


def drawable(value: Any, also: str = "") -> Any:
    """Text, at any depth, with what cannot be drawn spelled as '‹U+001A›'. Dropping it could make two names one."""
    if isinstance(value, dict):
        return {drawable(key, also): drawable(item, also) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [drawable(item, also) for item in value]
    if isinstance(value, str):
        return re.sub(f"[{_UNDRAWABLE}{also}]", lambda found: f"‹U+{ord(found[0]):04X}›", value)
    return value


def chart_svg(chart: Chart) -> str:
    """The only way into the renderer, which aborts the whole process on a character that XML forbids."""
    import vl_convert

    spec = _for_picture(chart.spec)
    try:
        return vl_convert.vegalite_to_svg(drawable(spec, r"\u2028\u2029"), allowed_base_urls=[])
    except ValueError:
        # Shortening a long label, Vega can cut an emoji or a rare Chinese character in half.
        return vl_convert.vegalite_to_svg(drawable(spec, r"\u2028\u2029\U00010000-\U0010ffff"), allowed_base_urls=[])


def _for_picture(spec: Any) -> Any:
    if isinstance(spec, dict):
        return {_for_picture(key): _for_picture(item) for key, item in spec.items() if key != "tooltip"}
    if isinstance(spec, list | tuple):
        return [_for_picture(item) for item in spec]
    if isinstance(spec, str) and len(spec) > _LONGEST_LABEL:
        # The renderer takes minutes to shorten a vast label. The checksum keeps two of them apart.
        return f"{spec[:_LONGEST_LABEL]}… {zlib.crc32(ascii(spec).encode())}"
    return f"{spec} " if isinstance(spec, str) and _INHERITED.fullmatch(spec) else spec


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("evenhand.report"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["svg_base64"] = lambda chart: base64.b64encode(chart_svg(chart).encode()).decode()
    environment.globals["colours"] = VERDICT_COLOURS
    return environment


def block_html(block: Block) -> str:
    return _render("block.html", block=block)


def first_page_html(part: str, page: FirstPage, *more: str) -> str:
    """``part`` is a macro in first_page.html."""
    return str(drawable(str(getattr(_environment().get_template("first_page.html").module, part)(page, *more))))


def write_html(report: Report) -> bytes:
    styles = files("evenhand.report").joinpath("templates/blocks.css").read_text("utf-8")
    parts = {"page": first_page(report), "tabs": with_terms(tabs(report))}
    return _render("report.html", report=report, styles=styles, **parts).encode()


def _render(template: str, **values: object) -> str:
    return str(drawable(_environment().get_template(template).render(values)))
