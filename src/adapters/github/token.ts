import { Octokit } from "@octokit/rest";
import { connect, type Connection } from "./connection.ts";

const silent = () => undefined;

/** For the command line. Octokit would print each 304 and each expected 404 as an error. */
export const connectWithToken = (token: string, baseUrl?: string): Connection =>
  connect(
    new Octokit({
      auth: token,
      userAgent: "ralph",
      log: { debug: silent, info: silent, warn: silent, error: silent },
      ...(baseUrl && { baseUrl }),
    }),
  );
