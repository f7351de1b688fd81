"""Checking a final contest or tournament against the rules, trusting nothing that can be recomputed."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from app.play.results.standings import CARD_POINTS, points_for
from spider_daily.client import Contest, Entry, Record, TournamentStanding
from spider_daily.rules.actions import parse_action
from spider_daily.rules.errors import Malformed, Refusal
from spider_daily.rules.history import state_after
from spider_daily.rules.records import parse_record, read_mode
from spider_daily.rules.seeds import commitment, layout_for, normalise_seed


class ContestCheck:
    """Raises `Malformed` if the contest's mode or seed cannot be read."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._mode = read_mode(contest.variant, contest.suits, contest.rules.model_dump())
        self._seed = normalise_seed(contest.seed or "")
        self._layout = layout_for(self._seed, self._mode.suits)
        self.games_replayed = 0

    def contest_faults(self, noted_commitment: str | None) -> Iterator[str]:
        recomputed = commitment(self._contest.id, self._seed)
        if recomputed != self._contest.commitment:
            yield "the seed does not match the commitment"
        if noted_commitment and recomputed != noted_commitment.strip().lower():
            yield "the seed does not match the commitment that you noted"
        try:
            proof = state_after(self._mode, self._layout, map(parse_action, self._contest.solution or []))
        except (Malformed, Refusal) as error:
            yield f"the solver's win cannot be played: {error}"
            return
        if not proof.position.won:
            yield "the solver's win does not win"
        if proof.moves != self._contest.par:
            yield f"par is {self._contest.par}, but the solver's win has {proof.moves} actions"

    def board_faults(self, entries: Iterable[Entry], record_of: Callable[[str], Record]) -> Iterator[str]:
        players: set[str] = set()
        previous: tuple[int, ...] = ()
        for place, entry in enumerate(entries, 1):
            faults = list(self._game_faults(entry, record_of(entry.game)))
            order = (-entry.runs, entry.hidden, entry.moves, entry.elapsed_ms)
            if entry.rank != place or order < previous:
                faults.append("it is out of order")
            if entry.player.id in players:
                faults.append("the player is on the board twice")
            players.add(entry.player.id)
            previous = order
            self.games_replayed += 1
            yield from (f"rank {entry.rank}, {entry.player.name!r}: {fault}" for fault in faults)

    def _game_faults(self, entry: Entry, given: Record) -> Iterator[str]:
        try:
            record = parse_record(self._mode, given.layout.columns, given.layout.stock, given.actions)
            end = state_after(self._mode, record.layout, record.actions)
        except (Malformed, Refusal) as error:
            yield f"its record cannot be played: {error}"
            return
        if record.layout != self._layout:
            yield "it was not played on the contest's cards"
        replayed = {
            "won": end.position.won,
            "runs": len(end.position.completed),
            "hidden": end.position.hidden,
            "moves": end.moves,
            "undos": end.undos,
            "score": end.score,
        }
        if self._contest.kind == "round":
            replayed["points"] = points_for(end, self._contest.par, CARD_POINTS)
        for figure, value in replayed.items():
            if getattr(entry, figure) != value:
                yield f"the board says {figure} {getattr(entry, figure)}, its record {value}"


def standings_faults(
    standings: Sequence[TournamentStanding], boards: Sequence[Sequence[Entry]], best_of: int | None
) -> Iterator[str]:
    """`boards` are the rounds' leaderboards, which have been checked against their games."""
    played: dict[str, list[Entry | None]] = defaultdict(lambda: [None] * len(boards))
    for number, board in enumerate(boards):
        for entry in board:
            played[entry.player.id][number] = entry
    totals = {}
    for player_id, entries in played.items():
        best = sorted((-each.points, -each.won, each.elapsed_ms) for each in entries if each)[:best_of]
        totals[player_id] = tuple(map(sum, zip(*best, strict=True)))
    in_order = sorted(totals.values())
    if sorted(each.player.id for each in standings) != sorted(totals):
        yield "the standings do not list exactly those who have a result"
    for standing in standings:
        if total := totals.get(standing.player.id):
            recomputed = {
                "rounds": [each.points if each else None for each in played[standing.player.id]],
                "points": -total[0],
                "rank": 1 + bisect_left(in_order, total),
            }
            for figure, value in recomputed.items():
                if (given := getattr(standing, figure)) != value:
                    yield f"{standing.player.name!r}: the standings say {figure} {given}, the rounds {value}"
