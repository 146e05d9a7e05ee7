// The story's styles and colours, as classes and variables for the style sheet.

import { make } from "./dom.js";

/**
 * @import {Colour} from "./machine.js"
 * @typedef {{classes: string, ink: Colour, paper: Colour}} Look
 * @typedef {[text: string, look: Look]} Run
 */

/** Text of these luminances has a contrast of 4.5 with the light and with the dark theme's paper. */
const BRIGHTEST_ON_LIGHT = 0.165;
const DARKEST_ON_DARK = 0.22;

/** @param {Run} run */
export function span([text, look]) {
  const element = make("span", "", text);
  dress(element, look);
  return element;
}

/** @param {HTMLElement} element @param {Look} look */
export function dress(element, { classes, ink, paper }) {
  const { style } = element;
  element.className = `run ${classes}`;
  style.cssText = "";
  if (ink || paper) element.classList.add("coloured");
  if (paper) {
    const fallback = luminance(paper) > BRIGHTEST_ON_LIGHT ? [0, 0, 0] : [255, 255, 255];
    style.setProperty("--own-paper", css(paper));
    style.setProperty("--own-ink", css(ink ?? fallback));
  } else if (ink) {
    // The story cannot know the reader's paper, so its ink keeps its hue and is made readable.
    element.classList.add("adapted");
    const onLight = shade(ink, 0, (light) => light <= BRIGHTEST_ON_LIGHT);
    const onDark = shade(ink, 255, (light) => light >= DARKEST_ON_DARK);
    const isPlain = ink.every((gun) => gun === 0) || ink.every((gun) => gun === 255);
    style.setProperty("--on-light", isPlain ? "var(--ink)" : css(onLight));
    style.setProperty("--on-dark", isPlain ? "var(--ink)" : css(onDark));
  }
}

/** @param {number[]} colour */
export function css(colour) {
  return `rgb(${colour.map(Math.round).join(" ")})`;
}

/**
 * Mixes in as little of black or white as will do.
 * @param {number[]} colour @param {number} towards @param {(luminance: number) => boolean} isReadable
 */
function shade(colour, towards, isReadable) {
  while (!isReadable(luminance(colour))) colour = colour.map((gun) => gun + (towards - gun) / 16);
  return colour;
}

/** @param {number[]} colour */
function luminance(colour) {
  const [red, green, blue] = colour.map((gun) => ((gun / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
