// Full-text search over [address, page title, heading, text] records.
//
// A common word matches most of a large course, and MiniSearch cannot be interrupted. So the
// records are dealt into small indexes, and both jobs are generators that the caller can pause.
import "minisearch";

const RECORDS_PER_INDEX = 400;
const FIELDS = { page: 1, heading: 2, text: 3 };
const EXCERPT = { before: 40, length: 160 };
// Chinese and Japanese have no spaces, so each of their characters is a word.
const WORD = new RegExp(
  String.raw`[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|` +
    String.raw`(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{M}\p{N}])+`,
  "gu",
);

const fold = (word) => word.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

export function create(records) {
  const indexes = Array.from(
    { length: Math.ceil(records.length / RECORDS_PER_INDEX) },
    () =>
      new MiniSearch({
        fields: Object.keys(FIELDS),
        extractField: (place, field) => field === "id" ? place : records[place][FIELDS[field]],
        tokenize: (text) => text.match(WORD) ?? [],
        processTerm: fold,
        searchOptions: { combineWith: "AND", prefix: true, boost: { heading: 3, page: 1.5 } },
      }),
  );

  // Dealt in turn, so that a word is about as rare in each index and their scores compare.
  function* build() {
    for (let place = 0; place < records.length; place++) {
      indexes[place % indexes.length].add(place);
      yield;
    }
  }

  // Yields {count, best} as it grows. Near spellings are tried only if nothing else matches.
  function* find(query, limit) {
    let [count, best] = [0, []];
    const near = (word) => word.length > 3 && !/\d/.test(word) && (word.length > 5 ? 2 : 1);
    for (const fuzzy of [false, near]) {
      for (const index of indexes) {
        const hits = index.search(query, { fuzzy });
        count += hits.length;
        best = [...best, ...hits.slice(0, limit)]
          .sort((a, b) => b.score - a.score || a.id - b.id).slice(0, limit);
        yield { count, best };
      }
      if (count) return;
    }
  }

  return { build, find };
}

// `text` cut into pieces, of which every second one is among `terms`.
function split(text, terms) {
  const pieces = [];
  let end = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!terms.includes(fold(word))) continue;
    pieces.push(text.slice(end, index), word);
    end = index + word.length;
  }
  return [...pieces, text.slice(end)];
}

function firstMatch(text, terms) {
  for (const word of text.matchAll(WORD)) if (terms.includes(fold(word[0]))) return word.index;
  return 0;
}

// As `split`, for the stretch of `text` around its first match.
export function excerpt(text, terms) {
  const match = text.length > EXCERPT.length ? firstMatch(text, terms) : 0;
  const earliest = Math.max(0, match - EXCERPT.before);
  const from = earliest && Math.min(match, text.indexOf(" ", earliest) + 1 || earliest);
  const to = from + EXCERPT.length;
  return split(`${from ? "…" : ""}${text.slice(from, to)}${to < text.length ? "…" : ""}`, terms);
}
