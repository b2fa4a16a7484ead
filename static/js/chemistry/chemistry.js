// Teaches KaTeX \ce and \pu. It is a bundle of its own, so that only chemistry waits for it.
import "katex";
import "mhchem";
