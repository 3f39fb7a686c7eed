import { coreScenarios } from "./core.ts";

await coreScenarios("actions");
