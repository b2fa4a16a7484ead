// The parts that revsite uses of the libraries in static/vendor. Importing one sets its global.

declare global {
  const katex: {
    renderToString(tex: string, options: object): string;
    ParseError: new (message: string) => Error;
  };
}

export {};
