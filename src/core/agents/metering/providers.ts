/** The variables by which most programs find a provider. A model with no price is counted as its `topModel`. */
export const VENDORS = {
  anthropic: {
    key: "ANTHROPIC_API_KEY",
    variable: "ANTHROPIC_BASE_URL",
    url: "https://api.anthropic.com",
    topModel: "claude-opus-5-5",
  },
  openai: {
    key: "OPENAI_API_KEY",
    variable: "OPENAI_BASE_URL",
    url: "https://api.openai.com/v1",
    topModel: "gpt-6-astra",
  },
  google: {
    key: "GEMINI_API_KEY",
    variable: "GOOGLE_GEMINI_BASE_URL",
    url: "https://generativelanguage.googleapis.com",
    topModel: "gemini-3.1-pro-preview",
  },
};
export type Vendor = keyof typeof VENDORS;

/** Where an agent's requests go, and how to send them to the meter instead. */
export interface Provider {
  /** The user's own base URL, or else the vendor's. */
  url: string;
  /** The variables that hold a key for it. */
  keys: string[];
  /** What makes the agent use `url` as its base URL. */
  redirect(url: string): { env?: Record<string, string>; args?: string[] };
}

/** For an agent that reads the usual variable. */
export function usualProvider(vendor: Vendor, env: Record<string, string | undefined>, keys?: string[]): Provider {
  const { key, variable, url } = VENDORS[vendor];
  return { url: env[variable] || url, keys: keys ?? [key], redirect: (to) => ({ env: { [variable]: to } }) };
}
