/** A cloud account that serves the model. The agent signs in to it with that cloud's own credentials, and no model key. */
export interface Cloud {
  title: string;
  /** The variable that turns it on. */
  flag: string;
  /** The variables that the agent then needs. */
  variables: RegExp;
}

const GOOGLE = "GOOGLE_APPLICATION_CREDENTIALS|GOOGLE_CLOUD_PROJECT|GCLOUD_PROJECT|CLOUDSDK_CONFIG";

export const CLOUDS = {
  bedrock: {
    title: "Amazon Bedrock",
    flag: "CLAUDE_CODE_USE_BEDROCK",
    variables: /^(?:AWS|ANTHROPIC_BEDROCK|CLAUDE_CODE_SKIP)_\w+$/,
  },
  vertex: {
    title: "Google Vertex AI",
    flag: "CLAUDE_CODE_USE_VERTEX",
    variables: new RegExp(`^(?:${GOOGLE}|CLOUD_ML_REGION|(?:ANTHROPIC_VERTEX|VERTEX_REGION|CLAUDE_CODE_SKIP)_\\w+)$`),
  },
  foundry: {
    title: "Microsoft Foundry",
    flag: "CLAUDE_CODE_USE_FOUNDRY",
    variables: /^(?:AZURE|ANTHROPIC_FOUNDRY|CLAUDE_CODE_SKIP)_\w+$/,
  },
} satisfies Record<string, Cloud>;

export const GEMINI_ON_VERTEX: Cloud = {
  title: CLOUDS.vertex.title,
  flag: "GOOGLE_GENAI_USE_VERTEXAI",
  variables: new RegExp(`^(?:${GOOGLE}|GOOGLE_VERTEX_BASE_URL)$`),
};

export const cloudOf = (
  { clouds = [] }: { clouds?: Cloud[] },
  env: Record<string, string | undefined>,
): Cloud | undefined => clouds.find(({ flag }) => /^(?:1|true|yes|on)$/i.test(env[flag] ?? ""));
