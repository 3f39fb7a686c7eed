import { gatesForAnyPath, type Detector } from "./stack.ts";

export const make: Detector = (folder) => {
  const target = /^(test|check) *:(?!=)/m.exec(folder.read("Makefile") ?? "")?.[1];
  return target
    ? { name: "Make", programs: /\bmake\b/, toolchain: [], setup: [], gates: gatesForAnyPath([`make ${target}`]) }
    : undefined;
};
