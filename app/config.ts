import * as z from "zod";
import { SECOND } from "../src/core/time.ts";

const number = (what: string, least: number, most: number) => {
  const error = `must be ${what} from ${least} to ${most}`;
  return z.coerce.number(error).min(least, error).max(most, error);
};
const oneOf = <const Value extends string>(...values: Value[]) =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(values, `must be one of ${values.join(", ")}`));

const Environment = z.object({
  APP_ID: z.string("is not set. It is the number on the App's settings page").regex(/^\d+$/, "must be a number"),
  WEBHOOK_SECRET: z.string("is not set. Without it anyone could forge webhooks, so set the App's own"),
  WEBHOOK_PATH: z.string().startsWith("/", "must start with /").optional(),
  HOST: z.string().default("localhost"),
  PORT: number("a port", 0, 65_535).default(3000),
  GHE_HOST: z
    .string()
    .regex(/^[^/\s]+$/, "must be a host name, without https:// or a path")
    .optional(),
  GHE_PROTOCOL: oneOf("https", "http").default("https"),
  LOG_LEVEL: oneOf("trace", "debug", "info", "warn", "error", "fatal").default("info"),
  LOG_FORMAT: oneOf("json", "pretty").optional(),
  RALPH_SWEEP_SECONDS: number("a number of seconds", 0.1, 86_400).default(300),
  RALPH_PACING: oneOf("on", "off").default("on"),
  RALPH_REPLICAS: number("a number of replicas", 1, 4).default(1),
});

export type Config = ReturnType<typeof readConfig>;

/** An empty variable counts as unset. Throws one message that names every fault. */
export function readConfig(env: NodeJS.ProcessEnv) {
  const read = Environment.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value?.trim())));
  const problems = read.error?.issues.map(({ path, message }) => `${path.join()} ${message}.`) ?? [];
  if (!env.PRIVATE_KEY && !env.PRIVATE_KEY_PATH) {
    problems.push("Neither PRIVATE_KEY nor PRIVATE_KEY_PATH is set. Generate a key on the App's settings page.");
  }
  if (!read.data || problems.length > 0) throw new Error(problems.join("\n"));
  const { data } = read;
  const paced = data.RALPH_PACING === "on";
  return {
    appId: Number(data.APP_ID),
    secret: data.WEBHOOK_SECRET,
    webhookPath: data.WEBHOOK_PATH,
    host: data.HOST,
    port: data.PORT,
    baseUrl: data.GHE_HOST ? `${data.GHE_PROTOCOL}://${data.GHE_HOST}/api/v3` : "https://api.github.com",
    logLevel: data.LOG_LEVEL,
    logFormat: data.LOG_FORMAT ?? (process.stdout.isTTY ? "pretty" : "json"),
    sweepMs: data.RALPH_SWEEP_SECONDS * SECOND,
    share: paced ? 1 / data.RALPH_REPLICAS : undefined,
    // A paced replica may have to wait a minute for its next write.
    leaseMs: (paced ? 120 : 10) * SECOND,
  };
}
