// The API's answers, for the type checker. Browsers never load this file.

/**
 * @typedef {"spider" | "black_widow"} Variant
 * @typedef {{variant: Variant, suits: number}} Mode
 * @typedef {{id: string, name: string, kind: "human" | "bot", has_password?: boolean}} Player
 * @typedef {{hidden: number, cards: string[]}} Column
 * @typedef {{from: number, to: number, count: number}} Move
 * @typedef {{columns: Column[], stock_rows: number, completed: string[]}} Position
 * @typedef {"playing" | "stuck" | "won" | "resigned" | "expired"} Status
 */

/**
 * @typedef {Position & Mode & {
 *   id: string, status: Status, version: number, moves: number, undos: number, score: number,
 *   elapsed_ms: number, can_deal: boolean, can_undo: boolean, can_redo: boolean, legal_moves: Move[],
 *   seed: string | null, contest: string | null, ranked: boolean, assisted: boolean, secret: boolean,
 *   last_action: string | null, par: number | null, deadline: string | null,
 * }} Game
 */

/**
 * @typedef {Mode & {
 *   id: string, kind: "daily" | "challenge", title: string, day: string | null,
 *   state: "open" | "closing" | "final", opens_at: string, closes_at: string, final_at: string,
 *   commitment: string, par: number, seed: string | null, solution: string[] | null,
 *   entry: {game: string, status: Status} | null,
 * }} Contest
 */

/**
 * @typedef {{
 *   rank: number, player: Player, game: string, won: boolean, runs: number, hidden: number,
 *   moves: number, undos: number, elapsed_ms: number, score: number,
 * }} Entry
 * @typedef {{
 *   total: number, next: string | null, me: Entry | null, entries: Entry[],
 *   percentile: number | null, share: string | null,
 * }} Leaderboard
 */

/**
 * @typedef {{verdict: "winnable" | "unwinnable" | "unknown", solution: string[] | null}} Analysis
 * @typedef {{
 *   last_winnable: number | null, solution: string[] | null, afterwards: "unwinnable" | "unknown" | null,
 *   next_action: string | null,
 * }} Review
 * @typedef {Position & {moves: number, action: string | null, score: number, elapsed_ms: number}} Frame
 * @typedef {Mode & {
 *   contest: string | null, player: string | null, status: Status, total: number, next: number | null,
 *   frames: Frame[],
 * }} Replay
 */

export {};
