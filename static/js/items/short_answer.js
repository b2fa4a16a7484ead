// Short answers, which students mark themselves by ticking the points that they made.
import { clone, write } from "../core/dom.js";
import * as scoring from "../marking/logic/scoring.js";

export function mount(element, { mode, saved, onAnswer, onChange }) {
  const answer = element.querySelector(".answer");
  const group = element.querySelector(".points");
  const boxes = [...group.querySelectorAll("input")];
  const footer = group.appendChild(clone("rs-points-footer"));
  const button = footer.querySelector("button");
  const outOf = Number(element.dataset.marks);
  let done = false;

  // Points are saved by their text, which outlives a reordering of the answer.
  const name = (box) => box.parentElement.textContent.trim();

  function tally() {
    const ticked = boxes.filter((box) => box.checked).map(name);
    const result = scoring.points(ticked.length, boxes.length, outOf);
    write(footer, result);
    return { ...result, saved: { ticked, done } };
  }

  function settle(settled) {
    button.hidden = done = settled;
    for (const box of boxes) box.disabled = done;
    const result = tally();
    if (done) element.dataset.state = result.state;
    else delete element.dataset.state;
    answer.open = done || mode === "key";
    return result;
  }

  function submit() {
    const result = settle(true);
    footer.querySelector(".verdict").focus({ preventScroll: true });
    onAnswer(result);
  }

  function reset(kept) {
    const ticked = Array.isArray(kept?.ticked) ? kept.ticked : [];
    for (const box of boxes) box.checked = ticked.includes(name(box));
    settle(Boolean(kept?.done) && tally().saved.ticked.length === ticked.length);
  }

  boxes.forEach((box, place) => {
    box.autocomplete = "off";
    if (mode !== "review" || place > 8) return;
    box.dataset.key = place + 1;
    box.dataset.keyLabel = `Tick point ${place + 1}`;
  });
  if (mode === "review") button.dataset.key = "Space";
  reset(saved);

  group.addEventListener("change", () => onChange(tally().saved));
  button.addEventListener("click", submit);
  return {
    reveal() {
      answer.open = true;
    },
    finish: () => settle(true),
    reset,
    result: () => done ? tally() : null,
  };
}
