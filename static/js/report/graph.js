// The chance of winning through a game. A tap goes to that move; the report's table does the same for a keyboard.
import { element, setText, svgElement } from "../shared/dom.js";
import { chance, percent } from "../shared/format.js";
import { _ } from "../shared/language.js";

/** @typedef {{after: number, odds: number, word?: string | null}} Point with a word where the figure cannot be trusted */

/** A tap this near a marked decision means that one. */
const SNAP_PX = 14;

export class Graph {
  #cursor = element("i", { class: "cursor", hidden: "" });
  #reading = element("span", { class: "reading" }, _("Chance of winning"));
  #course;
  #moves;

  /**
   * @param {Point[]} course in order, to the last move
   * @param {number[]} marked the moves after which the costliest decisions came, the worst first
   * @param {(moves: number) => void} goTo
   */
  constructor(course, marked, goTo) {
    this.#course = course;
    this.#moves = course[course.length - 1].after || 1;
    // A hard game may stay in the lowest tenth, where the whole scale would show nothing.
    const top = [0.1, 0.25, 0.5].find((limit) => course.every(({ odds }) => odds <= limit)) ?? 1;
    const [x, y] = [
      (/** @type {number} */ after) => (100 * after) / this.#moves,
      (/** @type {number} */ odds) => 100 - (100 * odds) / top,
    ];
    const line = course.map(({ after, odds }) => `${x(after).toFixed(2)},${y(odds).toFixed(2)}`).join(" ");
    const marks = marked.map((after, index) => {
      const mark = element("b", {}, String(index + 1));
      Object.assign(mark.style, { left: `${x(after)}%`, top: `${y(this.#lastBy(after).odds)}%` });
      return mark;
    });
    const drawing = svgElement(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svgElement("path", { class: "grid", d: "M0 0h100M0 50h100M0 100h100" }),
      svgElement("polygon", { points: `0,100 ${line} 100,100` }),
      svgElement("polyline", { points: line }),
    );
    const plot = element("div", { class: "plot" }, drawing, this.#cursor, ...marks.reverse());
    const legend = element(
      "div",
      { class: "legend" },
      this.#reading,
      element("span", {}, _("%(low)s to %(high)s", { low: percent(0), high: percent(top) })),
    );
    this.node = element(
      "div",
      { class: "graph", role: "img", "aria-label": _("Chance of winning through the game") },
      legend,
      plot,
    );
    this.node.addEventListener("click", ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      const tapped = Math.max(0, Math.min(1, (clientX - left) / width)) * this.#moves;
      const [nearest] = [...marked].sort((a, b) => Math.abs(a - tapped) - Math.abs(b - tapped));
      goTo((Math.abs(nearest - tapped) * width) / this.#moves < SNAP_PX ? nearest : Math.round(tapped));
    });
  }

  /** @param {number} moves */
  pointAt(moves) {
    this.#cursor.hidden = false;
    this.#cursor.style.left = `${(100 * moves) / this.#moves}%`;
    const { odds, word } = this.#lastBy(moves);
    setText(this.#reading, _("Chance of winning: %(chance)s", { chance: word ?? chance(odds) }));
  }

  /** @param {number} moves */
  #lastBy(moves) {
    return this.#course.findLast(({ after }) => after <= moves) ?? this.#course[0];
  }
}
