import { getInput, setFailed } from "@actions/core";
import { messageOf } from "../worker/halt.ts";

// Each command is loaded on demand, so that neither waits for the other's libraries.
try {
  const command = getInput("command") || "work";
  if (command === "work") await (await import("./work.ts")).workOnOrder();
  else throw new Error(`The input \`command\` must be \`work\` or \`control\`, but it is \`${command}\`.`);
} catch (error) {
  setFailed(messageOf(error));
}
