/** Sixteen hex digits that tell texts apart. Not for security: a collision can be made on purpose. */
export function hashText(text: string): string {
  let high = 0x811c9dc5;
  let low = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    high = Math.imul(high ^ unit, 0x01000193);
    low = Math.imul(low ^ unit, 0x5bd1e995);
    low ^= low >>> 15;
  }
  return hex(high ^ Math.imul(low, 0x85ebca6b)) + hex(low ^ (high >>> 13));
}

const hex = (word: number): string => (word >>> 0).toString(16).padStart(8, "0");
