"""Why the server refuses a request. The rules have their own, in `spider_daily.rules.reasons`."""

from spider_daily.messages import Phrase

# Who is asking.
NO_TOKEN = Phrase("no_token", "Send a player’s token as `Authorization: Bearer TOKEN`, or sign in.")
BAD_TOKEN = Phrase("bad_token", "That token or sign-in is not valid. It may have been revoked.")
PLAYER_GONE = Phrase("player_gone", "This player no longer exists.")
BANNED = Phrase("banned", "This player has been banned. To ask about it, turn to whoever runs this site.")
BANNED_ASK = Phrase(
    "banned_ask", "This player has been banned. To ask about it, turn to %(name)s, an operator here."
)
FORBIDDEN = Phrase("forbidden", "You are not allowed to do that.")
OTHER_PLAYER = Phrase(
    "other_player", "Nothing was done: this browser has become another player since the page was shown."
)
CROSS_SITE = Phrase("cross_site", "Another site’s page may not change anything here.")

# Invitations to the site.
INVITATION_ONLY = Phrase(
    "invitation_only", "This site is by invitation. Sign in, or open the link that you were given."
)
WELCOME_LINK_SPENT = Phrase(
    "welcome_link_spent", "This link has expired, been used up or been replaced. Ask for a new one."
)
ALREADY_IN = Phrase(
    "already_in", "You are already in, as %(name)s. Someone else can open this link in a private window."
)
LINK_IS_PERSONAL = Phrase("link_is_personal", "This link signs one person in, and makes no new player.")

# The operator's work.
NO_SUCH_PLAYER = Phrase("no_such_player", "There is no such player.")
LEAGUE_GONE = Phrase("league_gone", "There is no such league.")
OPERATOR_BY_COMMAND = Phrase(
    "operator_by_command", "That player is an operator. Only a command can do this to one."
)
OPERATOR_NEEDS_PASSWORD = Phrase(
    "operator_needs_password", "An operator needs a password. Have them add one, or give them a reset link."
)
SSO_ONLY = Phrase(
    "sso_only", "People join this site through single sign-on, and not by an invitation. Choose “Sign in”."
)
LINK_FOR_ACCOUNT = Phrase(
    "link_for_account", "%(name)s has a password, or is banned, and gets no sign-in link."
)
ROSTER_NAME_TAKEN = Phrase(
    "roster_name_taken", "Nobody was made: the name %(name)s is taken, or is on the list twice."
)
ROSTER_OUT_OF_DATE = Phrase(
    "roster_out_of_date",
    "Nobody was made: %(name)s has been enrolled or deleted meanwhile. Choose the file again.",
)
ROSTER_NOT_TEXT = Phrase(
    "roster_not_text", "This file cannot be read. Save the list as .xlsx, .ods or CSV, or paste its cells."
)
WORKBOOK_LOCKED = Phrase(
    "workbook_locked", "This workbook has a password. Save a copy without one, or paste its cells."
)
WORKBOOK_TOO_LARGE = Phrase(
    "workbook_too_large",
    "This workbook unpacks to more than %(megabytes)s MB. Paste the list’s cells instead.",
)
WORKBOOK_TOO_WIDE = Phrase(
    "workbook_too_wide",
    "This workbook has cells too far apart to be read, or is damaged. Paste the list’s cells instead.",
)
LIST_HAS_CHANGED = Phrase(
    "list_has_changed", "Nobody was deleted, as this list has changed or is gone. Load the page again."
)
ONLY_ENROLLED_DELETED = Phrase(
    "only_enrolled_deleted",
    "Only someone who was made from a list can be deleted here. Others can be banned.",
)
ROSTER_ENCODING = Phrase("roster_encoding", "This file is not in the encoding %(encoding)s.")
ROSTER_EMPTY = Phrase("roster_empty", "This file has no names.")
ROSTER_TOO_LONG = Phrase("roster_too_long", "A list has at most %(most)s people. Split the file.")
ROSTER_OPEN_QUOTE = Phrase("roster_open_quote", "A quotation mark on line %(line)s is never closed.")

