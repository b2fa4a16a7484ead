// Typesets formulas for the build. It is not published.
//
// KaTeX takes longer to write out a formula's tree than to lay it out, yet few of its tags differ.
// So it writes each once, and the rest are looked up. What has no effect on the page is left out.
// A test holds the position of every sign to that in KaTeX's own markup.
"use strict";

revsite.batch = (() => {
  const { Span, SymbolNode } = katex.__domTree;
  const WIDE = /[\xa0-\uffff]/;
  // These told KaTeX how to space the formula. No style rule names them.
  const SPENT = new Set("mord mop mbin mrel mopen mclose mpunct minner mtight".split(" "));
  const MOST_KNOWN = 50_000;
  const STYLE = Symbol(), ATTRIBUTE = Symbol();

  // One character past ASCII would double the size of the whole string, here and in Python.
  const narrowed = (sign) => WIDE.test(sign) ? `&#${sign.codePointAt(0)};` : sign;
  const ascii = (html) => Array.from(html, narrowed).join("");

  // The same opening tag in fewer bytes. HTML needs no namespace for MathML, and few quotes.
  const shortened = (tag) =>
    tag.replace(/ xmlns="[^"]*"/, "")
      .replace(/(?<=^<span.*) style="[^"]*"/, (style) =>
        style.replace(/(?<=[: -])0(?=\.)|;(?="$)/g, ""))
      .replace(/="(?!katex")([\w.:;-]+)"/g, "=$1");

  // The commonest spans, as the short elements that css/site/katex_short_tags.css styles to match.
  const ELEMENTS = [
    [/^<span class=katex-base(?=>)/, "k-b"],
    [/^<span class=mathnormal(?=[ >])/, "k-v"],
    [/^<span class=pstrut style=height:3em(?=>)/, "k-p"],
    [/^<span class=(?:katex-strut|pstrut)(?=[ >])/, "k-s"],
    [/^<span class=nulldelimiter(?=>)/, "k-n"],
    [/^<span style=margin-right:\.2222em(?=><\/)/, "k-4"],
    [/^<span style=margin-right:\.2778em(?=><\/)/, "k-5"],
  ];

  function abbreviated(html) {
    const [start, name] = ELEMENTS.find(([start]) => start.test(html)) ?? [];
    return name ? html.replace(start, `<${name}`).replace(/span>$/, `${name}>`) : html;
  }

  // A node's markup, without its children's. It is found by a walk through all that decides it.
  class Known {
    opening;
    closing;
    // Whether no style rule counts on its children being there.
    loose = false;
    #next = new Map();
    // Most walks go on as the last one did.
    #lastPart;
    #last;

    with(part) {
      if (part === this.#lastPart && this.#last) return this.#last;
      let next = this.#next.get(part);
      if (!next) {
        this.#next.set(part, next = new Known());
        count++;
      }
      this.#lastPart = part;
      return this.#last = next;
    }

    withEach(kind, values) {
      // deno-lint-ignore no-this-alias
      let known = this;
      for (const name in values) known = known.with(kind).with(name).with(values[name]);
      return known;
    }

    withLook({ classes, style }) {
      // deno-lint-ignore no-this-alias
      let known = this;
      for (let at = 0; at < classes.length; at++) known = known.with(classes[at]);
      return known.withEach(STYLE, style);
    }
  }

  let count, spans, symbols, elements, texts, written;

  function forget() {
    // By whether the parent is loose.
    spans = [new Known(), new Known()];
    symbols = [new Known(), new Known()];
    elements = new Known();
    texts = new Known();
    count = 0;
  }

  function markup(node, inLoose) {
    if (inLoose) node.classes = node.classes.filter((name) => name && !SPENT.has(name));
    const html = node.toMarkup().replace(/^<[^>]*>/, shortened);
    // Elsewhere, a style rule may count on its being a span.
    const isFree = inLoose || ["katex-base", "pstrut"].includes(node.classes[0]);
    return isFree ? abbreviated(html) : html;
  }

  function learn(node, known, inLoose) {
    const { children, classes } = node;
    known.loose = ["katex-base", "katex-sizing"].includes(classes[0]) ||
      (SPENT.has(classes[0]) && classes.every((name) => !name || SPENT.has(name)));
    // An empty span with a margin takes the same room whether or not it is a block.
    const isMargin = classes[0] === "mspace" && Object.keys(node.style).join() === "marginRight";
    if (inLoose && isMargin && !children.length) node.classes = classes.slice(1);
    node.children = [];
    const html = markup(node, inLoose);
    const tags = inLoose && html === "<span></span>" ? ["", ""] : html.split(/(?=<\/)/);
    [known.opening, known.closing] = tags.map(ascii);
    node.children = children;
  }

  function writeParent(node, known, inLoose) {
    if (known.opening === undefined) learn(node, known, inLoose);
    const { children } = node;
    written += known.opening;
    for (let at = 0; at < children.length; at++) write(children[at], known.loose);
    written += known.closing;
  }

  function write(node, inLoose) {
    if (node instanceof Span) {
      const known = spans[+inLoose].with(!node.children.length).withLook(node);
      writeParent(node, known.withEach(ATTRIBUTE, node.attributes), inLoose);
    } else if (node instanceof SymbolNode) {
      const known = symbols[+inLoose].with(node.text).with(node.italic).withLook(node);
      written += known.opening ??= ascii(markup(node, inLoose));
    } else if (node.type && !node.classes.length) { // An element of the MathML.
      writeParent(node, elements.with(node.type).withEach(ATTRIBUTE, node.attributes), false);
    } else if (node.text?.length === 1) {
      written += texts.with(node.text).opening ??= ascii(node.toMarkup());
    } else {
      const html = revsite.tex.closed(node.toMarkup());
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
        write(tree(formula), false);
        return written;
      } catch (error) {
        const message = error.rawMessage ?? "the formula is nested too deeply or expands too far";
        return JSON.stringify({ message: message.toWellFormed(), offset: error.position ?? 0 });
      }
    }).join(separator);
  };
})();
