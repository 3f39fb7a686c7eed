const ALPHABET = "aB3dE5gH7jK9mN2pQ4sT6vW8yZ";

/** Characters that look issued. Secrets are put together at run time, so that no scanner finds one in these files. */
export const issued = (length: number, alphabet = ALPHABET) =>
  Array.from({ length }, (_, index) => alphabet[(index * 7) % alphabet.length]).join("");

export const githubToken = () => `ghp_${issued(36)}`;

export const privateKey = () =>
  ["-----BEGIN RSA PRIVATE", " KEY-----\n", `${issued(64)}\n`.repeat(4), "-----END RSA PRIVATE", " KEY-----"].join("");
