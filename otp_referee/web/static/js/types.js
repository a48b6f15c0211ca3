// @ts-check
// The shapes of what the server sends. `web/picture.py` builds them.

/**
 * @typedef {{name: string, category: string, interrupt: boolean, emoji: string | null}} Face
 * @typedef {{name: string, gentle: boolean, phone: boolean, here: boolean}} Seat
 * @typedef {{index: number, teller: string, text: string, struck: boolean}} Sentence
 * @typedef {{card: string, words: string, counts: boolean}} Lesson
 * @typedef {{question: string, request: {do: string, player: string, ending?: string}}} Query
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {number} moment
 * @property {string} title
 * @property {string} teller
 * @property {string[]} players
 * @property {number[]} cards
 * @property {boolean} own_box
 * @property {{voters: string[]} | null} dispute
 * @property {{number: number, player: string, about: string}[]} appeals
 * @property {Query[]} queries
 * @property {(Lesson & {text: string}) | null} offer
 * @property {string | null} winner
 * @property {string} book
 * @property {string | null} microphone
 *
 * @typedef {object} Picture
 * @property {string | null} me
 * @property {number} longest
 * @property {{lang: string, cards: string}} choices
 * @property {{name: string, cards: number, endings: number, notes: string[]} | null} upload
 * @property {number | null} deals_to
 * @property {[number, number]} deal_takes
 * @property {Seat[]} seats
 * @property {boolean} can_hear
 * @property {{what: string, done: number, total: number}[]} downloads
 * @property {Game | null} game
 *
 * @typedef {{title: string, body: unknown}} Sheet
 */

export {};
