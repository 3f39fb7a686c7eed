import { MAX_FILES } from "../limits.ts";

const EXTENSIONS = new Set(
  `astro bash c cc cfg cjs conf cpp cs csproj css csv cts dart env erl ex exs go gradle graphql h hpp hs html ini java
  js json jsonc jsx kt kts less lock lua md mdx mjs mod mts php prisma properties proto ps1 py rb rs rst sass scala scss
  sh sol sql svelte svg swift tf toml ts tsx txt vue xml yaml yml zig`.split(/\s+/),
);
const BARE_FILE = /^(?:Dockerfile|Makefile|Gemfile|Procfile|\.env(?:\.\w+)*|\.[a-z]+(?:ignore|rc))$/;
const PRODUCT = /^(?:Node|Next|Nuxt|Vue|React|Express|Nest|Three|Chart|D3)\.js$/;

/** The paths that a text names. One too many only makes two items wait for each other. */
export function filesIn(text: string): string[] {
  const words = text.split(/[\s`"',;<>|*]+|\]\(/).filter((word) => word.length <= 300 && !word.includes("://"));
  const paths = words.map((word) =>
    word
      .replace(/^[([_]+(?![^/]*[)\]_]\/|\w*_\.)/, "")
      .replace(/[.:)\]_!?]+$/, "")
      .replace(/:\d+(?:-\d+)?$/, "")
      .replace(/^\.?\//, ""),
  );
  return [...new Set(paths.filter(isPath))].slice(0, MAX_FILES);
}

function isPath(word: string): boolean {
  const name = word.slice(word.lastIndexOf("/") + 1);
  const extension = /[\w\]]\.([a-z][a-z\d]{0,9})$/i.exec(name)?.[1];
  if (BARE_FILE.test(name)) return true;
  return extension !== undefined && (name !== word || (EXTENSIONS.has(extension) && !PRODUCT.test(name)));
}

export function repoIn(text: string): string | undefined {
  return /(?:^[-*_ ]{0,6}|[([])repo(?:sitory)?[*_]{0,2}:[*_` ]{0,5}([\w-]{1,39}\/[\w.-]{0,99}[a-z\d])[*_`. ]{0,5}(?:$|[)\],;])/im.exec(
    text,
  )?.[1];
}

export const isResearch = (title: string): boolean =>
  /^[*_]{0,2}(?:research|spike)[*_]{0,2}:|[[(]research[\])]/i.test(title);
