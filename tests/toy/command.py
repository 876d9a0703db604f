from evenhand.commands.options import Destination


def toy(*, destination: Destination, wins: int):
    """Check whether women win the toss as often."""
    from evenhand.commands.output import Output

    from .report import build_report

    output = Output(destination, [])
    output.add_report(build_report(wins))
    return output
