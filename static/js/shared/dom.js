// Typed access to the markup in views/.

/**
 * Finds an element that the page is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) {
    throw new Error(`the page has no ${selector}`);
  }
  return /** @type {T} */ (element);
}

/** @param {string} id */
export function fromTemplate(id) {
  /** @type {HTMLTemplateElement} */
  const template = find(`#${id}`);
  return /** @type {HTMLElement} */ (document.importNode(find("*", template.content), true));
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * A name that `isolated` has marked is kept from page translators.
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) {
    // An empty string would become an empty node, which `:empty` need not match.
    element.replaceChildren(...String(text).split(ISOLATED_NAME).map(nodeOf).filter(Boolean));
  }
}

const ISOLATED_NAME = /(\u2068.*?\u2069)/;

/**
 * @param {string} part
 * @param {number} index is odd for the names that a text was split at
 */
function nodeOf(part, index) {
  return index % 2 === 0
    ? part
    : Object.assign(document.createElement("span"), { textContent: part, translate: false });
}

/**
 * Gives a parent exactly these children, moving as few as it can so that focus is kept.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  children.forEach((child, index) => {
    if (parent.children[index] !== child) {
      parent.insertBefore(child, parent.children[index] ?? null);
    }
  });
  while (parent.children.length > children.length) {
    parent.lastElementChild?.remove();
  }
}

/**
 * Is like setChildren, and slides each child to its new place, so that an overtaking is seen.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function slideInto(parent, children) {
  if (
    children.length === parent.children.length &&
    children.every((child, index) => child === parent.children[index])
  ) {
    return;
  }
  const before = children.map((child) => child.getBoundingClientRect());
  setChildren(parent, children);
  const after = children.map((child) => child.getBoundingClientRect());
  children.forEach((child, index) => {
    const distance = before[index].y - after[index].y;
    if (before[index].width > 0 && distance !== 0) {
      animate(child, { transform: [`translateY(${distance}px)`, "none"] }, 250);
    }
  });
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} duration
 */
export function animate(element, keyframes, duration) {
  if (!reducedMotion.matches) {
    element.animate(keyframes, { duration, easing: "ease-out" });
  }
}

/**
 * Marks a button as unavailable. Unlike `disabled`, this keeps the focus on it, and its handler can say why.
 * @param {Element} button
 * @param {boolean} enabled
 */
export function setEnabled(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}
