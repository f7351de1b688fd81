"""One attempt on one position: the bridge between the rules' objects and the kernels' memory."""

from dataclasses import dataclass
from math import sqrt

from spider_daily.rules.actions import Command, Move, Play
from spider_daily.rules.cards import RANK_OF, SUITS, Card
from spider_daily.rules.layouts import COLUMNS, Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_daily.rules.steps import advance
from spider_engine.solver.answers import Solution, Verdict
from spider_engine.solver.budget import Budget
from spider_engine.solver.kernels.beam import search_stretch
from spider_engine.solver.kernels.exhaustive import explore
from spider_engine.solver.kernels.memory import DEAL, MAX_NODES, NOWHERE, allocate
from spider_engine.solver.kernels.nodes import set_up
from spider_engine.solver.styles import Style

_ANY_LENGTH = 1 << 30
# The least that an attempt costs its budget, since even one with no move takes time.
_LEAST_NODES_CHARGED = 1000
_NODES_BETWEEN_CLOCK_READINGS = 20_000


@dataclass(frozen=True, slots=True)
class OpenTable:
    """A position with every card known, which is what the solver works on."""

    mode: Mode
    layout: Layout
    position: Position

    @property
    def deals_left(self) -> int:
        """With fewer cards on the table than columns to fill, the stock is out of reach for good."""
        in_reach = self.mode.deal_on_empty or self.position.on_table >= COLUMNS
        return self.position.stock_rows if in_reach else 0

    def is_won_by(self, solution: Solution) -> bool:
        """Raises the rules' `Refusal` for an illegal play."""
        position = self.position
        for play in solution:
            position, _ = advance(self.mode, self.layout, position, play)
        return position.won


class SearchMemory:
    """Owns the kernels' memory, so it serves one thread."""

    def __init__(self) -> None:
        self._memory = allocate()
        self._space = self._memory[0]
        self._loaded: OpenTable | None = None

    def beam(
        self, table: OpenTable, style: Style, budget: Budget, to_beat: int = _ANY_LENGTH
    ) -> Solution | None:
        """A win of fewer than `to_beat` plays, if this style finds one."""
        self._begin(table, style, budget.nodes, to_beat)
        for stock_rows in range(table.deals_left, -1, -1):
            if not budget.spent:
                search_stretch(self._memory, stock_rows)
        budget.spend(max(_LEAST_NODES_CHARGED, self.nodes_kept))
        return self._solution(table)

    def exhaust(self, table: OpenTable, nodes: int, budget: Budget) -> tuple[Verdict, Solution | None]:
        """Visit every position that can be reached, if there are at most `nodes` of them."""
        space = self._space
        self._begin(table, Style(), min(nodes, budget.nodes), _ANY_LENGTH)
        while space["winner"] == NOWHERE and space["layer_start"] < space["node_count"] and not budget.spent:
            if not explore(self._memory, _NODES_BETWEEN_CLOCK_READINGS):
                break
        budget.spend(max(_LEAST_NODES_CHARGED, self.nodes_kept))
        if solution := self._solution(table):
            return "winnable", solution
        return "unwinnable" if space["layer_start"] == space["node_count"] else "unknown", None

    @property
    def nodes_kept(self) -> int:
        """The nodes that the last attempt kept."""
        return int(self._space["node_count"])

    def _begin(self, table: OpenTable, style: Style, nodes: int, to_beat: int) -> None:
        space = self._space
        if table is not self._loaded:
            self._load(table)
        for name in style.__slots__:
            if name != "group_cost":
                space[name] = getattr(style, name)
        space["group_costs"][:] = [
            round(style.group_cost * sqrt(n)) for n in range(len(space["group_costs"]))
        ]
        space["node_limit"], space["plays_to_beat"] = min(nodes, MAX_NODES), to_beat
        set_up(self._memory)

    def _load(self, table: OpenTable) -> None:
        space, layout, position = self._space, table.layout, table.position
        dealt: list[Card] = []
        for index, (hidden, cards) in enumerate(position.columns):
            dealt += [*(layout.card_at(index, depth) for depth in range(hidden)), *cards]
        stock = [card for row in range(table.deals_left) for card in layout.next_row(row + 1)]
        space["table"][: len(dealt)] = [_code(card) for card in dealt]
        space["stock"][: len(stock)] = [_code(card) for card in stock]
        space["heights"][:] = [hidden + len(cards) for hidden, cards in position.columns]
        space["hidden"][:] = [hidden for hidden, _ in position.columns]
        space["stock_rows"], space["mixed_groups"] = table.deals_left, table.mode.variant.moves_mixed_groups
        space["deal_on_empty"] = table.mode.deal_on_empty
        self._loaded = table

    def _solution(self, table: OpenTable) -> Solution | None:
        nodes, index = self._space["nodes"], self._space["winner"]
        if index == NOWHERE:
            return None
        plays: list[Play] = []
        while index:
            _, index, _, source, target, count, _ = nodes[index].item()
            plays.append(Command.DEAL if count == DEAL else Move(source, target, count))
        solution = tuple(reversed(plays))
        if not table.is_won_by(solution):
            raise RuntimeError("The rules do not accept the search's win.")
        return solution


def _code(card: Card) -> tuple[int, int]:
    return RANK_OF[card], SUITS.index(card[1])
