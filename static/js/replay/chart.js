// Draws the lines of the replay's charts.

/** @import {Moment} from "./timeline.js" */

import { steppedLine } from "./timeline.js";

// This is the number of racer colours in static/css/replay.css.
const COLOURS = 6;

/**
 * Gives an element the colour of the racer in that place.
 * @param {HTMLElement | SVGElement} element
 * @param {number} racer
 */
export function colour(element, racer) {
  element.style.setProperty("--racer", `var(--racer-${racer % COLOURS})`);
}

/**
 * @param {Moment[]} moments
 * @param {number} racer
 * @param {(made: number) => number} shareAfter the line's height after that many of the racer's moves, from 0 to 1
 */
export function lineOf(moments, racer, shareAfter) {
  const line = document.createElementNS("http://www.w3.org/2000/svg", "polyline");
  const points = steppedLine(moments, ({ made }) => shareAfter(made[racer]));
  line.setAttribute("points", points);
  colour(line, racer);
  return line;
}
