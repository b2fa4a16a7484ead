// The parts that revsite uses of the libraries in static/vendor. Importing one sets its global.

declare global {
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
      extractField(place: number, field: string): string | number;
      tokenize(text: string): string[];
      processTerm(word: string): string | string[] | null;
    });
    add(place: number): void;
    search(query: string | MiniSearchQuery, options?: MiniSearchOptions): MiniSearchResult[];
  }

  interface MiniSearchOptions {
    combineWith?: "AND" | "OR";
    prefix?: boolean | ((term: string) => boolean);
    fuzzy?: boolean | ((term: string) => number | boolean);
    boost?: Record<string, number>;
    boostDocument?(place: number): number;
    bm25?: { k: number; b: number; d: number };
    tokenize?(text: string): string[];
    processTerm?(word: string): string | string[] | null;
  }

  interface MiniSearchQuery extends MiniSearchOptions {
    queries: (string | MiniSearchQuery)[];
  }

  /** `terms` are the document's words that matched, and `queryTerms` the query's. */
  interface MiniSearchResult {
    id: number;
    score: number;
    terms: string[];
    queryTerms: string[];
  }
}

export {};
