// The list of a course's questions, and the text that the search looks in.
import * as load from "./load.js";

const { once, run, data } = load;
const latest = () => once("latest", () => run(`${revsite.site.latest}?${Date.now()}`));
export const loadSearchText = async () => data((await latest()).search);

export function loadCatalog() {
  return once("catalog", async () => {
    const found = await data((await latest()).catalog);
    const byId = new Map();
    const pages = found.pages.map((listed) => {
      const page = { ...listed };
      page.items = listed.items.map(([id, type, marks, tags, exam, kind]) => {
        const entry = { id, type, marks, tags, exam: exam === 1, kind, page };
        // A question written word for word on two pages is one item.
        if (!byId.has(id)) byId.set(id, entry);
        return entry;
      });
      return page;
    });
    return { ...found, pages, items: [...byId.values()], byId };
  });
}

// Where an item stands on its page. All the faces of a cloze stand in one place.
export const itemAddress = ({ id, page }) =>
  `${load.root}${page.url}#${encodeURIComponent(id.replace(/~\d+$/, ""))}`;
