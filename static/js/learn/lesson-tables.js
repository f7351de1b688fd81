// The tables of the first lesson, and Black Widow's. Each has one right move.
/** @import { Shown } from "../board/subject.js" */
import { DECK_SIZE } from "../rules/cards.js";
import { _ } from "../shared/language.js";

/** @typedef {{start: Shown, action: string, task: string, correction: string, praise: string}} LessonTable */

const ROW = ["8S", "3H", "QS", "6S", "JH"];
/** Whatever is turned or dealt in a column is that column's card of `ROW`. */
export const LAYOUT = Array.from({ length: DECK_SIZE }, (_card, place) => ROW[place % ROW.length]);

/**
 * @param {string} drawing the columns between bars, bottom card first. `?` is a face-down card
 * @returns {Shown}
 */
function tableOf(drawing, { stock_rows = 0, moves_mixed_groups = false } = {}) {
  const columns = drawing.split("|").map((column) => ({
    hidden: column.split("?").length - 1,
    cards: column.match(/\w\w/g) ?? [],
  }));
  return { columns, stock_rows, completed: [], flags: { undo: true, deal_on_empty: false, moves_mixed_groups } };
}

/** @type {Record<import("../board/first-visits.js").Lesson, LessonTable[]>} */
export const LESSONS = {
  first: [
    {
      start: tableOf("KS | 3S 7H | JH | 8S | 5S"),
      action: "1>3:1",
      task: _("A card goes on any card one rank higher: drag or tap the 7 to put it on the 8."),
      correction: _("Not that one yet. Move the 7 onto the 8."),
      praise: _("Good. The suit does not matter for that."),
    },
    {
      start: tableOf("JH 6S 5S 4S | 2H | 7H | KS | 9S"),
      action: "0>2:3",
      task: _("Cards of one suit in order move together: take the 6, and put all three on the 7."),
      correction: _("Nearly. Take the 6, and the cards on it come along."),
      praise: _("Good. The 7 is of another suit, so those four cannot move together."),
    },
    {
      start: tableOf("? 2S | ? KH | ? ? 9S | ? 5H | ? TS"),
      action: "2>4:1",
      task: _("A face-down card turns up when nothing covers it: move the 9 onto the 10."),
      correction: _("Not that one yet. Move the 9 onto the 10."),
      praise: _("Good. Every card that you turn gives you more to play with."),
    },
    {
      start: tableOf("4H | ? ? KS | 9S | | 7S"),
      action: "1>3:1",
      task: _("An empty column takes any card: move the king there, to turn the card under it."),
      correction: _("That is allowed, but it turns no card. Move the king."),
      praise: _("Good. A king can go nowhere else."),
    },
    {
      start: tableOf("? 2S | ? KH | ? 9S | ? 5H | ? 7S", { stock_rows: 2 }),
      action: "deal",
      task: _("When no move helps, tap the spare pile, the stock, to deal a card onto every column."),
      correction: _("No card fits here. Tap the stock."),
      praise: _("Good. The stock deals only while no column is empty."),
    },
    {
      start: tableOf("? 9H | KS QS JS TS 9S 8S 7S 6S 5S | ? QH | JH 4S 3S 2S AS | ? 7H"),
      action: "3>1:4",
      task: _("King down to ace in one suit is a run, and leaves the table: put the 4 on the 5."),
      correction: _("Nearly. Take the 4, and the cards on it come along."),
      praise: _("That is a run. Eight of them win the game."),
    },
  ],
  "black-widow": [
    {
      start: tableOf("? 2S | JH 7S 6H 5S | ? KH | ? 8H | ? TS", { moves_mixed_groups: true }),
      action: "1>3:3",
      task: _(
        "In Black Widow, cards in order move together whatever their suits: take the 7, and put all three on the 8.",
      ),
      correction: _("Nearly. Take the 7, and the cards on it come along."),
      praise: _("That is the only difference. A run must still be of one suit to leave the table."),
    },
  ],
};
