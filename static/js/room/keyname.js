// Names a key press the same way on every keyboard layout.

/**
 * Returns the lower-case name that a shortcut goes by. Latin letters count as they are printed, wherever they lie.
 * A letter of another script counts as the one in its place on a QWERTY keyboard.
 * @param {{key: string, code: string}} press
 */
export function keyName({ key, code }) {
  // On some layouts the top row gives digits only with Shift.
  const digit = code.match(/^Digit([1-5])$/)?.[1];
  const isOtherScript = /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  const letter = isOtherScript ? code.match(/^Key([A-Z])$/)?.[1] : undefined;
  return (digit ?? letter ?? key).toLowerCase();
}
