// The one guard against a double click or tap, whose second half would act on whatever the first half brought up.

/** What systems allow by default. A third press counts again, so a quick player can still deal twice. */
const DOUBLE_PRESS_MS = 500;
const SAME_SPOT_PX = 16;

/** @type {{x: number, y: number, time: number, control: string} | null} */
let first = null;
let second = false;
/** Whether the second half is on another control than the first was. */
let strayed = false;

/** Whether the press under way is a second half. The table asks, since its cards are no controls. */
export const isSecondPress = () => second;

/** For a press that has moved nothing, such as picking cards up. */
export const forgetPress = () => (first = null);

/**
 * A button that has changed its words is another control. Undo, pressed twice, is the same.
 * @param {EventTarget | null} target
 */
function controlAt(target) {
  const control = target instanceof Element && target.closest("button, a, label, summary, input, select");
  return control ? (control.matches(".stock") ? "stock" : `${control.id} ${control.textContent}`) : "";
}

/** @param {PointerEvent} event */
const isNearFirst = ({ clientX, clientY }) => first && Math.hypot(clientX - first.x, clientY - first.y) < SAME_SPOT_PX;

/** @param {PointerEvent} event */
function press(event) {
  const control = controlAt(event.target);
  const inTime = first && event.timeStamp - first.time < DOUBLE_PRESS_MS;
  second = Boolean(inTime && (isNearFirst(event) || (control === "stock" && first?.control === control)));
  strayed = second && control !== first?.control;
  first = second ? null : { x: event.clientX, y: event.clientY, time: event.timeStamp, control };
}

/** @param {MouseEvent} event */
function click(event) {
  // Enter and Space arrive as clicks without a click count.
  if (!strayed || !event.detail) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("pointerdown", press, true);
// A drag does not count as the first click of a double click.
addEventListener("pointerup", (event) => isNearFirst(event) || forgetPress(), true);
addEventListener("click", click, true);