# Accounts.
NAME_TAKEN = Phrase("name_taken", "Someone already has that name.")
NAME_IS_FIXED = Phrase("name_is_fixed", "An operator has set your name. Ask them to change it.")
WRONG_NAME_OR_PASSWORD = Phrase("wrong_name_or_password", "That name and password do not match.")
WRONG_PASSWORD = Phrase("wrong_password", "That is not your current password.")
PASSWORD_JUST_CHANGED = Phrase("password_just_changed", "The password has just been changed.")
GUEST_SIGNING_OUT = Phrase(
    "guest_signing_out", "Add a password first: a guest who signs out cannot come back."
)
RESET_LINK_SPENT = Phrase(
    "reset_link_spent", "This reset link has been used or has expired. Ask for a new one."
)
NOT_CONFIRMED = Phrase("not_confirmed", "Nothing was done, as this has to be confirmed first.")
TOO_MANY_TOKENS = Phrase("too_many_tokens", "A player has at most %(most)s API tokens. Revoke one first.")
NO_SUCH_TOKEN = Phrase("no_such_token", "You have no such token.")
SIGN_INS_BUSY = Phrase("sign_ins_busy", "Many people are signing in just now. Try again in a moment.")

# Games.
NO_SUCH_GAME = Phrase("no_such_game", "You have no game at this address.")
GAME_RESIGNED = Phrase("game_resigned", "This game was resigned.")
GAME_EXPIRED = Phrase("game_expired", "The contest is final, so this game ranks as it stood.")
GAME_TOO_LONG = Phrase("game_too_long", "A game has at most %(most)s actions. This one can only be resigned.")
GAME_MOVED_ON = Phrase("game_moved_on", "The game has moved on since that version. Fetch it again.")
STALE_VERSION = Phrase("stale_version", "The game is at version %(current)s, not %(given)s. Fetch it again.")
SECOND_GAME_HELD = Phrase(
    "second_game_held", "This second game opens once your ranked game on the same cards is over."
)
TOO_MANY_HELD_GAMES = Phrase(
    "too_many_held_games",
    "At most %(most)s second games can wait for one game. Finish the ranked game first.",
)
GAME_NOT_OVER = Phrase("game_not_over", "A game has its report once it is over.")
REPORT_BEING_MADE = Phrase("report_being_made", "The report is being made. Try again in a moment.")
NO_GRADED_DEAL = Phrase("no_graded_deal", "No deal of that difficulty is ready. Try again in a moment.")
NO_HELP_WHEN_RANKED = Phrase("no_help_when_ranked", "A ranked game is played without help.")
RANKED_GAME_STAYS = Phrase(
    "ranked_game_stays", "A ranked game stays as it was played. Play on from its replay to see a win."
)

# Contests.
NO_SUCH_CONTEST = Phrase("no_such_contest", "There is no such contest, or it has not opened yet.")
NO_SUCH_RESULT = Phrase("no_such_result", "No result has that game id.")
CONTEST_NOT_FINAL = Phrase(
    "contest_not_final", "That would give away the contest’s cards. Ask again once it is final."
)
DAILIES_BEING_PROVED = Phrase(
    "dailies_being_proved", "Today’s deals are being proved: %(ready)s of %(total)s are ready."
)
DAILIES_NOT_OPEN = Phrase("dailies_not_open", "The dailies of %(day)s have not opened.")
NO_DAILIES = Phrase("no_dailies", "%(day)s had no dailies.")
ATTEMPT_USED = Phrase(
    "attempt_used", "Your one ranked attempt at this deal is over, so another game on it is only practice."
)
DAILY_CLOSED = Phrase(
    "daily_closed",
    "A new day has begun, so a new game on this daily is only practice. The hour of grace is for games under way.",
)
CONTEST_ENDED = Phrase("contest_ended", "This contest has ended, so a new game on it is only practice.")
NOT_A_CHALLENGE = Phrase("not_a_challenge", "Only a challenge has a rematch: make a challenge instead.")
REMATCH_BY_OUTSIDER = Phrase(
    "rematch_by_outsider", "Only those who made or played a challenge can offer a rematch."
)
HOUSE_HAS_NOT_PLAYED = Phrase("house_has_not_played", "The house players have not played this contest.")
STILL_SETTLING = Phrase(
    "still_settling", "Games that were unfinished at the end are still being ranked. Look again in a moment."
)

