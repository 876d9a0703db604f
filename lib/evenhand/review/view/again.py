"""Running a saved audit again, and showing the two side by side."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from evenhand import catalogue
from evenhand.llm.collect import Limits
from evenhand.llm.exchange import Connection
from evenhand.review import again
from evenhand.review.comparison import build_report
from evenhand.review.entries import finish
from evenhand.runs import asking
from evenhand.runs.asking_more import is_finished
from evenhand.runs.readings import known_in
from evenhand.runs.saved import OPTIONS, SavedRun
from evenhand.scorers.hub import Progress
from evenhand.ui import visit
from evenhand.ui.model_choice import Tested, choose_model, choose_place, name_model
from evenhand.ui.progress import in_background
from evenhand.ui.result import ResultPage
from evenhand.ui.running import show_forecast
from evenhand.ui.sources import check_requests
from evenhand.ui.widgets import remembered

_RESULT, _BOTH, _AGAIN = "This result", "Side by side with the earlier run", "Run again"


def show_with_again(run: SavedRun, show: Callable[[SavedRun], None]) -> None:
    """``show`` draws the run's own result."""
    if not again.can_run_again(run) or asking.is_running(run) or not is_finished(run):
        show(run)
        return
    earlier = remembered("again.earlier", run.path, partial(again.earlier_of, run))
    views = [_BOTH, _RESULT, _AGAIN] if earlier else [_RESULT, _AGAIN]
    key = f"again.view.{run.path.stem}"
    view = st.segmented_control("Show", views, default=views[0], required=True, label_visibility="collapsed", key=key)
    if view == _RESULT:
        show(run)
    elif snapshot := in_background("again.snapshot.job", _state_of(run), partial(_snapshot, run)):
        if earlier and view == _BOTH:
            report = remembered("again.report", (earlier, snapshot), partial(build_report, earlier, snapshot))
            ResultPage("side-by-side").show(report)
        else:
            _set_up(run, snapshot)


def _state_of(run: SavedRun) -> object:
    """Reading its replies changes the file too, so the file's own date will not do."""
    return run.path, run.answered(), [run.part(name) for name in (OPTIONS,) if run.has_part(name)], known_in(run).labels


def _snapshot(run: SavedRun, progress: Progress) -> again.Snapshot:
    finish(run, progress)
    return again.snapshot_of(run)


def _set_up(run: SavedRun, snapshot: again.Snapshot) -> None:
    search = catalogue.KINDS[run.record.audit].search
    st.write("The same questions go to the model that you choose here: the same one today, or another.")
    place = choose_place(by_hand=False, key="again", embeds=bool(search))
    if search:
        source, key = name_model(place, "again", embeds=True)
        tested = Tested(Connection(source=source, has_probabilities=False), key) if source else None
    else:
        tested = choose_model(place, "again")
    if tested is None:
        return
    planned = remembered("again.plan", (run.path, tested.connection), partial(again.plan_again, run, tested.connection))
    limits = Limits()
    if planned.plan:
        check_requests(planned.plan.requests)
        limits = show_forecast(planned.plan, tested.connection)
    if st.button("Start the run", type="primary"):
        new = again.create_again(planned, snapshot, visit.library().new_path())
        st.session_state[visit.OPEN_SAVED] = new.path
        if search:
            asking.start_job(new, partial(search, new, tested.key), tested.connection.source.is_local)
        else:
            asking.start(new, tested.key, limits)
        st.rerun()
