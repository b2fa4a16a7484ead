// Cards and clozes: an answer to uncover, and nothing to mark.

export function mount(element, { mode, onAnswer }) {
  const answer = element.querySelector(".answer");
  const result = { state: null, marks: 0, outOf: 0, mistakes: [], saved: null };
  let seen = answer.open = mode === "key";

  function reveal() {
    answer.open = true;
    if (seen) return;
    seen = true;
    onAnswer(result);
  }

  answer.addEventListener("toggle", () => answer.open && reveal());
  return {
    reveal,
    finish() {
      seen = answer.open = true;
      return result;
    },
    reset() {
      seen = answer.open = false;
    },
  };
}
