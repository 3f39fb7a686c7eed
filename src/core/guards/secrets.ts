/** Only shapes that their issuer made recognisable: a guess from entropy would refuse honest work. */
const SECRETS: [kind: string, shape: RegExp][] = [
  ["a GitHub token", /gh[pousr]_[A-Za-z\d]{36,255}|ghs_\d{1,12}_[\w.-]{36,2000}|github_pat_\w{60,255}/],
  ["an Anthropic key", /sk-ant-[a-z]{2,8}\d{2}-[\w-]{32,255}/],
  ["an OpenAI key", /sk-(?:proj|svcacct|admin)-[\w-]{40,255}|sk-[A-Za-z\d]{48}\b/],
  ["an OpenRouter key", /sk-or-v1-[a-f\d]{64}/],
  ["an AWS access key", /(?:AKIA|ASIA)[A-Z\d]{16}\b/],
  ["an AWS secret key", /(?:aws_secret_access_key|AWS_SECRET_ACCESS_KEY)["' :=]{1,6}[A-Za-z\d/+]{40}/],
  ["a Google API key", /AIza[\w-]{35}(?![\w+/-])|GOCSPX-[\w-]{28}/],
  ["a Slack token", /xox[abeprs]-\d{6,14}-[A-Za-z\d-]{10,255}|xapp-\d-[A-Za-z\d-]{30,255}/],
  ["a Slack webhook", /hooks\.slack\.com\/services\/T[A-Z\d]{8,12}\/B[A-Z\d]{8,12}\/[A-Za-z\d]{24}/],
  ["a Stripe key", /[sr]k_live_[A-Za-z\d]{24,255}/],
  ["an npm token", /npm_[A-Za-z\d]{36}\b/],
  ["a PyPI token", /pypi-AgEI[\w-]{50,1000}/],
  ["a GitLab token", /glpat-[\w-]{20,255}/],
  ["a Hugging Face token", /hf_[A-Za-z]{34}\b/],
  ["a SendGrid key", /SG\.[\w-]{22}\.[\w-]{43}/],
  ["an Azure storage key", /AccountKey=[A-Za-z\d+/]{86}==/],
  [
    "a private key",
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[nr]|["'+,]|[A-Z][\w-]{1,12}: [\w ,.-]{1,60}\r?\n){0,40}[A-Za-z\d+/]{40}[A-Za-z\d+/=\s\\]{0,8000}(?:-----END [A-Z ]{0,40}-----)?/,
  ],
];

/** A secret starts a word, or follows an escape such as `\n` or `%3D`. */
const START = String.raw`(?<![A-Za-z\d](?<!\\[nrt]|%[\dA-F]{2}))`;
const ANY_SECRET = new RegExp(`${START}(?:${SECRETS.map(([, shape]) => `(${shape.source})`).join("|")})`, "g");
const PLACEHOLDER = /example|placeholder|redacted|changeme|your[_-]|dummy|fake[_-]|[_-]fake|x{8}|0{12}/i;
/** Made-up values such as `aaaa…` repeat a few characters; issued ones do not. */
const MIN_DISTINCT_CHARACTERS = 6;

function isPlaceholder(found: string): boolean {
  if (found.startsWith("-----")) return new Set(found.split("-----")[2]).size < 2 * MIN_DISTINCT_CHARACTERS;
  return PLACEHOLDER.test(found) || new Set(found.slice(-16)).size < MIN_DISTINCT_CHARACTERS;
}

/** Each secret in the text. `kind` is as in "a GitHub token", and `value` is the same however its lines are broken. */
export function findSecrets(text: string): { kind: string; value: string }[] {
  return [...text.matchAll(ANY_SECRET)].flatMap(([found, ...groups]) =>
    isPlaceholder(found)
      ? []
      : { kind: SECRETS[groups.findIndex(Boolean)]?.[0] ?? "", value: found.replace(/\s/g, "") },
  );
}

/** The same for a file, which may be UTF-16: without its zero bytes, that reads as ASCII. */
export const secretsInFile = (text: string): ReturnType<typeof findSecrets> =>
  findSecrets(/^(?:\xff\xfe|\xfe\xff|\ufffd{2})/.test(text) ? text.replaceAll("\0", "") : text);

export function redactSecrets(text: string): string {
  return text.replace(ANY_SECRET, (found) => (isPlaceholder(found) ? found : "[redacted]"));
}
