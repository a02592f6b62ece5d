// The shapes of the server's messages, as docs/api.md describes them.

/** @typedef {"hardest" | "hard" | "easy" | "easiest"} Level */
/** @typedef {"waiting" | "playing" | "won" | "stuck" | "resigned" | "timeout"} Status */

/**
 * What a player sees. Cards are written rank then suit, and piles run bottom to top.
 * @typedef {object} Position
 * @property {string[][]} piles
 * @property {number} stock
 * @property {number} left
 */

/**
 * @typedef {object} BoardFields
 * @property {"board"} type
 * @property {number} race
 * @property {string} player
 * @property {number} n
 * @property {Status} status
 * @property {number} undoable
 * @property {string} [redo]
 * @typedef {Sight & BoardFields} Board
 */

/** @typedef {Position & {held?: boolean}} Sight */

/**
 * @typedef {object} Standing
 * @property {string} id
 * @property {number} left
 * @property {Status} status
 * @property {number} time
 * @property {boolean} [assisted]
 * @property {number} [stalls_at]
 */

/** @typedef {Standing & {name: string, kind?: string, place?: number, connected: boolean, ready: boolean}} Player */

/** @typedef {Standing & {name: string, kind?: string, place: number, moves: {move: string, at: number}[]}} Result */
/** @typedef {{id: string, level: Level, seed?: string, rows: string[][], players: Result[]}} GameRecord */

/**
 * @typedef {object} Room
 * @property {"room"} type
 * @property {"race" | "daily" | "practice" | "ghost"} mode
 * @property {string} [date]
 * @property {number} audience
 * @property {boolean} [counts_only]
 * @property {number} race
 * @property {"lobby" | "countdown" | "racing" | "finished"} phase
 * @property {string} [you]
 * @property {string} host
 * @property {Level} level
 * @property {boolean} fair
 * @property {boolean} known_deal
 * @property {number} now
 * @property {number} [starts_at]
 * @property {number} [ends_at]
 * @property {Player[]} players
 * @property {{level: Level, time_limit: number, known_deal: boolean}} next
 * @property {string} [commitment]
 * @property {string} [seed]
 * @property {string} [game]
 */

/** @typedef {{type: "progress", race: number, players: Standing[]}} Progress */
/** @typedef {{type: "error", code: string, message: string, n?: number}} Refusal */
/** @typedef {{type: "audience", audience: number}} Audience */
/** @typedef {Room | Board | Progress | Refusal | Audience | {type: "pong", now: number}} Message */

/** @typedef {(message: {type: string} & Record<string, unknown>) => void} Send */

export {};
