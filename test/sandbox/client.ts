import type { Json } from "./state/model.ts";

/** Calls GitHub as one token's holder. In a line such as `POST ~/issues`, `~` is the repository. */
export function clientFor(api: string, fullName: string, token?: string) {
  /** The answer, whatever its status. */
  async function call(line: string, body?: Json, headers = {}) {
    const [method, path] = line.split(" ");
    const response = await fetch(api + path.replace("~", `/repos/${fullName}`), {
      method,
      body: JSON.stringify(body),
      redirect: "manual",
      headers: { ...(token && { authorization: `token ${token}` }), ...headers },
    });
    const text = await response.text();
    const data: Json = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
    return { status: response.status, headers: response.headers, data };
  }

  /** The data of a call that must succeed. */
  async function ask(line: string, body?: Json): Promise<Json> {
    const { status, data } = await call(line, body);
    if (status >= 400) throw new Error(`${line} answered ${status}: ${JSON.stringify(data)}`);
    return data;
  }

  const graphql = (query: string, variables = {}) => ask("POST /graphql", { query, variables });
  return { call, ask, graphql };
}
