// Words from the site's gettext catalogue. A page carries the part that its scripts need, in its own language.

/**
 * @typedef {string | number | Message | (string | number | Message)[]} Value
 * @typedef {{reason: string, values: {[name: string]: Value}}} Message as in `spider_daily/messages.py`
 * @typedef {string | Record<string, string>} Sentence one text, or one for each plural form
 */

const page = globalThis.document;
/** @type {{texts: Record<string, Sentence>, reasons: Record<string, Sentence>}} */
const { texts = {}, reasons = {} } = JSON.parse(page?.getElementById("catalogue")?.textContent ?? "{}");
/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };

export const language = page?.documentElement.lang ?? "en";
const plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(language);
/** The server's English is British: the day before the month, and no comma before "and". */
export const locale = language === "en" ? "en-GB" : language;
/** @type {Record<string, Intl.ListFormat>} */
const lists = {};

/** @type {(text: string, values?: Message["values"]) => string} */
export const _ = (text, values = {}) => fill(texts[text] ?? text, values);

/** @type {(singular: string, plural: string, count: number, values?: Message["values"]) => string} */
export const ngettext = (singular, plural, count, values) =>
  fill(texts[singular] ?? (count === 1 ? singular : plural), { count, ...values });

/** @type {(context: string, text: string, values?: Message["values"]) => string} */
export const pgettext = (context, text, values = {}) => fill(texts[`${context}\x04${text}`] ?? text, values);

/**
 * One of the reasons that the Python side declares.
 * @type {(name: string) => (values?: Message["values"]) => Message}
 */
export const reason =
  (name) =>
  (values = {}) => ({ reason: name, values });

/** @param {Message} message */
export const word = (message) => fill(reasons[message.reason], message.values);

/**
 * The card as a player reads it: `10♥`.
 * @param {string} card
 */
export const label = (card) => card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]];

/** @type {(items: string[], type?: Intl.ListFormatType) => string} */
export const list = (items, type = "conjunction") =>
  (lists[type] ??= new Intl.ListFormat(locale, { type })).format(items);

/** @type {(sentence: Sentence, values: Message["values"]) => string} */
function fill(sentence, values) {
  const text =
    typeof sentence === "string" ? sentence : (sentence[plurals.select(Number(values.count))] ?? sentence.other);
  return text.replace(/%(?:%|\((\w+)\)s)/g, (_match, name) => (name ? shown(name, values[name]) : "%"));
}

/**
 * The end of a value's name says how it is shown, as on the server.
 * @type {(name: string, value: Value) => string}
 */
function shown(name, value) {
  if (typeof value === "string") return name.endsWith("card") ? label(value) : value;
  if (typeof value === "number") return numbers.format(value + Number(name.endsWith("column")));
  if (!Array.isArray(value)) return word(value);
  const items = value.map((item) => shown(name.replace(/s$/, ""), item));
  return list(items, name.endsWith("choices") ? "disjunction" : "conjunction");
}
