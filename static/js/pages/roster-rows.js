// One line of a roster's preview: whether to take it, its name, and who it is if it may be someone enrolled.
import { element } from "../shared/dom.js";
import { _, locale } from "../shared/language.js";

/**
 * @typedef {object} Candidate
 * @property {string} player
 * @property {string} enrolled_as
 * @property {string} name
 * @property {string} next_name
 * @property {string | null} league
 * @property {string} enrolled_at
 * @property {boolean} gets_slips
 */

/**
 * @typedef {object} Row
 * @property {number} line
 * @property {string | null} listed
 * @property {string} name
 * @property {boolean} take
 * @property {boolean} unclear
 * @property {string | null} list_id
 * @property {Candidate[]} candidates
 * @property {string | null} player
 * @property {string | null} note
 * @property {string} rest
 */

/**
 * What the organiser has done to a line. It outlasts a change of columns.
 * @typedef {object} Edits
 * @property {string} [name]
 * @property {boolean} [take]
 * @property {string} [player] the one chosen, or empty for a new person
 */

const DAY = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });

export class RosterRow {
  /**
   * @param {Row} row
   * @param {Edits} edits
   */
  constructor(row, edits = {}) {
    this.row = row;
    // With other columns, the line may mean other people, and edits made for the earlier one are not for them.
    const known = ["", ...row.candidates.map(({ player }) => player)];
    if (edits.player ? !known.includes(edits.player) : edits.player === undefined && row.player) edits = {};
    this.edits = edits;
    /** @type {Candidate | undefined} Who the line is, unless it is a new person or undecided. */
    this.chosen = row.candidates.find(({ player }) => player === (edits.player ?? row.player));
    this.isUndecided = row.candidates.length > 0 && !this.chosen && edits.player !== "";
    const { label, input } = choice({ type: "checkbox" }, row.take, _("Line %(line)s", { line: row.line }));
    this.tick = input;
    this.name = element("input", {
      maxlength: "24",
      dir: "auto",
      "aria-label": _("The name on line %(line)s", { line: row.line }),
    });
    this.tick.addEventListener("input", () => this.take(this.tick.checked));
    this.name.addEventListener("input", () => {
      edits.name = this.name.value;
      this.take(Boolean(this.name.value.trim()));
    });
    const rest = element("bdi", { class: "small muted" }, row.rest);
    this.node = element("li", {}, label, this.name, rest);
    if (row.candidates.length) this.node.append(this.#choices());
    else if (row.note) this.node.append(element("span", { class: "small" }, row.note));
    this.#draw();
  }

  /** @param {boolean} wanted */
  take(wanted) {
    Object.assign(this.edits, { take: wanted, player: this.chosen?.player ?? this.edits.player });
    this.#draw();
  }

  /** Whether the organiser has yet to say if the line is a person. */
  get isUnclear() {
    return this.row.unclear && this.edits.take === undefined;
  }

  get canBeTaken() {
    return !this.isUndecided && (this.chosen?.gets_slips ?? true);
  }

  /** What the server is told of a ticked line. */
  get person() {
    const [{ listed, list_id, candidates }, name] = [this.row, this.name.value];
    return this.chosen
      ? { name, listed, list_id, player: this.chosen.player, rename: name !== this.chosen.name }
      : { name, listed, list_id, namesake: candidates.length > 0 };
  }

  #choices() {
    const { line, candidates, note } = this.row;
    const options = [...candidates, undefined].map((candidate) => {
      const checked = !this.isUndecided && candidate === this.chosen;
      const text = candidate ? describe(candidate) : _("A new person");
      const { label, input } = choice({ type: "radio", name: `line-${line}` }, checked, text);
      input.addEventListener("input", () => {
        [this.chosen, this.isUndecided] = [candidate, false];
        // A name typed for one person must not rename another.
        Object.assign(this.edits, { player: candidate?.player ?? "", name: undefined });
        this.take(true);
      });
      return label;
    });
    const legend = this.chosen && !this.chosen.gets_slips ? _("Already here.") : (note ?? "");
    return element("fieldset", {}, element("legend", {}, legend), ...options);
  }

  #draw() {
    const { row, chosen, edits } = this;
    const name = this.isUndecided ? (row.listed ?? "") : (edits.name ?? chosen?.next_name ?? row.name);
    // Setting the same value would move the caret.
    if (this.name.value !== name) this.name.value = name;
    this.tick.checked = this.canBeTaken && (edits.take ?? row.take);
    this.node.classList.toggle("unclear", this.isUnclear);
    this.name.disabled = this.tick.disabled = !this.canBeTaken;
    this.node.classList.toggle("undecided", this.isUndecided);
  }
}

/** @param {Candidate} candidate */
function describe({ enrolled_as: enrolledAs, name, league, enrolled_at: enrolledAt, gets_slips: getsSlips }) {
  return [
    name === enrolledAs ? name : _("%(name)s, now called %(other)s", { name: enrolledAs, other: name }),
    league ?? _("no league"),
    _("enrolled %(day)s", { day: DAY.format(Date.parse(enrolledAt)) }),
    ...(getsSlips ? [] : [_("has a password or single sign-on, or is banned, so gets no slip")]),
  ].join(" · ");
}

/**
 * A tick box or a radio button, in its label.
 * @param {Record<string, string>} attributes
 * @param {boolean} checked
 * @param {string} text
 */
export function choice(attributes, checked, text) {
  const input = element("input", attributes);
  input.checked = checked;
  return { input, label: element("label", { class: "check" }, input, element("bdi", {}, text)) };
}
