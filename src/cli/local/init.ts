import { folderOf } from "../../local/state/folder.ts";
import { findCheckout } from "../../local/git/checkout.ts";
import { saveInput, addMessage } from "../../local/state/input.ts";
import { printJson } from "../print.ts";
import type { Flags } from "./flags.ts";
import { withCleanUp } from "./interruption.ts";
import { takePlace } from "./place.ts";
import { asDirections } from "./steer.ts";
import { nearby } from "./style.ts";
import { chooseTask } from "./task.ts";

export async function init(words: string | undefined, flags: Flags): Promise<void> {
  const checkout = await findCheckout(process.cwd());
  await withCleanUp(async (defer) => {
    const folder = folderOf(checkout.root, takePlace(checkout, words, flags, defer));
    const { input, archived } = await chooseTask(checkout.root, folder, words, flags);
    if (flags.directions) addMessage(input, asDirections(flags.directions));
    saveInput(folder, input);
    if (flags.json) return printJson({ folder: folder.path, earlier: archived });
    if (archived) console.log(`A copy of the files that were here is in ${nearby(archived)}.`);
    console.log(`The task is in ${nearby(folder.task)}. Start it with \`ralph run\`.`);
  });
}
