// How revsite calls KaTeX, in the build and in the browser alike.
"use strict";

revsite.tex = (() => {
  // What real notes use and KaTeX lacks.
  const ADDED = {
    "\\mbox": "\\text{#1}",
    "\\label": (expander) => (expander.consumeArgs(1), ""),
    "\\DeclareMathOperator": "\\@ifstar\\declare@limits\\declare@operator",
    "\\declare@operator": "\\def#1{\\operatorname{#2}}",
    "\\declare@limits": "\\def#1{\\operatorname*{#2}}",
    "\\unchecked": "#1",
  };

  // Without this, KaTeX would print an untrusted command in red and carry on.
  function refuse({ command }) {
    throw new katex.ParseError(`${command} is not allowed in maths`);
  }

  // `formula` is "I" (inline) or "D" (display), and then the TeX.
  function html(formula, macros) {
    return katex.renderToString(formula.slice(1), {
      displayMode: formula[0] === "D",
      // A copy each time, since \gdef writes to it.
      macros: { ...ADDED, ...macros },
      strict: "ignore",
      trust: refuse,
      maxSize: 100,
    });
  }

  // For the build: each formula's HTML, or its fault as JSON, with NUL between.
  function batch(formulas, macros) {
    return formulas.map((formula) => {
      try {
        return html(formula, macros);
      } catch (error) {
        const message = error.rawMessage ?? "the formula is nested too deeply or expands too far";
        return JSON.stringify({ message: message.toWellFormed(), offset: error.position ?? 0 });
      }
    }).join("\0");
  }

  return { html, batch };
})();
