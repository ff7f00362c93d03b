// The viewer of a game that brings none: each frame is a line of its narration.
"use strict";

gamehall.viewer = ({ frames }, { html, panel }) => {
  const LINES_SHOWN = 12;

  function draw(step) {
    const lines = frames.slice(Math.max(0, step - LINES_SHOWN), step);
    const shown = lines.map((line, at) => html(at + 1 < lines.length ? "div.faint" : "b", line));
    const caption = step === 0 ? "The match begins" : `Line ${step}`;
    return { caption, panels: step === 0 ? [] : [panel("So far", html("pre", shown))] };
  }

  return { steps: frames.length + 1, draw };
};
