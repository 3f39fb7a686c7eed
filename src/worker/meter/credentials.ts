import type { IncomingMessage } from "node:http";

const KEY_HEADER = /^(?:authorization|api-key|x-api-key|x-goog-api-key)$/i;

/** A request's path, and its headers as names and values in turn. */
export interface Head {
  path: string;
  headers: string[];
}

/**
 * The request with the real key for the one that the agent holds, or undefined if it has none. Only a credential's own
 * place is filled in, since a provider may repeat any other part of a request in its answer.
 */
export function withRealKey({ url = "", rawHeaders }: IncomingMessage, keys: Map<string, string>): Head | undefined {
  let hasKey = false;
  const swap = (held: string) => {
    hasKey ||= keys.has(held);
    return keys.get(held) ?? held;
  };
  const path = url.replace(/(?<=[?&]key=)[^&]+/, swap);
  const headers = rawHeaders.map((text, at) =>
    at % 2 === 1 && KEY_HEADER.test(rawHeaders[at - 1] ?? "") ? text.replace(/\S+$/, swap) : text,
  );
  return hasKey ? { path, headers } : undefined;
}
