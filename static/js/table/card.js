/** @import { Spot } from "./layout.js" */
/** @import { Faces } from "./faces.js" */
import { element } from "../shared/dom.js";

const LONGEST_FLIGHT_MS = 900;
const TURN_DELAY_MS = 70;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** Face-down cards lie below this, where the browser can draw them all as one layer. */
const FACE_UP_LAYER = 200;
let topLayer = 2 * FACE_UP_LAYER;

/**
 * One of the 104 nodes, and its animation. `face` and `spot` change at once and the node follows in its own
 * time, so input never waits.
 */
export class Card {
  /** Apart from the card, so that marking or dimming it does not draw the face again. */
  #front = element("div");
  node = element("div", { class: "card down" }, this.#front);
  /** @type {string | null} null while face down */
  face = null;
  /** @type {Spot} */
  spot = { x: NaN, y: NaN };
  #held = false;
  #blocked = false;
  #image = "";
  #resting = false;
  #strip = 0;
  #leavesAt = 0;
  #flight = 0;
  #turn = 0;
  #burial = 0;

  /** The card moved last gets the highest z-index, which is correct both in flight and on its new pile. */
  raise() {
    this.node.style.zIndex = String(++topLayer);
  }

  /**
   * @param {boolean} resting it lies face down, under all that can move
   * @param {number} depth in its pile
   */
  rest(resting, depth) {
    if (!resting && !this.#resting) return;
    this.#resting = this.node.classList.toggle("resting", resting);
    this.node.style.zIndex = String(depth + (resting ? 0 : FACE_UP_LAYER));
  }

  /**
   * @param {Spot} spot
   * @param {number} [delay] milliseconds
   * @param {Spot} [via] where to wait meanwhile
   */
  flyTo(spot, delay = 0, via) {
    const { x, y, scale, angle } = this.spot;
    if (spot.x === x && spot.y === y && spot.scale === scale && spot.angle === angle) return;
    this.spot = spot;
    clearTimeout(this.#flight);
    if (this.#held) return;
    if (!delay || reducedMotion.matches) return this.#put(spot);
    if (via) this.#put(via);
    this.#leavesAt = performance.now() + delay;
    this.#flight = setTimeout(() => this.#put(spot), delay);
  }

  /** @type {(face: string | null, faces: Faces) => void} */
  turn(face, faces) {
    const image = face ? faces.imageOf(face) : "";
    if (image === this.#image) return;
    [this.face, this.#image] = [face, image];
    clearTimeout(this.#turn);
    // It turns once it, or the card that lay on it, is well on its way.
    const wait = Math.max(0, this.#leavesAt - performance.now()) + TURN_DELAY_MS;
    if (face && !reducedMotion.matches) this.#turn = setTimeout(() => this.#paint(), wait);
    else this.#paint();
  }

  /**
   * A wholly covered card is not drawn, once it and whatever covers it have had time to land.
   * @param {boolean} buried
   */
  bury(buried) {
    if (buried === Boolean(this.#burial)) return;
    clearTimeout(this.#burial);
    this.#burial = buried ? setTimeout(() => this.node.classList.add("buried"), LONGEST_FLIGHT_MS) : 0;
    this.node.classList.remove("buried");
  }

  /** @param {boolean} blocked it cannot be lifted */
  block(blocked) {
    if (blocked !== this.#blocked) this.#blocked = this.node.classList.toggle("blocked", blocked);
  }

  /** @param {number} strip pixels for the index; 0 for the table's usual */
  squeeze(strip) {
    if (strip === this.#strip) return;
    this.#strip = strip;
    this.#front.style.setProperty("--squeezed", strip ? `${strip}px` : null);
  }

  /** @type {(dx: number, dy: number) => void} */
  drag(dx, dy) {
    if (!this.#held) {
      this.#held = true;
      clearTimeout(this.#flight);
      this.raise();
      this.node.classList.add("held");
    }
    this.#put({ x: this.spot.x + dx, y: this.spot.y + dy });
  }

  release() {
    if (!this.#held) return;
    this.#held = false;
    this.node.classList.remove("held");
    this.#put(this.spot);
  }

  /** @param {Spot} spot */
  #put({ x, y, scale, angle }) {
    const { style } = this.node;
    style.translate = `${x}px ${y}px`;
    style.scale = scale ? String(scale) : "";
    style.rotate = angle ? `${angle}deg` : "";
  }

  #paint() {
    const { node, face } = this;
    const turnsUp = face && node.classList.contains("down");
    node.classList.toggle("down", !face);
    node.dataset.card = face ?? "";
    this.#front.style.backgroundImage = this.#image;
    if (turnsUp && !reducedMotion.matches) {
      node.animate({ transform: ["scaleX(0.05)", "none"] }, { duration: 170, easing: "ease-out" });
    }
  }
}
