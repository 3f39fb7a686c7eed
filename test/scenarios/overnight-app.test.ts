import { overnightScenarios } from "./overnight.ts";

await overnightScenarios("three replicas under faults");
