"""Why the rules refuse an action, or cannot read what they are given."""

from spider_daily.messages import Phrase

# Moves.
SAME_COLUMN = Phrase("same_column", "Choose another column: the cards are already there.")
COLUMN_IS_EMPTY = Phrase("column_is_empty", "Column %(column)s is empty.")
TOO_FEW_CARDS = Phrase(
    "too_few_cards",
    "Column %(column)s has only %(count)s face-up card.",
    "Column %(column)s has only %(count)s face-up cards.",
)
DIFFERENT_SUITS = Phrase(
    "different_suits",
    "The %(upper_card)s and %(lower_card)s are different suits, so they cannot move together.",
)
NOT_IN_SEQUENCE = Phrase(
    "not_in_sequence",
    "The %(upper_card)s and %(lower_card)s are not in sequence, so they cannot move together.",
)
KING_ON_CARD = Phrase(
    "king_on_card", "The %(card)s cannot go on the %(onto_card)s: a king goes only to an empty column."
)
CARD_ON_ACE = Phrase("card_on_ace", "The %(card)s cannot go on the %(onto_card)s: nothing goes on an ace.")
NEEDS_NUMBER = Phrase(
    "needs_number", "The %(card)s cannot go on the %(onto_card)s: it needs any %(rank)s, or an empty column."
)
NEEDS_JACK = Phrase(
    "needs_jack", "The %(card)s cannot go on the %(onto_card)s: it needs any jack, or an empty column."
)
NEEDS_QUEEN = Phrase(
    "needs_queen", "The %(card)s cannot go on the %(onto_card)s: it needs any queen, or an empty column."
)
NEEDS_KING = Phrase(
    "needs_king", "The %(card)s cannot go on the %(onto_card)s: it needs any king, or an empty column."
)

# Deals, undo and redo.
STOCK_EMPTY = Phrase("stock_empty", "The stock is empty: all five rows have been dealt.")
FILL_COLUMNS = Phrase(
    "fill_columns", "Fill column %(columns)s before dealing.", "Fill columns %(columns)s before dealing."
)
DEAD_END = Phrase(
    "dead_end",
    "A deal needs a card in each of the ten columns, and the table has only %(count)s. "
    "This is a dead end: only undo helps.",
)
DEAD_END_WITHOUT_UNDO = Phrase(
    "dead_end_without_undo",
    "A deal needs a card in each of the ten columns, and the table has only %(count)s. "
    "This is a dead end: the game can only be resigned.",
)
NOTHING_TO_UNDO = Phrase("nothing_to_undo", "There is nothing to undo.")
NOTHING_TO_REDO = Phrase("nothing_to_redo", "There is nothing to redo.")
UNDO_NOT_ALLOWED = Phrase("undo_not_allowed", "This game is played without undo.")
GAME_WON = Phrase("game_won", "This game is won, so there is nothing left to play.")
ACTION_REFUSED = Phrase("action_refused", "Action %(number)s (%(action)s) cannot be played. %(cause)s")

# Cards, actions and seeds.
NOT_A_CARD = Phrase(
    "not_a_card", "%(given)s is not a card: write a rank (A, 2 to 10, J, Q, K), then a suit (S, H, D, C)"
)
NOT_AN_ACTION = Phrase(
    "not_an_action",
    "%(given)s is not an action: write FROM>TO:COUNT with columns 0 to 9, deal, undo or redo",
)
NUMBERS_FOR_A_MOVE = Phrase("numbers_for_a_move", "three numbers are not an action: write Move(%(given)s)")
NOT_A_PLAY = Phrase("not_a_play", "%(given)s is not a move or a deal")
SEED_NUMBER = Phrase("seed_number", "a numeric seed must not be negative, and has at most %(most)s digits")
SEED_LENGTH = Phrase("seed_length", "a seed has 1 to %(most)s characters")
SEED_CHARACTERS = Phrase("seed_characters", "a seed cannot hold control characters or lone surrogates")
PYSOL_NUMBER = Phrase(
    "pysol_number", "after %(prefix)s comes a game number: 1 to 20 digits, with no leading zero"
)

