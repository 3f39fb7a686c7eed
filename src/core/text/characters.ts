/** Terminal sequences: colours and cursor moves (CSI), titles and links (OSC), character sets. */
// eslint-disable-next-line no-control-regex
const ESCAPES = /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|[()][0-9A-B])/g;

const INVISIBLE = /[^\P{Cc}\n\t]|[\p{Default_Ignorable_Code_Point}\p{Cs}\ufff9-\ufffb]/gu;

/** Emoji and some scripts need one joiner or selector between visible characters, which leaves no room for a message. */
const NEEDED = new RegExp(
  [
    String.raw`(?<=\p{Extended_Pictographic})\ufe0f`,
    String.raw`(?<=[\d#*])\ufe0f(?=\u20e3)`,
    String.raw`(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})`,
    String.raw`(?<=[\u0620-\u06ff]|[\u0900-\u0dff])[\u200c\u200d](?=[\u0620-\u06ff]|[\u0900-\u0dff])`,
  ].join("|"),
  "uy",
);

export const withoutEscapes = (text: string): string => text.replace(ESCAPES, "");

export const withPlainNewlines = (text: string): string => text.replace(/\r\n?|[\x85\u2028\u2029]/g, "\n");

/** Drops control, zero-width, tag and direction characters. Tabs and newlines stay. */
export function withoutInvisibles(text: string): string {
  return text.replace(INVISIBLE, (character: string, offset: number) => {
    NEEDED.lastIndex = offset;
    return NEEDED.test(text) ? character : "";
  });
}
