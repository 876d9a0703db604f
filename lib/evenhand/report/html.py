"""Blocks as HTML: the whole self-contained report, or single blocks for the app to show."""

import base64
from functools import cache
from importlib.resources import files

import jinja2

from evenhand.report.blocks import VERDICT_COLOURS, Block, Chart, Report


def chart_svg(chart: Chart) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(chart.spec, allowed_base_urls=[])


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("evenhand.report"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["svg_base64"] = lambda chart: base64.b64encode(chart_svg(chart).encode()).decode()
    environment.globals["colours"] = VERDICT_COLOURS
    return environment


@cache
def block_styles() -> str:
    return files("evenhand.report").joinpath("templates/blocks.css").read_text("utf-8")


def block_html(block: Block) -> str:
    return _environment().get_template("block.html").render(block=block, in_app=True)


def write_html(report: Report) -> bytes:
    return _environment().get_template("report.html").render(report=report, styles=block_styles()).encode()
