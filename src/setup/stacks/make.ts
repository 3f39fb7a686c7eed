import { everywhere, type Detector } from "./stack.ts";

export const make: Detector = (folder) => {
  const target = /^(test|check) *:(?!=)/m.exec(folder.read("Makefile") ?? "")?.[1];
  return target ? { name: "Make", toolchain: [], setup: [], gates: everywhere([`make ${target}`]) } : undefined;
};
