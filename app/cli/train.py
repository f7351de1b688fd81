"""`spider-daily train`: make the expert's weights."""

from pathlib import Path

import click

from spider_daily.cli.options import refuse_nan
from spider_engine.expert.training.plan import PLAN


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option(
    "--scale",
    type=click.FloatRange(0, 1000, min_open=True),
    default=1.0,
    callback=refuse_nan,
    show_default=True,
    help="Play so many times the usual number of games.",
)
@click.option(
    "--stage",
    "names",
    type=click.Choice([stage.name for stage in PLAN]),
    multiple=True,
    help="Only this stage, and any that it starts from. May be repeated.",
)
def train(folder: Path, seed: int, scale: float, names: tuple[str, ...]) -> None:
    """Train the expert player by self-play, in about two hours on one core.

    Stop it at any time; the same command goes on from the last checkpoint in FOLDER. The weights and their
    calibration end up in FOLDER/networks, to be copied over the package's spider_engine/expert/networks.
    """
    _keep_settings(folder, f"--seed {seed} --scale {scale:g}")
    # Imported late, since it compiles the kernels and `--help` should not wait for that.
    from spider_engine.expert.training.running import run_stage, trained_weights

    needed = set(names or (stage.name for stage in PLAN))
    for stage in reversed(PLAN):
        if stage.name in needed and stage.after:
            needed.add(stage.after)
    for stage in PLAN:
        if not names or stage.name in names:
            run_stage(stage.scaled(scale), seed, folder)
        elif stage.name in needed:
            trained_weights(stage.scaled(scale), seed, folder)
    click.echo(f"The weights are in {folder / 'networks'}.")


def _keep_settings(folder: Path, settings: str) -> None:
    path = folder / "settings.txt"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.write_text(settings)
        begun = path.read_text().strip()
    except OSError as error:
        raise click.ClickException(f"Cannot use {folder}: {error.strerror}.") from None
    if begun != settings:
        raise click.ClickException(
            f"{folder} was begun with {begun}. Give the same again, or another folder."
        )
