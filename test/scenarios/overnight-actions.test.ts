import { overnightScenarios } from "./overnight.ts";

await overnightScenarios("no server");
