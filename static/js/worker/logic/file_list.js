// An edition is the list of one build's files, from render/study/offline_files.py.
//
//   find({ files: { "a/index.html": ["9c1b", 900, 90] } }, "a/")  →  the file "a/index.html",
//   which is saved under the key "a/index.html?9c1b"

/**
 * @typedef {object} Edition
 * @property {string} name
 * @property {Record<string, [version: string, bytes: number, compressedBytes: number]>} files
 *   A file whose name holds its hash has the version "".
 */

/** @typedef {{path: string, version: string, key: string, bytes: number, compressed: number}} ListedFile */

/**
 * @param {Edition} edition
 * @param {string} name
 * @returns {ListedFile}
 */
function file(edition, name) {
  const [version, bytes, compressed] = edition.files[name];
  const path = name.split("/").map(encodeURIComponent).join("/");
  return { path, version, key: version ? `${path}?${version}` : path, bytes, compressed };
}

/** @param {Edition} edition */
export const files = (edition) => Object.keys(edition.files).map((name) => file(edition, name));

/**
 * The file that a host sends for `path`. Some hosts drop ".html" from their addresses.
 * @param {Edition} edition
 * @param {string} path From the site's root, as it stands in an address.
 */
export function find(edition, path) {
  const plain = decodeURIComponent(path);
  const name = [plain, `${plain}.html`, plain.replace(/(^|\/)$/, "$1index.html")]
    .find((each) => Object.hasOwn(edition.files, each));
  return name === undefined ? undefined : file(edition, name);
}

/**
 * @param {ListedFile[]} listed
 * @param {"bytes" | "compressed"} measure
 */
export const size = (listed, measure) => listed.reduce((sum, each) => sum + each[measure], 0);
