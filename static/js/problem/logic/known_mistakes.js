// Which known mistake lies behind a wrong answer, judged by the whole attempt.
//
// Suppose that all four outputs of a convolution are 1 too low. "Forgotten bias" gives all four,
// and "Stride ignored" happens to give the first. Only the bias is named, for the first one too.
import * as followThrough from "./follow_through.js";

/**
 * One answer, as it was marked.
 * @typedef {object} Evidence
 * @property {boolean} isWrong
 * @property {number} time Grows with each marking. Answers that were handed in together share it.
 * @property {(mistake: number) => boolean} fits Whether that mistake gives this answer.
 */

/**
 * Makes the `fits` of answers that are marked now. A mistake must give every box of an answer:
 * half a transposed shape is not one. Nothing is worked out until it is needed.
 * @param {followThrough.Scheme} scheme
 * @param {followThrough.Values} entries Must not change afterwards.
 * @param {string[]} shown
 * @returns {(cells: string[]) => Evidence["fits"]}
 */
export function tester(scheme, entries, shown) {
  /** @type {((name: string) => boolean)[][]} */
  const followers = [];
  return (cells) => (mistake) => {
    followers[mistake] ??= scheme.mistakes[mistake].map((replaced) =>
      followThrough.follower(scheme, entries, shown, replaced)
    );
    return followers[mistake].some((follows) => cells.every(follows));
  };
}

/**
 * The mistakes, by index, that best explain a wrong `answer`: those that give most of the wrong
 * answers and, among these, agree with most of the others. It `isCertain` if there is only one,
 * and the student has not avoided it more often than they made it.
 * @param {followThrough.Scheme} scheme
 * @param {Evidence} answer
 * @param {Evidence[]} attempt Every answer so far, `answer` among them.
 */
export function diagnose(scheme, answer, attempt) {
  const wrong = attempt.filter(({ isWrong }) => isWrong);
  const right = attempt.filter(({ isWrong }) => !isWrong);
  /** @type {(answers: Evidence[], mistake: number) => number} */
  const fitting = (answers, mistake) => answers.filter(({ fits }) => fits(mistake)).length;

  let best = [...scheme.mistakes.keys()].filter(answer.fits);
  for (const answers of [wrong, right]) {
    if (best.length < 2) break;
    const counts = best.map((mistake) => fitting(answers, mistake));
    best = best.filter((_, index) => counts[index] === Math.max(...counts));
  }
  // Being told of a mistake is a good reason to avoid it afterwards.
  const untold = right.filter(({ time }) => time <= answer.time);
  const isCertain = best.length === 1 &&
    untold.length - fitting(untold, best[0]) <= fitting(wrong, best[0]);
  return { mistakes: best, isCertain };
}