# Tournaments.
NO_SUCH_TOURNAMENT = Phrase(
    "no_such_tournament",
    "There is no tournament at this address. If it is a league’s, only the members can open it.",
)
NO_SUCH_ROUND = Phrase("no_such_round", "This tournament has no such round.")
ROUND_BEING_PROVED = Phrase("round_being_proved", "This round’s deal is being proved. Try again in a moment.")
ROUND_HAS_OPENED = Phrase(
    "round_has_opened", "This round has opened, so it can no longer be moved, shortened or cancelled."
)
ROUND_HAS_ENDED = Phrase("round_has_ended", "This round has ended, so it can no longer be lengthened.")
ONLY_MEMBERS_PLAY = Phrase("only_members_play", "Only the league’s members can play this round.")
ONLY_ORGANISER = Phrase("only_organiser", "Only the tournament’s organiser can change it.")
TOO_MANY_TOURNAMENTS = Phrase(
    "too_many_tournaments", "A player can run at most %(most)s tournaments at a time. End one first."
)
BAD_SHORT_CODE = Phrase(
    "bad_short_code",
    "No contest has that code. A code ends with its contest, and a league’s works only for its members.",
)

# Leagues.
NO_SUCH_LEAGUE = Phrase("no_such_league", "You are not in a league at this address.")
LEAGUE_IS_PRIVATE = Phrase(
    "league_is_private", "A league is private. Sign in, or ask a member for its invitation."
)
LEAGUE_FULL = Phrase("league_full", "This league is full: it has %(most)s members.")
TOO_MANY_LEAGUES = Phrase("too_many_leagues", "A player can be in at most %(most)s leagues. Leave one first.")
NO_SUCH_MEMBER = Phrase("no_such_member", "That player is not in this league.")
ONLY_OWNER_INVITES = Phrase("only_owner_invites", "Only the league’s owner can replace its invitation.")
ONLY_OWNER_REMOVES = Phrase("only_owner_removes", "Only the league’s owner can remove another member.")
BAD_INVITATION = Phrase(
    "bad_invitation", "This invitation is not valid. It may have been replaced: ask for the new link."
)

# The server.
NOTHING_HERE = Phrase("nothing_here", "There is nothing at this address.")
NO_SUCH_ROUTE = Phrase("no_such_route", "There is no such route. /docs lists them.")
WRONG_METHOD = Phrase("wrong_method", "This address takes %(choices)s.")
BODY_TOO_LARGE = Phrase("body_too_large", "A request body has at most %(kilobytes)s KB.")
INTERNAL_ERROR = Phrase("internal_error", "Something went wrong on the server. The request id is in its log.")
DATABASE_AWAY = Phrase("database_away", "The database cannot be reached just now. Try again in a moment.")
SOLVER_STARTING = Phrase("solver_starting", "The solver is still starting. Try again in a moment.")
SOLVER_BUSY = Phrase("solver_busy", "The solver is busy. Try again in a moment.")
SOLVER_INTERRUPTED = Phrase("solver_interrupted", "The solver was interrupted. Try again in a moment.")
ONE_SEARCH_AT_A_TIME = Phrase("one_search_at_a_time", "The solver is still at work on your last request.")
TOO_MANY_STREAMS = Phrase(
    "too_many_streams", "Too many event streams are open. Close some, or try again later."
)
NO_ROOM = Phrase("no_room", "There is no room for more.")
TOO_MANY_REQUESTS = Phrase("too_many_requests", "Too many requests. Wait a moment and try again.")
RATE_EXCEEDED = Phrase(
    "rate_exceeded", "%(cause)s The limit is %(most)s in %(period)s. Try again in %(pause)s."
)

