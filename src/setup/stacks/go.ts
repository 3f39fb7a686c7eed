import { PINS } from "../workflows/pins.ts";
import { gatesForAnyPath, usesStep, type Detector } from "./stack.ts";

export const go: Detector = (folder) =>
  folder.has("go.mod")
    ? {
        name: "Go",
        programs: /\bgo /,
        toolchain: [usesStep(PINS.go, { "go-version-file": `${folder.prefix}go.mod`, cache: false })],
        setup: ["go mod download"],
        gates: gatesForAnyPath(["go vet ./...", "go test ./..."]),
      }
    : undefined;
