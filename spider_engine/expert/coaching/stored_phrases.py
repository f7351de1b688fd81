"""The phrases of reports that release 1.1.0 stored. Nothing new is worded with them, but those reports must open."""

from spider_daily.messages import Phrase

Phrase("idea_wins", "Wins the game.", "Wins the game in %(count)s moves.")
Phrase(
    "idea_completes_run", "Completes a run of %(suit)s.", "Completes a run of %(suit)s in %(count)s moves."
)
Phrase(
    "idea_empties_column",
    "Empties column %(column)s, and then turns a card in column %(turned_column)s.",
    "Empties column %(column)s in %(count)s moves, and then turns a card in column %(turned_column)s.",
)
Phrase(
    "idea_joins_and_turns",
    "Joins your %(suit)s and turns a card in column %(column)s.",
    "Joins your %(suit)s and turns a card in column %(column)s, in %(count)s moves.",
)
Phrase(
    "idea_spends_column",
    "Uses an empty column to turn a card in column %(column)s.",
    "Uses an empty column to turn a card in column %(column)s, in %(count)s moves.",
)
Phrase(
    "idea_turns_card",
    "Turns a card in column %(column)s.",
    "Turns a card in column %(column)s in %(count)s moves.",
)
Phrase("idea_joins_before_deal", "Joins your %(suit)s before the deal.")
Phrase(
    "idea_fills_columns",
    "Fills the empty column, so that you can deal.",
    "Fills the %(count)s empty columns, so that you can deal.",
)
Phrase("idea_orders_before_deal", "Puts more cards in order before the deal.")
Phrase("idea_prepares_deal", "Leaves the columns easier to dig into after the deal.")
Phrase("idea_deals", "Deals a new row: nothing more is worth doing first.")

Phrase("verdict_missed_run", "A run was within reach. The better line: %(idea)s")
Phrase("verdict_distant_run", "There was a way to a run, though a long one. The better line: %(idea)s")
Phrase("verdict_early_run", "The run left the table at the wrong moment. The better line: %(idea)s")
Phrase("verdict_early_deal", "The deal came too soon. The better line: %(idea)s")
Phrase("verdict_late_deal", "That card cost more than it was worth. The better line: %(idea)s")
Phrase("verdict_lost_column", "You could have had another empty column. The better line: %(idea)s")
Phrase("verdict_loose_suits", "More cards could have been joined in suit. The better line: %(idea)s")
Phrase("verdict_wrong_column", "Another column was the one to dig into. The better line: %(idea)s")
Phrase("verdict_worse_table", "This left the table harder to play on. The better line: %(idea)s")
