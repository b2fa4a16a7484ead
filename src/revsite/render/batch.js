// Typesets formulas for the build. It is not published.
//
// KaTeX takes longer to write out a formula's tree than to lay it out, so its commonest nodes are
// written here. A test holds the result to KaTeX's own. The one difference is that characters past
// ASCII become references: a single one would double the size of the page's string, here and in
// Python.
"use strict";

revsite.batch = (() => {
  const { Span, SymbolNode } = katex.__domTree;
  const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
  const WIDE = /[\xa0-\uffff]/;
  const UNSAFE = /[&<>"'\xa0-\uffff]/;

  const narrowed = (character) =>
    WIDE.test(character) ? `&#${character.codePointAt(0)};` : character;
  const escaped = (character) => ESCAPES[character] ?? narrowed(character);
  // Joined afresh, as `replace` would keep the two bytes a character.
  const text = (raw) => UNSAFE.test(raw) ? Array.from(`${raw}`, escaped).join("") : raw;
  const markup = (html) => WIDE.test(html) ? Array.from(html, narrowed).join("") : html;

  function remembered(make) {
    const made = new Map();
    return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
  }

  const glyph = remembered(text);
  const words = (raw) => raw.length === 1 ? glyph(raw) : text(raw);
  const property = remembered((name) => `${name.replace(/[A-Z]/g, "-$&")}:`.toLowerCase());
  const tags = remembered((name) => [`<${name}>`, `</${name}>`]);

  // A list of classes leads through these, one name at a time, to a tag that is already written.
  function classed(names) {
    const start = names ? `<span class="${text(names.filter(Boolean).join(" "))}"` : "<span";
    const next = remembered((name) => classed([...names ?? [], name]));
    return { start, whole: [start, ">"].join(""), next };
  }
  const unclassed = classed(null);

  function attributes({ attributes }) {
    let written = "";
    for (const name in attributes) written += ` ${name}="${text(attributes[name])}"`;
    return written;
  }

  function opening({ classes, style }, styles, others) {
    let tag = unclassed;
    for (let at = 0; at < classes.length; at++) tag = tag.next(classes[at]);
    for (const name in style) {
      if (style[name] !== undefined) styles += `${property(name)}${text(style[name])};`;
    }
    if (styles) return `${tag.start} style="${styles}"${others}>`;
    return others ? `${tag.start}${others}>` : tag.whole;
  }

  function inside({ children }) {
    let written = "";
    for (let at = 0; at < children.length; at++) written += html(children[at]);
    return written;
  }

  function html(node) {
    if (node instanceof Span) return `${opening(node, "", attributes(node))}${inside(node)}</span>`;
    if (node instanceof SymbolNode) {
      const tag = opening(
        node,
        node.italic > 0 ? `margin-right:${+node.italic.toFixed(4)}em;` : "",
        "",
      );
      return tag === unclassed.whole ? words(node.text) : `${tag}${words(node.text)}</span>`;
    }
    // MathML: an element, or its text.
    if (node.type && !node.classes.length) {
      const [open, close] = tags(node.type);
      const others = attributes(node);
      return (others ? `<${node.type}${others}>` : open) + inside(node) + close;
    }
    return node.text ? words(node.text) : markup(node.toMarkup());
  }

  // Each formula's HTML, or its fault as JSON, with NUL between.
  return (formulas, macros) => {
    const tree = revsite.tex.typesetter(macros, katex.__renderToDomTree);
    return formulas.map((formula) => {
      try {
        return html(tree(formula));
      } catch (error) {
        const message = error.rawMessage ?? "the formula is nested too deeply or expands too far";
        return JSON.stringify({ message: message.toWellFormed(), offset: error.position ?? 0 });
      }
    }).join("\0");
  };
})();
