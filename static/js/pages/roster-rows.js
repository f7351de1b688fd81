// One line of a roster's preview: whether to take it, its name, and who it is if it may be someone enrolled.
import { element } from "../shared/dom.js";
import { _, language } from "../shared/language.js";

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
 * @property {Candidate[]} candidates
 * @property {string | null} player
 * @property {string | null} note
 * @property {string} rest
 */

const DAY = new Intl.DateTimeFormat(language, { dateStyle: "medium" });

export class RosterRow {
  /** @param {Row} row */
  constructor(row) {
    this.row = row;
    /** @type {Candidate | undefined} Who the line is, unless it is a new person or undecided. */
    this.chosen = row.candidates.find(({ player }) => player === row.player);
    this.isUndecided = row.candidates.length > 0 && !this.chosen;
    const { label, input } = choice({ type: "checkbox" }, row.take, _("Line %(line)s", { line: row.line }));
    this.tick = input;
    this.name = element("input", {
      maxlength: "24",
      dir: "auto",
      "aria-label": _("The name on line %(line)s", { line: row.line }),
    });
    this.name.addEventListener("input", () => (this.tick.checked = this.canBeTaken && Boolean(this.name.value.trim())));
    const rest = element("bdi", { class: "small muted" }, row.rest);
    this.node = element("li", {}, label, this.name, rest);
    if (row.candidates.length) this.node.append(this.#choices());
    else if (row.note) this.node.append(element("span", { class: "small" }, row.note));
    this.#draw();
  }

  get canBeTaken() {
    return !this.isUndecided && (this.chosen?.gets_slips ?? true);
  }

  /** What the server is told of a ticked line. */
  get person() {
    const [{ listed, candidates }, name] = [this.row, this.name.value];
    return this.chosen
      ? { name, listed, player: this.chosen.player, rename: name !== this.chosen.name }
      : { name, listed, namesake: candidates.length > 0 };
  }

  #choices() {
    const { line, candidates, note } = this.row;
    const options = [...candidates, undefined].map((candidate) => {
      const checked = Boolean(candidate) && candidate === this.chosen;
      const text = candidate ? describe(candidate) : _("A new person");
      const { label, input } = choice({ type: "radio", name: `line-${line}` }, checked, text);
      input.addEventListener("input", () => {
        [this.chosen, this.isUndecided] = [candidate, false];
        this.tick.checked = this.canBeTaken;
        this.#draw();
      });
      return label;
    });
    const legend = this.chosen && !this.chosen.gets_slips ? _("Already here.") : (note ?? "");
    return element("fieldset", {}, element("legend", {}, legend), ...options);
  }

  #draw() {
    const { row, chosen } = this;
    this.name.value = this.isUndecided ? (row.listed ?? "") : (chosen?.next_name ?? row.name);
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
    ...(getsSlips ? [] : [_("has a password or is banned, so gets no slip")]),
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
