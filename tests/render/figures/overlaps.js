/** What collides in each figure on the page, from the boxes that the browser really drew. */
globalThis.overlaps = () => {
  const SLACK = 0.5;
  const TOUCH = 1.5; // A wire starts and ends on a node's outline.
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const holds = (outer, inner) =>
    inner.left >= outer.left - SLACK && inner.right <= outer.right + SLACK &&
    inner.top >= outer.top - SLACK && inner.bottom <= outer.bottom + SLACK;
  const isDrawn = (element) => getComputedStyle(element).display !== "none";
  const faults = [];

  for (const svg of document.querySelectorAll("svg")) {
    const say = (what) => faults.push(`${svg.closest("section").title}: ${what}`);
    const frame = svg.getBoundingClientRect();
    const things = [...svg.querySelectorAll("text:not(:empty), .node")].filter(isDrawn).map((
      element,
    ) => ({
      element,
      box: element.getBoundingClientRect(),
      name: element.textContent || `node ${element.parentNode.dataset.part}`,
    }));
    const inside = (node, text) =>
      node.element.nextElementSibling === text.element && node.element.matches(".node") &&
      holds(node.box, text.box);

    things.forEach((one, index) => {
      if (!holds(frame, one.box)) say(`${one.name} is cut off`);
      for (const other of things.slice(index + 1)) {
        if (meet(one.box, other.box) && !inside(one, other)) say(`${one.name} on ${other.name}`);
      }
    });

    // A network's weights are meant to sit on its wires.
    if (!svg.closest(".figure-graph")) continue;
    for (const wire of [...svg.querySelectorAll(".wire")].filter(isDrawn)) {
      const toScreen = wire.getScreenCTM();
      for (let along = wire.getTotalLength(); along > 0; along -= 5) {
        const { x, y } = wire.getPointAtLength(along).matrixTransform(toScreen);
        const hit = things.find(({ box }) =>
          x > box.left + TOUCH && x < box.right - TOUCH && y > box.top && y < box.bottom
        );
        if (hit) say(`a wire of ${wire.parentNode.dataset.part} runs through ${hit.name}`);
      }
    }
  }
  return [...new Set(faults)];
};
