// The shapes of the server's messages, as docs/api.md describes them.

/** @typedef {"hardest" | "hard" | "easy" | "easiest"} Level */
/** @typedef {"waiting" | "playing" | "won" | "stuck" | "resigned" | "timeout"} Status */
/** @typedef {Status | "removed"} ShownStatus A replay tells a removal from a resignation. */

/** @typedef {"start" | "ready" | "end" | "end_soon" | "end_round" | "void_round" | "end_cup" | "rename" | "settings" | "lock" | "add_bot" | "remove" | "readmit" | "hand_over" | "make_group" | "react" | "hint" | "restart"} Action */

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
 * @typedef {ShownBoard & BoardFields} Board
 */

/** @typedef {{row: number, before: number, after: number}} RowChances The chance to clear as a row was dealt, and as it was left. */
/** @typedef {Position & {held?: boolean, chance?: number, last_row?: RowChances, advice?: string}} ShownBoard `advice` is a move to point out. */

/**
 * @typedef {object} Standing
 * @property {string} id
 * @property {number} left
 * @property {Status} status
 * @property {number} time
 * @property {number} [credit] the milliseconds that were taken off `time` for the network
 * @property {number} [row]
 * @property {number[]} [splits] the count at the end of each row that has been dealt past
 * @property {boolean} [helped]
 * @property {number} [stalls_at]
 */

/** @typedef {Standing & {name: string, avatar: string, kind?: string, place?: number, connected: boolean, ready: boolean, learning?: boolean, wins: number}} Player */

/** @typedef {Standing & {name: string, avatar: string, kind?: string, place: number, removed?: boolean, stopped_at: number, moves: {move: string, at: number}[]}} Result */
/** @typedef {{id: string, level: Level, seed?: string, rows: string[][], players: Result[]}} GameRecord */

/** @typedef {{reason: string, drawback: string, better_line: string, played_line: string, marked: string}} Contrast */
/** @typedef {Contrast & {index: number, played: string, better: string, cost: number, cards: number}} Choice */

/**
 * @typedef {object} Review
 * @property {number} accuracy
 * @property {string} luck_words
 * @property {number[]} chances
 * @property {number} luck
 * @property {number} skill
 * @property {{luck: number, skill: number}[]} rows
 * @property {Choice[]} choices
 * @property {{left: number, exact: boolean}} hindsight
 */

/**
 * @typedef {object} Settings
 * @property {Level} level
 * @property {number} time_limit
 * @property {boolean} known_deal
 * @property {boolean} winnable
 * @property {boolean} relaxed
 * @property {number} first_to
 * @property {number} rounds
 * @property {number} finish_within
 */

/**
 * @typedef {object} CupRow
 * @property {string} id
 * @property {number} points
 * @property {number} place
 * @property {number} [gained] in the latest round that counted
 * @property {number} [was] the place before that round
 * @property {number} left
 * @property {string} [name] of someone who has no seat now
 * @property {string} [avatar]
 */

/** @typedef {{id: string, rounds: number, round: number, over?: boolean, table: CupRow[]}} Cup */

/** @typedef {{level: Level, rows: string[][], winner?: Result, lost_on: number[], cleared: number}} Story */

/**
 * @typedef {object} Room
 * @property {"room"} type
 * @property {"race" | "daily" | "practice" | "ghost"} mode
 * @property {number} [ranked_until]
 * @property {boolean} [in_group]
 * @property {string} [group_link]
 * @property {string} [date]
 * @property {number} audience
 * @property {boolean} [counts_only]
 * @property {number} race
 * @property {"lobby" | "countdown" | "racing" | "finished"} phase
 * @property {string} [you]
 * @property {Action[]} may what the server would accept from you now
 * @property {string} host
 * @property {Level} level
 * @property {boolean} fair
 * @property {boolean} public
 * @property {boolean} known_deal
 * @property {number} now
 * @property {number} [starts_at]
 * @property {number} [ends_at]
 * @property {boolean} [ending]
 * @property {"host" | "clear"} [ending_by]
 * @property {boolean} [presenter]
 * @property {string} [host_name]
 * @property {Cup} [cup]
 * @property {Player[]} players
 * @property {{id: string, name: string}[]} [banned]
 * @property {Settings} next
 * @property {boolean} winnable
 * @property {boolean} relaxed
 * @property {boolean} locked
 * @property {boolean} [quick]
 * @property {string} [champion]
 * @property {number} [starts_by]
 * @property {string} [commitment]
 * @property {string} [seed]
 * @property {string} [game]
 * @property {boolean} [fast_forward] set by the browser alone, while it shows the rest of the bots’ games
 */

/** @typedef {{type: "progress", race: number, players: Standing[]}} Progress */
/** @typedef {{type: "error", code: string, message: string, n?: number}} Refusal */
/** @typedef {{type: "audience", audience: number}} Audience */
/** @typedef {{type: "hint", race: number, n: number, move: string, reason: string}} Hint */
/** @typedef {{type: "reaction", player: string, emoji: string}} Reaction */
/** @typedef {Room | Board | Progress | Refusal | Audience | Hint | Reaction | {type: "pong", now: number}} Message */

/**
 * Returns false, and drops the message, if the socket is down.
 * @typedef {(message: {type: string} & Record<string, unknown>) => boolean} Send
 */

export {};
