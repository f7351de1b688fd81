// Short names for the API's types, which `make api-types` generates. Browsers never load this file.
/** @import { components } from "../../../types/api.js" */

/**
 * @typedef {components["schemas"]} Schemas
 * @typedef {Schemas["GameView"]} Game
 * @typedef {Game["status"]} Status
 * @typedef {Pick<Game, "variant" | "suits" | "rules">} Mode
 * @typedef {Pick<Game, "columns" | "stock_rows" | "completed">} Position
 * @typedef {Schemas["RuleFlags"]} Flags
 * @typedef {Schemas["ColumnView"]} Column
 * @typedef {Schemas["LegalMove"]} Move
 * @typedef {Schemas["Frame"]} Frame
 * @typedef {Schemas["Replay"]} Replay
 * @typedef {{
 *   leaderboard: Schemas["Leaderboard"], progress: Schemas["Progress"], contest: Schemas["ContestView"],
 *   standings: Schemas["TournamentStandings"], tournament: Schemas["Tournament"],
 * }} Events
 */

export {};
