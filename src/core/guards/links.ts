import { canonical } from "./paths.ts";

/** Linux gives up after as many. */
const MAX_LINK_HOPS = 40;

/**
 * The path that a link ends at, or undefined when it leaves the tree or never ends. `links` maps canonical paths to
 * targets. It goes name by name, as a file system does, because `..` after a link is the parent of the link's target.
 */
export function destinationOf(path: string, links: Map<string, string>): string | undefined {
  const reached: string[] = [];
  const ahead = path.split("/").reverse();
  let hops = 0;
  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    if (name === "" || name === ".") continue;
    if (name === "..") {
      if (reached.pop() === undefined) return undefined;
      continue;
    }
    reached.push(canonical(name));
    const target = links.get(reached.join("/"));
    if (target === undefined) continue;
    if (++hops > MAX_LINK_HOPS || /^(?:[/\\~]|[a-z]:|$)/i.test(target)) return undefined;
    reached.pop();
    ahead.push(...target.split(/[/\\]/).reverse());
  }
  return reached.join("/");
}
