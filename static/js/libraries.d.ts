// The parts that revsite uses of the libraries in static/vendor. Importing one sets its global.

declare global {
  const jStat: {
    gammaln(x: number): number;
    betaln(a: number, b: number): number;
    combinationln(n: number, k: number): number;
    lowRegGamma(a: number, x: number): number;
    ibeta(x: number, a: number, b: number): number;
  };

  const katex: {
    renderToString(tex: string, options: object): string;
    ParseError: new (message: string) => Error;
  };

  const FSRS: {
    fsrs(parameters: { enable_fuzz: boolean }): FsrsAlgorithm;
  };

  interface FsrsState {
    stability: number;
    difficulty: number;
  }

  interface FsrsAlgorithm {
    next_state(state: FsrsState | null, elapsedDays: number, grade: number): FsrsState;
    next_interval(stability: number, elapsedDays: number): number;
    forgetting_curve(elapsedDays: number, stability: number): number;
    calculate_interval_modifier(retention: number): number;
  }

  /** Here a document is its place in a list, from which `extractField` reads it. */
  class MiniSearch {
    constructor(options: {
      fields: string[];
      extractField(place: number, field: string): string | number | null;
      tokenize(text: string): string[];
      processTerm(word: string): string;
      searchOptions: MiniSearchOptions;
    });
    add(place: number): void;
    search(query: string, options?: MiniSearchOptions): MiniSearchResult[];
  }

  interface MiniSearchOptions {
    prefix?: boolean;
    weights?: { prefix: number; fuzzy: number };
    boost?: Record<string, number>;
    bm25?: { k: number; b: number; d: number };
    tokenize?(text: string): string[];
    processTerm?(word: string): string;
  }

  /** `terms` are the document's words that matched, and `queryTerms` the query's. */
  interface MiniSearchResult {
    id: number;
    score: number;
    terms: string[];
    queryTerms: string[];
    /** The fields in which each of `terms` stands. */
    match: Record<string, string[]>;
  }
}

export {};
