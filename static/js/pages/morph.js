// Making a part of the page like a newer copy of it, while every node that can stay does. So the focus, the
// scrolling and what is being typed stay too. What is inside a `data-keep` element belongs to a script.

/** Attributes that the visitor or a script sets, which a refresh must leave alone. */
const OWN_ATTRIBUTES = ["open", "aria-busy", "maxlength", "data-limit"];

/** @type {(shown: Element, fresh: Element) => void} */
export function morph(shown, fresh) {
  if (shown.hasAttribute("data-keep")) return;
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (OWN_ATTRIBUTES.includes(name) || shown.getAttribute(name) === value) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  morphChildren(shown, [...fresh.childNodes]);
}

/** @type {(parent: Element, wanted: ChildNode[]) => void} */
export function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const nodes = wanted.map((fresh) => {
    const place = spare.findIndex((node) => kindOf(node) === kindOf(fresh));
    if (place < 0) return fresh;
    const [node] = spare.splice(place, 1);
    if (node instanceof Element) morph(node, /** @type {Element} */ (fresh));
    else if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return node;
  });
  for (const node of spare) node.remove();
  // Moving a node would take the focus from it, so the others are put round the one that has it.
  const focused = nodes.findIndex((node) => node.contains(document.activeElement));
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] === node) return;
    if (place !== focused) parent.insertBefore(node, parent.childNodes[place] ?? null);
    else while (parent.childNodes[place] !== node) parent.append(parent.childNodes[place]);
  });
}

/**
 * A node is reused only for one with the same key, so that a form in use never turns into a different form.
 * @param {Node} node
 */
function kindOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return [node.nodeName, ...["id", "name", "data-api", "data-keep"].map((name) => node.getAttribute(name))].join();
}
