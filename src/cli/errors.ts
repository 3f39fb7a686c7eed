import { sanitizeLog } from "../core/text/sanitize.ts";

interface Failure {
  message?: string;
  status?: number;
  request?: { url?: string };
  response?: { headers: Record<string, string | undefined> };
}

/** One sentence for a person, with no stack. */
export function explain(error: unknown): string {
  const { message = String(error), status, request, response } = (error ?? {}) as Failure;
  if (!request?.url) return sanitizeLog(message);
  const { origin, pathname } = new URL(request.url);
  if (!response) return `${origin} cannot be reached (${message}). Check the network and GITHUB_API_URL.`;
  if (status === 401) return "GitHub refused the token. Set GITHUB_TOKEN to a valid one, or run `gh auth login`.";
  if (status === 404) return `GitHub has no ${pathname}. Check the name, and that the token may see the repository.`;
  if (status === 429 || /rate limit/i.test(message)) return "GitHub's rate limit is used up. Try again later.";
  return sanitizeLog(`GitHub answered ${status} for ${pathname}: ${message.split("\n")[0]?.slice(0, 300)}`);
}
