import type { Plugin } from "esbuild";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { runInNewContext } from "node:vm";

interface Provider {
  id: string;
  model_match?: unknown;
  fallback_model_providers?: string[];
}

/** The parts of `octokit.rest` that are kept. */
const SCOPES = ["actions", "apps", "checks", "git", "issues", "pulls", "reactions", "repos", "users"];
/** Of the price table. A variant counts only in a `priceContext`, and Ralph gives none. */
const UNREAD = new Set([
  ...["name", "description", "price_comments", "pricing_urls", "context_window", "deprecated"],
  ...["extractors", "price_variants"],
]);

/** Node parses the whole bundle each time that it starts, so what Ralph never uses is left out. */
export const slim: Plugin = {
  name: "slim",
  setup(build) {
    // For features that Ralph does not use, @actions/core loads an HTTP client, which takes as long as Node to start.
    build.onResolve({ filter: /^\.\/(?:oidc-utils|platform)\.js$/ }, ({ path, resolveDir }) =>
      resolveDir.endsWith("@actions/core/lib") ? { path: `${resolveDir}/${path.slice(2)}`, sideEffects: false } : null,
    );
    // An `import` of one of Node's modules moves to the bundle's top, and loads at every start. Only a meter needs these.
    build.onResolve({ filter: /^node:(?:https?|zlib|stream\/promises)$/, namespace: "file" }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "late", sideEffects: false } : null,
    );
    build.onLoad({ filter: /./, namespace: "late" }, ({ path }) => ({
      contents: `module.exports = require("${path}");`,
    }));
    // The controller is a bundle of its own, which a worker never has to parse.
    build.onResolve({ filter: /^\.\/control\.ts$/ }, ({ importer }) =>
      importer.endsWith("src/action/main.ts") ? { path: "./control.js", external: true } : null,
    );
    // Of all that undici offers, GitHub's toolkit needs these two.
    build.onLoad({ filter: /\/undici\/index\.js$/ }, () => ({
      contents: `exports.ProxyAgent = require("./lib/dispatcher/proxy-agent");
        exports.fetch = require("./lib/web/fetch").fetch;
        Object.assign(require("./lib/dispatcher/dispatcher").prototype, { connect: require("./lib/api/api-connect") });`,
    }));
    // It carries its HTTP parser twice, and this copy runs on every processor.
    build.onResolve({ filter: /\/llhttp_simd-wasm\.js$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path.replace("_simd", "")),
    }));
    // Its build for Node is CommonJS, of which nothing can be left out. This is the same code as ES modules.
    build.onResolve({ filter: /^yaml$/ }, () => ({ path: resolve("node_modules/yaml/browser/index.js") }));
    build.onLoad({ filter: /rest-endpoint-methods\/dist-src\/generated\/endpoints\.js$/ }, async ({ path }) => {
      const { default: all } = (await import(path)) as { default: Record<string, unknown> };
      return {
        contents: `export default ${JSON.stringify(Object.fromEntries(SCOPES.map((name) => [name, all[name]])))}`,
      };
    });
    build.onLoad({ filter: /@pydantic\/genai-prices\/dist\/index\.js$/ }, async ({ path }) => ({
      contents: withSlimTable(await readFile(path, "utf8")),
    }));
  },
};

/** Ralph looks a price up by the model's name, which only reaches providers that say which names are theirs. */
function withSlimTable(source: string): string {
  const [start, end] = [source.indexOf("["), source.indexOf("\n]") + 2];
  const providers = runInNewContext(source.slice(start, end)) as Provider[];
  if (!providers.some(({ id }) => id === "anthropic")) throw new Error("genai-prices no longer begins with its table.");
  const named = providers.filter((provider) => provider.model_match);
  const wanted = named.flatMap(({ id, fallback_model_providers = [] }) => [id, ...fallback_model_providers]);
  const kept = providers.filter(({ id }) => wanted.includes(id));
  const json = JSON.stringify(kept, (key, value: unknown) => (UNREAD.has(key) ? undefined : value));
  return `${source.slice(0, start)}JSON.parse(${JSON.stringify(json)})${source.slice(end)}`;
}
