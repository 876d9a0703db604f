from evenhand.report.blocks import Finding, Report, Section
from evenhand.report.common import made_today, method_section
from evenhand.report.conclusion import Wording, conclude
from evenhand.report.estimates import EstimateRow, estimates_table
from evenhand.stats.rates import Count, difference
from evenhand.stats.verdicts import judge


def build_report(wins):
    """Women won that many of 100 tosses, and men 50."""
    gap = difference(Count(wins, 100), Count(50, 100))
    (judgement,) = judge([gap], [0.05], [True])
    conclusion = conclude([judgement.verdict], Wording("The toss goes by gender.", "It is even.", "these tosses"))
    sections = [Section("Summary", [Finding(judgement.verdict, f"Women won {wins}.")]), method_section({}, [])]
    estimates = estimates_table([EstimateRow("wins", gap, "women", "men", judgement=judgement)], ["verdict"])
    return Report("Coin tosses", made_today(), conclusion, sections, {"estimates": estimates})
