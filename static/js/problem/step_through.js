// Going through a solution one step at a time, with the figure filling in as it goes.
import { clone, write } from "../core/dom.js";
import * as solutionDisplay from "./solution_display.js";

export function start(sheet) {
  const count = sheet.steps.length;
  const bar = clone("rs-problem-stepper", { count });
  const slider = Object.assign(bar.querySelector("input"), { max: count });
  const [back, next] = bar.querySelectorAll("button");

  function go(number) {
    slider.value = number;
    const index = slider.value - 1;
    const closing = index === count - 1;
    const extent = (step) => step === index ? "working" : null;
    write(bar, { number: slider.value });
    // Disabling a button outright would drop the keyboard's focus.
    back.ariaDisabled = index === 0;
    next.ariaDisabled = closing;
    solutionDisplay.show(sheet, extent, { closing, unfold: () => true });
    solutionDisplay.conceal(sheet, (step) => step <= index);
    solutionDisplay.light(sheet, index);
  }

  const move = (by) => go(slider.valueAsNumber + by);
  slider.addEventListener("input", () => move(0));
  for (const button of [back, next]) {
    button.addEventListener("click", () => move(Number(button.dataset.by)));
    button.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!by || event.altKey || event.metaKey) return;
      event.preventDefault();
      move(by);
    });
  }

  sheet.list.before(bar);
  go(1);
  sheet.list.ariaLive = "polite";
  return {
    focus() {
      sheet.solution.scrollIntoView({ block: "nearest" });
      next.focus();
    },
    stop() {
      sheet.list.ariaLive = null;
      bar.remove();
    },
  };
}
