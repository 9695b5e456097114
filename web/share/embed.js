// The playground inside another page: `?embed` leaves the visitor's library alone, and `hide=` takes controls away.

const options = new URLSearchParams(location.search);

export const embedded = options.has("embed");

/** What can be hidden besides a section, which goes by its title. @type {Record<string, { label: string, selector: string }>} */
export const PARTS = {
  question: { label: "Question", selector: ".stage > header" },
  tools: { label: "Tools", selector: ".stage > .tools" },
  playback: { label: "Playback", selector: ".stage > .transport" },
  controls: { label: "All of Set up", selector: ".panel.controls" },
  results: { label: "All of Results", selector: ".panel.results" },
};

/** The address of a link's embed. @param {string} link @param {string[]} hidden keys of `PARTS` and titles of sections */
export function embedAddress(link, hidden) {
  return link.replace("#", () => `?embed${hidden.map((name) => `&hide=${encodeURIComponent(name)}`).join("")}#`);
}

export function hideChosenParts() {
  const hidden = options.getAll("hide");
  const sheet = new CSSStyleSheet(); // the page's policy forbids a style element
  for (const name of hidden) {
    const selector = Object.hasOwn(PARTS, name) ? PARTS[name].selector : `[data-section="${CSS.escape(name)}" i]`;
    sheet.insertRule(`${selector} { display: none !important }`);
  }
  document.adoptedStyleSheets = [sheet];
  document.documentElement.dataset.embed = hidden.filter((name) => Object.hasOwn(PARTS, name)).join(" ");
}

/**
 * Lets the embedding page call `window.cascadelab` by messages. Only an embed listens, so no page can reach the library this way.
 * @param {{ ready: Promise<unknown> } & Record<string, any>} api
 */
export function answerParent(api) {
  if (parent === window) return;
  addEventListener("message", async ({ source, origin, data }) => {
    if (source !== parent || typeof data?.cascadelab !== "string") return;
    const { cascadelab: method, id, args = [] } = data;
    /** @param {object} outcome */
    const reply = (outcome) => parent.postMessage({ cascadelab: method, id, ...outcome }, origin === "null" ? "*" : origin);
    try {
      if (!Object.hasOwn(api, method)) throw new Error(`there is no call “${method}”; try ${Object.keys(api).join(", ")}`);
      reply({ result: await (method === "ready" ? api.ready : api[method](...args)) });
    } catch (error) {
      reply({ error: error instanceof Error ? error.message : String(error) });
    }
  });
  api.ready.then(() => parent.postMessage({ cascadelab: "ready" }, "*"));
}
