import { getInput, setFailed } from "@actions/core";
import * as z from "zod";
import { messageOf } from "../worker/errors.ts";

// A job parses too little to repay the compiling of its schemas.
z.config({ jitless: true });

// Each command is loaded on demand, so that neither waits for the other's libraries.
try {
  const command = getInput("command") || "work";
  if (command === "work") await (await import("./work.ts")).workOnOrder();
  else if (command === "control") await (await import("./control.ts")).control();
  else throw new Error(`The input \`command\` must be \`work\` or \`control\`, but it is \`${command}\`.`);
} catch (error) {
  setFailed(messageOf(error));
}
