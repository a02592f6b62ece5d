// Celebrates a win with suits that burst from the middle of the page.

import { animate, find, fromTemplate } from "./dom.js";
import { playSound } from "./sounds.js";

const PIECES = 36;
const BURST_MS = 1600;

export function celebrate() {
  playSound("win");
  const layer = find("#confetti");
  layer.replaceChildren();
  for (let piece = 0; piece < PIECES; piece++) {
    const element = layer.appendChild(fromTemplate("confetti-template"));
    find("use", element).setAttribute("href", `#suit-${"SHCD"[piece % 4]}`);
    const angle = (2 * Math.PI * piece) / PIECES;
    const reach = 20 + 35 * Math.random();
    const [x, y] = [reach * Math.cos(angle), reach * Math.sin(angle)];
    const turns = 2 * Math.random() - 1;
    const flight = {
      transform: [
        "translate(0, 0) rotate(0turn)",
        `translate(${x}vmin, ${y}vmin) rotate(${turns / 2}turn)`,
        `translate(${1.2 * x}vmin, ${y + 25}vmin) rotate(${turns}turn)`,
      ],
      opacity: [1, 1, 0],
    };
    animate(element, flight, BURST_MS);
  }
}
