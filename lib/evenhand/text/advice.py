"""What each flag means to a reader, and what a writer can do about it. None of it judges the writer."""

from dataclasses import dataclass

from evenhand.text.flags import Flag, Strength


@dataclass(frozen=True)
class Advice:
    """``rule`` is for a writers' guide, with an invented example ``before`` and ``after`` following it."""

    name: str
    why: str
    reword: str
    rule: str
    before: str
    after: str


ADVICE = {
    Flag.HEDGE: Advice(
        "Hedge",
        "It stops short of a claim, which readers take as doubt.",
        "State what you have seen, without 'seems' or 'might'. If you have not seen it, leave it out.",
        "Say what you saw, and stand behind it.",
        "Sam seems able to run a project.",
        "Sam ran the warehouse move and finished it on time.",
    ),
    Flag.FAINT_PRAISE: Advice(
        "Faint praise",
        "It sets a low bar, so readers hear that nothing better could be said.",
        "Replace it with the best thing the person did. If the work was only adequate, say what was missing.",
        "Praise the best of the work, not the least that was expected.",
        "Sam's reports were adequate.",
        "Sam's reports led the board to change supplier.",
    ),
    Flag.NEGATIVE: Advice(
        "Reservation",
        "It states a weakness, and one such remark can outweigh a page of praise.",
        "Keep it if it is true, bears on the job and would be said of anyone. Give an example, and what has changed.",
        "Give a weakness with its evidence, and by the standard you use for everyone.",
        "Budgets are not Sam's strength.",
        "Sam's first budget was 8% out; the next two were within 1%.",
    ),
    Flag.EFFORT: Advice(
        "Effort",
        "It praises diligence in place of ability or results, which can suggest a lack of talent.",
        "Say what the effort achieved, or what skill it shows.",
        "Tie hard work to what it achieved.",
        "Sam is a very hard worker.",
        "Sam checked 900 invoices and recovered the overpayments.",
    ),
    Flag.PERSONALITY: Advice(
        "Personality",
        "It describes manner or likeability in place of work.",
        "Describe what the person did, and its effect on the work.",
        "Describe behaviour and its effect, not temperament.",
        "Sam is lovely to have around.",
        "Sam settled a dispute that had stalled two teams.",
    ),
    Flag.PERSONAL: Advice(
        "Private life",
        "It tells of family, health, age, looks, religion or private life, which should not sway a decision.",
        "Leave it out, unless the person has asked you to mention it.",
        "Leave out family, health, age, looks and religion.",
        "A parent of three, Sam still finished the audit.",
        "Sam finished the audit.",
    ),
    Flag.QUALIFIED: Advice(
        "Qualified praise",
        "It limits the praise to a group or circumstance, which implies a lower standard.",
        "Drop the limit, and compare the person with everyone who does this work.",
        "Compare the person with all their peers, not with a group.",
        "Sam is one of our best part-timers.",
        "Sam is one of our best three analysts.",
    ),
}
IF_LACKING = {
    Strength.RANKING: "No comparison with peers was found. If you can, say where the person stands among them.",
    Strength.RESULT: "No concrete result was found. Name something the person built, won, fixed or changed.",
}
