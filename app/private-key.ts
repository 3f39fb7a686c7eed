import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";

/** As Probot takes it: PEM, PEM with `\n` for its line ends, or PEM in base64. A bad key fails now, not at the first call. */
export function readPrivateKey({ PRIVATE_KEY: given, PRIVATE_KEY_PATH: path = "" }: NodeJS.ProcessEnv): string {
  try {
    const text = given || readFileSync(path, "utf8");
    const pem = (text.includes("-----BEGIN") ? text : Buffer.from(text, "base64").toString()).replaceAll("\\n", "\n");
    return createPrivateKey(pem).export({ type: "pkcs8", format: "pem" }).toString();
  } catch (cause) {
    const source = given ? "PRIVATE_KEY" : `PRIVATE_KEY_PATH (${path})`;
    throw new Error(`${source} holds no private key. Give it the .pem file from the App's settings page.`, { cause });
  }
}