# Layouts.
COLUMN_COUNT = Phrase("column_count", "there must be %(wanted)s columns, not %(given)s")
COLUMN_SIZE = Phrase("column_size", "column %(column)s must hold %(wanted)s cards, not %(given)s")
STOCK_SIZE = Phrase("stock_size", "the stock must hold %(wanted)s cards, not %(given)s")
IN_COLUMN = Phrase("in_column", "in column %(column)s, %(cause)s")
IN_STOCK = Phrase("in_stock", "in the stock, %(cause)s")
SUIT_COUNT = Phrase("suit_count", "suits is %(wanted)s, but the cards are of %(given)s")
NOT_EIGHT_RUNS = Phrase(
    "not_eight_runs", "the cards are not eight runs: too many %(extra_cards)s; too few %(missing_cards)s"
)

# Records.
INVALID_FIELD = Phrase("invalid_field", "%(field)s: %(cause)s")
NOT_A_CHOICE = Phrase("not_a_choice", "must be %(choices)s")
NOT_A_SUIT_COUNT = Phrase("not_a_suit_count", "must be the number 1, 2 or 4")
NOT_TEXTS = Phrase("not_texts", "must be a list of texts in quotes")
NOT_RULES = Phrase("not_rules", "may hold only %(options)s, each true or false")
NOT_A_LAYOUT = Phrase("not_a_layout", "must hold a list of columns and a stock, and nothing else")
NO_LAYOUT = Phrase("no_layout", "the file has none, so it is not a game record")
UNKNOWN_RECORD_FIELD = Phrase("unknown_record_field", "a record has no field %(given)s, only %(fields)s")
TOO_MANY_ACTIONS = Phrase("too_many_actions", "a game has at most %(most)s")
AT_ACTION = Phrase("at_action", "at number %(number)s, %(cause)s")
FILE_TOO_LARGE = Phrase("file_too_large", "a record file has at most %(kilobytes)s KB")
FILE_EMPTY = Phrase("file_empty", "the file is empty")
FILE_ENCODING = Phrase("file_encoding", "the file is not UTF-8 or UTF-16 text: save the record as UTF-8")
FILE_NOT_JSON = Phrase(
    "file_not_json",
    "the file is not JSON at line %(line)s, column %(character)s: look at its quotes and commas",
)
FILE_CUT_OFF = Phrase("file_cut_off", "the file is not JSON: it ends too early, so it may have been cut off")
FILE_CURLY_QUOTES = Phrase(
    "file_curly_quotes",
    "the file is not JSON at line %(line)s, column %(character)s: curly quotes must be straight ones",
)
FILE_TOO_DEEP = Phrase(
    "file_too_deep", "the file is not a game record: it nests too deeply or holds a huge number"
)
NO_RECORD = Phrase("no_record", "the file holds no game record, which is JSON in curly brackets")
SEVERAL_RECORDS = Phrase("several_records", "a second record begins at line %(line)s: keep only one")
FIELD_OUTSIDE = Phrase(
    "field_outside", "the field %(given)s at line %(line)s is outside the record: look at its curly brackets"
)
FIELD_TWICE = Phrase("field_twice", "the field %(given)s is given twice: keep only one")

# Solvitaire's deals.
TWO_LAYOUTS = Phrase("two_layouts", "there is both a layout and Solvitaire’s tableau piles: keep only one")
NOT_AN_OPENING = Phrase(
    "not_an_opening", "must be empty, since only the start of a Spider game can be opened"
)
PILE_UPSIDE_DOWN = Phrase(
    "pile_upside_down",
    "column %(column)s has a face-down card (lower case) on a face-up one: list each bottom card first",
)
TOO_MANY_CARDS = Phrase("too_many_cards", "a game has only %(most)s cards")

ONLY_MOVES = Phrase("only_moves", "A puzzle takes only moves: there is no deal, and undo is not sent.")
STAYS_DOWN = Phrase(
    "stays_down", "In a puzzle the face-down card in column %(column)s stays down, and nothing goes on it."
)
