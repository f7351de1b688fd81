"""Each route of the API, with the client's method for it or the reason that it has none.

A route with a method must also be reached by `tour` in test_routes.py.
"""

METHODS = {
    "POST /players": "register",
    "GET /me": "me",
    "PATCH /me": "rename",
    "POST /games": "deal",
    "GET /games": "games",
    "POST /games/import": "open_record",
    "GET /games/{game_id}": "game",
    "POST /games/{game_id}/branch": "branch",
    "POST /games/{game_id}/move": "play",
    "POST /games/{game_id}/deal-stock": "play",
    "POST /games/{game_id}/undo": "play",
    "POST /games/{game_id}/redo": "play",
    "POST /games/{game_id}/resign": "play",
    "POST /games/{game_id}/actions": "play_all",
    "GET /games/{game_id}/record": "record",
    "GET /games/{game_id}/replay": "replay",
    "GET /games/{game_id}/hint": "advice",
    "GET /games/{game_id}/report": "report",
    "POST /games/{game_id}/analysis": "analysis",
    "POST /games/{game_id}/review": "review",
    "GET /daily": "dailies",
    "POST /contests": "challenge",
    "GET /me/challenges": "challenges",
    "GET /contests/{contest_id}": "contest",
    "POST /contests/{contest_id}/games": "enter",
    "POST /contests/{contest_id}/rematch": "rematch",
    "GET /contests/{contest_id}/replay": "contest_replay",
    "GET /contests/{contest_id}/leaderboard": "leaderboard",
    "GET /contests/{contest_id}/progress": "progress",
    "GET /contests/{contest_id}/events": "events",
    "GET /standings": "standings",
    "GET /leagues": "leagues",
    "POST /leagues": "create_league",
    "GET /leagues/{league_id}": "league",
    "POST /invitations/{code}": "join_league",
    "DELETE /leagues/{league_id}/members/{player_id}": "leave_league",
    "GET /leagues/{league_id}/leaderboards/{contest_id}": "league_leaderboard",
    "GET /leagues/{league_id}/standings": "league_standings",
}

_COOKIE = "It sets or clears a browser's cookie; a bot has a token."
_ACCOUNT = "A person looks after an account, on its page."
_DRAWN = "It feeds a page's chart or panel."
_ORGANISER = "An organiser does this, on the tournament's page."
_BY_REQUEST = "`request` reaches it."
_PROBE = "It is for an operator's probes."

REASONS = {
    "POST /session/guest": _COOKIE,
    "POST /session": _COOKIE,
    "DELETE /session": _COOKIE,
    "PUT /me/password": _ACCOUNT,
    "POST /password-reset": _ACCOUNT,
    "POST /password-reset/preview": _ACCOUNT,
    "GET /me/tokens": _ACCOUNT,
    "POST /me/tokens": _ACCOUNT,
    "DELETE /me/tokens/{token_id}": _ACCOUNT,
    "GET /me/export": _ACCOUNT,
    "POST /me/delete": _ACCOUNT,
    "GET /me/statistics": _DRAWN,
    "GET /me/house": _DRAWN,
    "GET /contests/{contest_id}/histogram": _DRAWN,
    "GET /contests/{contest_id}/summary": _DRAWN,
    "GET /archive": "It fills a calendar; `dailies` takes any day.",
    "POST /games/{game_id}/assist": "The board sends it when it shows a person the solver's win.",
    "PUT /me/challenges/{contest_id}": "It notes that a challenge's page was opened.",
    "GET /invitations/{code}": "It shows a person what they are about to join.",
    "POST /leagues/{league_id}/invitation": "A league's owner does this, on its page.",
    "POST /welcome": _COOKIE,
    "POST /welcome/preview": "It shows a person whom a link would sign in.",
    "PUT /me/tournaments/{tournament_id}": "It notes that a tournament's page was opened.",
    "PATCH /tournaments/{tournament_id}": _ORGANISER,
    "POST /tournaments/{tournament_id}/close": _ORGANISER,
    "PATCH /tournaments/{tournament_id}/rounds/{round_id}": _ORGANISER,
    "DELETE /tournaments/{tournament_id}/rounds/{round_id}": _ORGANISER,
    "POST /tournaments": _BY_REQUEST,
    "GET /tournaments": _BY_REQUEST,
    "GET /tournaments/{tournament_id}": _BY_REQUEST,
    "GET /tournaments/{tournament_id}/standings": _BY_REQUEST,
    "GET /tournaments/{tournament_id}/events": _BY_REQUEST,
    "GET /healthz": _PROBE,
    "GET /readyz": _PROBE,
}
