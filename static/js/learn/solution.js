// A line of the coach's, played through one step at a time with its words.
/** @import { Choice } from "../board/dialogs.js" */
/** @import { Shown } from "../board/subject.js" */
/** @import { Schemas } from "../shared/types.js" */
import { _ } from "../shared/language.js";
import { Line } from "./line.js";
import { setTask } from "./panel.js";

/** @type {(start: Shown, steps: Schemas["StepView"][], end: {text: string, choices: Choice[]}) => void} */
export function showSolution(start, steps, end) {
  const current = () => steps[line.actions.length];
  /** @type {Line} */
  const line = new Line(start, {
    changed,
    whyNot: (action) => (action === current().action ? null : _("The coach’s move is the marked one.")),
    commands: { undo: () => line.undo() },
  });
  const back = { label: _("Step back"), act: () => line.undo() };

  function changed() {
    const step = current();
    line.isOpen = Boolean(step);
    if (!step) return setTask({ text: end.text, good: true, choices: [...end.choices, back] });
    line.pointOut(step.action);
    setTask({
      text: step.text,
      note: _("Step %(number)s of %(total)s", { number: line.actions.length + 1, total: steps.length }),
      choices: [{ label: _("Play it"), style: "primary", act: () => line.play(step.action) }, back],
    });
  }
  changed();
}
