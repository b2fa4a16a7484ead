// Marks for chosen options and ticked mark points.

const tidy = (marks) => Math.round(marks * 100) / 100;

function result(share, outOf) {
  const state = share >= 1 ? "right" : share > 0 ? "partial" : "wrong";
  return { state, marks: tidy(outOf * Math.min(1, Math.max(0, share))), outOf, mistakes: [] };
}

// Wrong ticks count against right ones, so ticking everything earns nothing.
export function choices(options, outOf) {
  const ticked = (correct) => {
    const group = options.filter((option) => option.correct === correct);
    return group.filter((option) => option.chosen).length / (group.length || 1);
  };
  return result(ticked(true) - ticked(false), outOf);
}

// With more points than marks, any `outOf` of them earn full marks.
export const points = (ticked, total, outOf) => result(ticked / Math.min(total, outOf), outOf);

export function total(results) {
  const sum = (field) => tidy(results.reduce((sofar, each) => sofar + each[field], 0));
  const right = results.filter((each) => each.state === "right").length;
  const [marks, outOf] = [sum("marks"), sum("outOf")];
  const percent = Math.round(100 * marks / outOf) || 0;
  return { marks, outOf, lost: tidy(outOf - marks), percent, right, answered: results.length };
}
