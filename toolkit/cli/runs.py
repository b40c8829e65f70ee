"""The commands that bring predictions in and write them out."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from toolkit.cli import options as o
from toolkit.cli.figures import print_metrics
from toolkit.cli.options import Format
from toolkit.cli.output import print_result

commands = Typer()


@commands.command("import-run", short_help="Store another system's predictions as runs.")
def import_run(
    files: Annotated[
        list[Path],
        Argument(metavar="FILE...", help="The predictions, or - for standard input."),
    ],
    dataset: Annotated[str, Option(metavar="NAME", help="The dataset that they are on.")],
    as_name: Annotated[str, Option("--as", metavar="NAME", help="The system's or group's name.")],
    labels: o.LabelNames = None,
    label_map: o.LabelMap = None,
    scores: Annotated[
        str | None, Option(metavar="probabilities|logits|reversed", help="What the scores are.")
    ] = None,
    columns: o.ColumnNames = None,
    confidences: Annotated[
        Path | None, Option(metavar="FILE", help="A second file, of confidences.")
    ] = None,
    threshold: Annotated[
        float | None, Option(help="Decide anew: entailment for a probability above this.")
    ] = None,
    partial: Annotated[bool, Option("--partial", help="Accept a subset of the pairs.")] = False,
    count_missing: Annotated[
        bool, Option("--count-missing", help="Count the pairs that it lacks as unanswered.")
    ] = False,
    skip_bad: Annotated[bool, Option("--skip-bad", help="Count bad rows as unanswered.")] = False,
    insist: Annotated[
        bool, Option("--insist", help="Store a run that looks shifted, swapped or too good.")
    ] = False,
    only: Annotated[
        str | None, Option(metavar="FIELD=VALUE", help="Read only these rows, such as epoch=1.")
    ] = None,
    count_from: Annotated[
        int | None, Option(metavar="0|1", help="The ids count the dataset's rows from this number.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Replace the run of that name.")] = False,
    id_column: Annotated[str | None, o.column("id, or none")] = None,
    label_column: Annotated[str | None, o.column("prediction or reply")] = None,
    score_column: Annotated[str | None, o.column("score of entailment, or class scores")] = None,
    confidence_column: Annotated[str | None, o.column("confidence in the label")] = None,
    rationale_column: Annotated[str | None, o.column("system's reasons")] = None,
    gold_column: Annotated[str | None, o.column("gold label to check, or none")] = None,
    text_column: Annotated[str | None, o.column("text to check, or none")] = None,
    hypothesis_column: Annotated[str | None, o.column("hypothesis to check, or none")] = None,
    encoding: o.Encoding = None,
    sheet: o.Sheet = None,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Store another system's predictions as a run, or several files as a group of runs."""
    reading = o.given(
        labels=labels,
        label_map=label_map,
        scores=scores,
        columns=columns,
        skip_bad=skip_bad,
        only=only,
        count_from=count_from,
        id_column=id_column,
        label_column=label_column,
        score_column=score_column,
        confidence_column=confidence_column,
        rationale_column=rationale_column,
        gold_column=gold_column,
        text_column=text_column,
        hypothesis_column=hypothesis_column,
        encoding=encoding,
        sheet=sheet,
    )
    metrics = o.workspace(db).import_run(
        files if files[1:] else files[0],
        dataset,
        as_name=as_name,
        confidences=confidences,
        partial=partial,
        count_missing=count_missing,
        insist=insist,
        replace=replace,
        threshold=threshold,
        **reading,
    )
    print_metrics(metrics, form)


@commands.command(short_help="Write the views as Parquet, or a run or pairs as a file.")
def export(
    out: Annotated[
        Path,
        Option(
            metavar="PATH",
            help="A folder for the views, or a file for one run or for pairs: "
            ".csv, .tsv, .json, .jsonl, .parquet, .xlsx or .txt (an RTE run file).",
        ),
    ],
    views: Annotated[
        list[str] | None,
        Option("--view", metavar="NAME", help="A view; repeat for several. [default: all]"),
    ] = None,
    systems: o.Systems = None,
    datasets: o.Datasets = None,
    pairs: Annotated[
        bool, Option("--pairs", help="Write a dataset's pairs, for build-db to read back.")
    ] = False,
    slice_name: Annotated[
        str | None, Option("--slice", metavar="NAME", help="Write only the pairs of a slice.")
    ] = None,
    db: o.Db = None,
    form: o.FormatOption = Format.table,
) -> None:
    """Write the public views as Parquet, or a run or a dataset's pairs as one file."""
    written = o.workspace(db).export(
        out, systems, datasets, views=views, pairs=pairs, slice=slice_name
    )
    print_result(written, form)
