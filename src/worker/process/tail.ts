/** The end of a stream, in constant memory. */
export class Tail {
  readonly #max: number;
  readonly #chunks: Buffer[] = [];
  #size = 0;

  constructor(maxBytes: number) {
    this.#max = maxBytes;
  }

  readonly write = (chunk: Buffer): void => {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    while (this.#size - (this.#chunks[0]?.length ?? 0) > this.#max) this.#size -= this.#chunks.shift()?.length ?? 0;
  };

  /** A word that the cut went through is left out, since half a secret would not be recognised as one. */
  text(): string {
    const text = Buffer.concat(this.#chunks).subarray(-this.#max).toString();
    return this.#size > this.#max ? text.replace(/^\S*/, "…") : text;
  }
}
