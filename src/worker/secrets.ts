import { StringDecoder } from "node:string_decoder";

/** A shorter value, such as a test database's password, would be found in honest text. */
const MIN_SECRET_LENGTH = 10;
/** Output with no line break is passed on once it is this long. */
const MAX_HELD_CHARACTERS = 64 * 1024;

/** The worker's own secret values, in each spelling that a tool might give them. */
export class Secrets {
  readonly #forms: string[];

  constructor(values: string[]) {
    const lines = values.flatMap((value) => value.split("\n")).map((line) => line.trim());
    const secret = lines.filter((line) => line.length >= MIN_SECRET_LENGTH && !line.startsWith("-----"));
    this.#forms = [...new Set(secret.flatMap(formsOf))].sort((a, b) => b.length - a.length);
  }

  redact(text: string): string {
    return this.#forms.reduce((rest, form) => rest.replaceAll(form, "[redacted]"), text);
  }

  /** Redacts every text in a JSON value, and then hands it to `finish`. */
  redactAll<T>(value: T, finish = (text: string) => text): T {
    const clean = (inner: unknown): unknown => {
      if (typeof inner === "string") return finish(this.redact(inner));
      if (Array.isArray(inner)) return inner.map(clean);
      if (typeof inner !== "object" || inner === null) return inner;
      return Object.fromEntries(Object.entries(inner).map(([key, one]) => [this.redact(key), clean(one)]));
    };
    return clean(value) as T;
  }

  foundIn(content: Buffer | string): boolean {
    if (this.#forms.length === 0) return false;
    // `base64` wraps its output, and UTF-16 puts a zero between letters.
    const joined = content.toString().replace(/[\r\n\0]/g, "");
    return this.#forms.some((form) => joined.includes(form));
  }

  /** Redacts a stream and passes it on in whole lines, so that a secret split over two chunks is still seen. */
  filter(take: (text: string) => void) {
    const decoder = new StringDecoder();
    const longest = this.#forms[0]?.length ?? 0;
    let held = "";
    const write = (chunk: Buffer) => {
      held += decoder.write(chunk);
      const lineEnd = held.lastIndexOf("\n") + 1;
      if (lineEnd > 0) take(this.redact(held.slice(0, lineEnd)));
      held = held.slice(lineEnd);
      if (held.length <= MAX_HELD_CHARACTERS + longest) return;
      const [whole, cut] = [held, held.length - longest];
      // The cut moves back to the start of any secret that it would go through.
      const starts = this.#forms.map((form) => whole.indexOf(form, cut - form.length + 1)).filter((at) => at >= 0);
      const safe = Math.min(cut, ...starts);
      take(`${this.redact(whole.slice(0, safe))}\n`);
      held = whole.slice(safe);
    };
    const end = () => {
      if (held) take(`${this.redact(held)}\n`);
      held = "";
    };
    return { write, end };
  }
}

/** Of the 76 characters in a line of `base64`, this many are enough to know a secret by. */
const BASE64_PIECE = 32;

function formsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  // Base64 spells a value in three ways, by where it starts. The characters at each end depend on its neighbours.
  const base64 = [0, 1, 2].flatMap((skip) => {
    const whole = bytes.subarray(skip, bytes.length - ((bytes.length - skip) % 3));
    return [whole.toString("base64"), whole.toString("base64url")];
  });
  const wrapped = base64.flatMap((form) => (form.length > 76 ? piecesOf(form) : []));
  const spellings = [encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1), bytes.toString("hex")];
  return [secret, ...spellings, ...base64, ...wrapped];
}

/** The first piece is left out: keys of one provider begin alike. */
const piecesOf = (form: string): string[] => form.match(new RegExp(`.{${BASE64_PIECE}}`, "g"))?.slice(1) ?? [];
