// Typesets formulas for the build. It is not published.
//
// KaTeX takes longer to write out a formula's tree than to lay it out, yet few of its tags differ.
// So it writes each once, and the rest are looked up. A test holds the result to KaTeX's own.
"use strict";

revsite.batch = (() => {
  const { Span, SymbolNode } = katex.__domTree;
  const WIDE = /[\xa0-\uffff]/;
  const MOST_KNOWN = 50_000;
  const NEXT = Symbol();

  // One character past ASCII would double the size of the whole string, here and in Python.
  const narrowed = (sign) => WIDE.test(sign) ? `&#${sign.codePointAt(0)};` : sign;
  const ascii = (html) => Array.from(html, narrowed).join("");

  // A node's markup, without its children's. It is found by a walk through all that decides it.
  class Known {
    opening = "";
    closing = "";
    #next = new Map();

    with(part) {
      let next = this.#next.get(part);
      if (!next) {
        this.#next.set(part, next = new Known());
        count++;
      }
      return next;
    }

    withEach(values) {
      let known = this.with(NEXT);
      for (const name in values) known = known.with(name).with(values[name]);
      return known;
    }

    withLook({ classes, style }) {
      // deno-lint-ignore no-this-alias
      let known = this;
      for (let at = 0; at < classes.length; at++) known = known.with(classes[at]);
      return known.withEach(style);
    }
  }

  let count, spans, symbols, elements, texts, written;

  function forget() {
    [spans, symbols, elements, texts] = Array.from({ length: 4 }, () => new Known());
    count = 0;
  }

  function writeLeaf(node, known) {
    written += known.opening ||= ascii(node.toMarkup());
  }

  function writeParent(node, known) {
    const { children } = node;
    if (!known.opening) {
      node.children = [];
      [known.opening, known.closing] = node.toMarkup().split(/(?=<\/)/).map(ascii);
      node.children = children;
    }
    written += known.opening;
    for (let at = 0; at < children.length; at++) write(children[at]);
    written += known.closing;
  }

  function write(node) {
    if (node instanceof Span) {
      writeParent(node, spans.withLook(node).withEach(node.attributes));
    } else if (node instanceof SymbolNode) {
      writeLeaf(node, symbols.with(node.text).with(node.italic).withLook(node));
    } else if (node.type && !node.classes.length) { // An element of the MathML.
      writeParent(node, elements.with(node.type).withEach(node.attributes));
    } else if (node.text?.length === 1) {
      writeLeaf(node, texts.with(node.text));
    } else {
      const html = node.toMarkup();
      written += WIDE.test(html) ? ascii(html) : html;
    }
  }

  forget();

  // Each formula's HTML, or its fault as JSON.
  return (formulas, macros, separator) => {
    const tree = revsite.tex.typesetter(macros, katex.__renderToDomTree);
    return formulas.map((formula) => {
      if (count > MOST_KNOWN) forget();
      try {
        written = "";
        write(tree(formula));
        return written;
      } catch (error) {
        const message = error.rawMessage ?? "the formula is nested too deeply or expands too far";
        return JSON.stringify({ message: message.toWellFormed(), offset: error.position ?? 0 });
      }
    }).join(separator);
  };
})();
