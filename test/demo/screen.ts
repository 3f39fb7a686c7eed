const WIDTH = 80;
const MARGIN = 20;
const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, plain: 0 };
const coloured = Boolean(process.env.FORCE_COLOR || (process.stdout.isTTY && !process.env.NO_COLOR));
const startedAt = Date.now();

export type Colour = keyof typeof COLOURS;

const paint = (colour: Colour, text: string) =>
  coloured && colour !== "plain" ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;

/** Agents and logs wrote some of this text, so it must not steer the terminal. */
const harmless = (text: string) => text.replace(/\p{Cc}/gu, " ");

function wrap(text: string, width: number) {
  const lines = [""];
  for (const word of harmless(text).split(" ").filter(Boolean)) {
    if (lines.at(-1) && lines.at(-1).length + word.length >= width) lines.push("");
    lines.push(`${lines.pop()} ${word}`.trimStart());
  }
  return lines;
}

export function paragraph(text: string, colour: Colour = "plain") {
  console.log(
    `\n${wrap(text, WIDTH)
      .map((line) => paint(colour, line))
      .join("\n")}`,
  );
}

/** One thing that happened: when, who, and what. */
export function happening(who: string, colour: Colour, text: string, emphasis: Colour = "plain") {
  const seconds = Math.floor((Date.now() - startedAt) / 1000);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`.padStart(6);
  const lines = wrap(text, WIDTH - MARGIN).map((line) => paint(emphasis, line));
  console.log(
    `${paint("dim", clock)}  ${paint(colour, who.padEnd(MARGIN - 8))}${lines.join(`\n${" ".repeat(MARGIN)}`)}`,
  );
}

export function quotation(lines: string[]) {
  const room = WIDTH - MARGIN - 2;
  for (const line of lines.map(harmless)) {
    console.log(" ".repeat(MARGIN) + paint("dim", `│ ${line.length > room ? `${line.slice(0, room - 1)}…` : line}`));
  }
}