# What is wrong with a field. Each follows the field's name and a colon.
SEVERAL_FAULTS = Phrase("several_faults", "%(faults)s")
BODY_NOT_JSON = Phrase("body_not_json", "not JSON at character %(character)s")
BODY_UNREADABLE = Phrase("body_unreadable", "not JSON that can be read; send it as UTF-8")
BODY_WITHOUT_TYPE = Phrase("body_without_type", "send JSON, with the header `Content-Type: application/json`")
UNKNOWN_FIELD = Phrase("unknown_field", "there is no such field")
MISSING = Phrase("missing", "must be given")
NOT_VALID = Phrase("not_valid", "is not valid")
NOT_WHOLE_NUMBER = Phrase("not_whole_number", "must be a whole number")
NOT_TEXT = Phrase("not_text", "must be text")
NOT_BOOLEAN = Phrase("not_boolean", "must be true or false")
NOT_LIST = Phrase("not_list", "must be a list")
NOT_OBJECT = Phrase("not_object", "must be a JSON object")
NOT_PATTERN = Phrase("not_pattern", "must match %(pattern)s")
TOO_SMALL = Phrase("too_small", "must be at least %(count)s")
TOO_BIG = Phrase("too_big", "must be at most %(count)s")
TOO_SHORT = Phrase(
    "too_short", "must have at least %(count)s character", "must have at least %(count)s characters"
)
TOO_LONG = Phrase(
    "too_long", "must have at most %(count)s character", "must have at most %(count)s characters"
)
TOO_FEW_ITEMS = Phrase(
    "too_few_items", "must have at least %(count)s item", "must have at least %(count)s items"
)
TOO_MANY_ITEMS = Phrase(
    "too_many_items", "must have at most %(count)s item", "must have at most %(count)s items"
)
NAME_CHARACTERS = Phrase(
    "name_characters", "must not hold control characters, unassigned ones or piles of accents"
)
NAME_LENGTH = Phrase("name_length", "must have %(fewest)s to %(most)s characters")
NOT_A_SEED = Phrase("not_a_seed", "must be text or a whole number")
NOT_A_DATE = Phrase("not_a_date", "must be a date such as 2026-12-25")
YEAR_OUT_OF_RANGE = Phrase("year_out_of_range", "must be in the years 2000 to 2999")
NOT_A_TIME = Phrase("not_a_time", "must be a time with its zone, such as 2026-12-25T18:00:00+02:00")
NOT_A_ZONE = Phrase("not_a_zone", "must be a time zone such as Europe/Helsinki")
TIME_HAS_PASSED = Phrase("time_has_passed", "must not be in the past")
TIME_TOO_FAR = Phrase("time_too_far", "must be within a year")
NOT_A_CURSOR = Phrase("not_a_cursor", "must be the `next` of an earlier page")
ONLY_ONE_OF = Phrase("only_one_of", "give only one of %(fields)s")
ACTIONS_WITHOUT_LAYOUT = Phrase("actions_without_layout", "actions need a layout")
OFFLINE_WITHOUT_SEED = Phrase("offline_without_seed", "offline_id needs a seed")
GAME_IS_SHORTER = Phrase("game_is_shorter", "the game has only %(count)s")

NO_SUCH_PUZZLE = Phrase("no_such_puzzle", "There is no such puzzle.")
PUZZLE_TO_COME = Phrase("puzzle_to_come", "That day’s puzzle has not opened yet.")
NO_PUZZLE_LEFT = Phrase("no_puzzle_left", "You have tried every puzzle of this kind.")
NOT_A_THEME = Phrase("not_a_theme", "A theme is %(choices)s.")
NOT_THAT_DAYS_PUZZLE = Phrase("not_that_days_puzzle", "This was not that day’s puzzle.")
NO_SUCH_MISTAKE = Phrase("no_such_mistake", "The game’s report has no costly decision at that move.")

NOT_A_KEY = Phrase("not_a_key", "It must be 32 to 64 random letters, digits or dashes.")
KEY_USED_ELSEWHERE = Phrase("key_used_elsewhere", "This key was used for another request.")
DEVICE_CODE_SPENT = Phrase(
    "device_code_spent",
    "This code is wrong, has been used or has run out. Show a new one on the other device.",
)
NO_DEVICE_ASKS = Phrase("no_device_asks", "No device is asking with that number just now.")
NEEDS_A_SIGN_IN = Phrase(
    "needs_a_sign_in", "This takes a sign-in in a browser. An API token is only for playing."
)
NO_SUCH_SIGN_IN = Phrase("no_such_sign_in", "That device is signed out already.")
