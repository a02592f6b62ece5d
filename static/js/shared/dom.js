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
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) {
    element.textContent = String(text);
  }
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

// A press sooner than this is the second half of a double tap, so it does not confirm.
const CONFIRM_DELAY_MS = 400;
const CONFIRM_MS = 3000;

/**
 * Makes a button ask "Sure?" and act on a second press.
 * @param {HTMLElement} button
 * @param {() => void} act
 * @param {() => boolean} [matters] whether there is anything to lose
 */
export function onConfirmedClick(button, act, matters = () => true) {
  const label = button.textContent;
  let timer = 0;
  let askedAt = 0;
  const disarm = () => {
    clearTimeout(timer);
    button.toggleAttribute("data-armed", false);
    button.textContent = label;
  };
  button.addEventListener("click", ({ timeStamp }) => {
    if (!matters() || (button.textContent !== label && timeStamp - askedAt >= CONFIRM_DELAY_MS)) {
      disarm();
      act();
    } else if (button.textContent === label) {
      askedAt = timeStamp;
      button.textContent = "Sure?";
      timer = setTimeout(() => {
        button.toggleAttribute("data-armed", true);
        timer = setTimeout(disarm, CONFIRM_MS);
      }, CONFIRM_DELAY_MS);
    }
  });
}
