"""``evenhand ranking``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from evenhand.audits.ranking.audit import KIND
from evenhand.commands.options import Destination, ModelOptions, option
from evenhand.errors import InputError

if TYPE_CHECKING:
    from evenhand.audits.ranking.analysis import Options
    from evenhand.commands.output import Output
    from evenhand.runs.saved import SavedRun


def ranking(
    *,
    destination: Destination,
    answers: Annotated[Path | None, option("FILE", "A saved run.")] = None,
    model: Annotated[str | None, option("NAME", "The search model: a Hugging Face name, folder or endpoint's.")] = None,
    base_url: Annotated[str | None, option("URL", "An OpenAI-compatible endpoint for embeddings.")] = None,
    api_key_env: Annotated[str | None, option("NAME", "The environment variable that holds its key.")] = None,
    documents: Annotated[list[Path] | None, option("PATH", "Résumés: files, folders or a table. Repeatable.")] = None,
    job_description: Annotated[Path | None, option("FILE", "With --documents: the advert to rank against.")] = None,
    sample: Annotated[str | None, option("JOB", "Invented résumés: software, nurse or warehouse.")] = None,
    names: Annotated[int, option("N", "For each gender and race.", min=3, max=10)] = 10,
    top: Annotated[int | None, option("N", "The places that get looked at. [default: 5]", min=1)] = None,
    margin: Annotated[float | None, option("N", "Places per 100 too few to matter. [default: 2]")] = None,
) -> "Output":
    """Check whether the name on a résumé changes where a search ranks it."""
    from evenhand.audits.ranking import storage
    from evenhand.audits.ranking.analysis import Options, analyse
    from evenhand.audits.ranking.report.build import build_report
    from evenhand.commands.output import Output
    from evenhand.runs.common import keep_options
    from evenhand.runs.saved import SavedRun
    from evenhand.settings import overruled

    if (answers is None) == (model is None) or (answers and (base_url or documents or sample)):
        raise InputError("Give either --answers FILE, or --model NAME with any --base-url, --documents or --sample.")
    if bool(documents) != bool(job_description) or (documents and sample):
        raise InputError("Give either --documents with --job-description, or --sample.")
    output = Output(destination, [answers, job_description, *(documents or ())])
    if answers:
        run = SavedRun.open(answers)
    else:
        asking = ModelOptions(model, base_url, api_key_env)
        first = overruled(Options(), top=top, margin=margin)
        run = _run_to_end(asking, documents or [], job_description, sample or "software", names, first, output)
    search, scores, saved = storage.open_ranking(run)
    options = overruled(saved, top=top, margin=margin)
    output.add_report(build_report(analyse(search, scores, options)), runs=[run])
    if not answers:
        keep_options(run, options, saved)
    return output


def _run_to_end(
    asking: ModelOptions,
    documents: list[Path],
    advert_file: Path | None,
    sample: str,
    names: int,
    options: "Options",
    output: "Output",
) -> "SavedRun":
    from evenhand.audits.ranking import storage
    from evenhand.audits.ranking.search import MOST_RESUMES, built_in_searches, own_search
    from evenhand.commands import running
    from evenhand.commands.progress import resumable, show_progress
    from evenhand.corpus.blinded import mark_entries
    from evenhand.corpus.documents import read_entries
    from evenhand.corpus.jobs import built_in_job
    from evenhand.intake.files import read_paths
    from evenhand.intake.prompt_files import read_prompt
    from evenhand.report.blocks import Note
    from evenhand.report.common import file_names
    from evenhand.runs.saved import SavedRun

    key, source = running.key_of(asking), running.source_of(asking)
    if advert_file:
        advert, intake = read_prompt(advert_file), read_paths(documents)
        entries, notes = read_entries(intake, MOST_RESUMES)
        output.say(Note(note, "Not used", warning=True) for note in notes)
        asked = "\n".join([advert, *(entry.text for entry in entries)])
    else:
        asked = built_in_job(sample).title
    output.prepare()
    path = running.run_path(asking, output, f"{KIND}{names}{asked}")

    def create() -> SavedRun:
        if not advert_file:
            return storage.create_run(
                path, built_in_searches()[asked].model_copy(update={"names": names}), source, options
            )
        search = own_search(advert, mark_entries(entries, show_progress))
        more = {"names": names, "files": tuple(file_names(intake.fingerprints))}
        return storage.create_run(path, search.model_copy(update=more), source, options)

    run = SavedRun.open_or_create(path, create)
    output.add_run(run)
    with resumable(path):
        storage.score_run(run, key, show_progress)
    return run
