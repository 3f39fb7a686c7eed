import { CLOUDS } from "../../core/agents/clouds.ts";
import { entries } from "./common.ts";
import { PINS } from "./pins.ts";

export type CloudName = keyof typeof CLOUDS;
export const CLOUD_NAMES = Object.keys(CLOUDS) as CloudName[];

export const OIDC_WARNING =
  "With `id-token: write`, the agent can get the cloud credentials of that role, and of any other role or registry that trusts this repository's default branch.";
export const OIDC_ADVICE =
  "Let the role only call models, and make every other trust name its own workflow or environment.";

const variable = (name: string) => `\${{ vars.${name} }}`;

/** How the worker signs in through OIDC, and what the agent is then told. None of these values is a secret. */
const SIGN_INS = {
  bedrock: {
    uses: PINS.aws,
    with: { "role-to-assume": variable("AWS_ROLE_ARN"), "aws-region": variable("AWS_REGION") },
    env: {},
  },
  vertex: {
    uses: PINS.google,
    with: {
      workload_identity_provider: variable("GCP_WORKLOAD_IDENTITY_PROVIDER"),
      service_account: variable("GCP_SERVICE_ACCOUNT"),
      project_id: variable("GCP_PROJECT_ID"),
    },
    env: { ANTHROPIC_VERTEX_PROJECT_ID: variable("GCP_PROJECT_ID"), CLOUD_ML_REGION: variable("GCP_REGION") },
  },
  foundry: {
    uses: PINS.azure,
    with: {
      "client-id": variable("AZURE_CLIENT_ID"),
      "tenant-id": variable("AZURE_TENANT_ID"),
      "subscription-id": variable("AZURE_SUBSCRIPTION_ID"),
    },
    env: { ANTHROPIC_FOUNDRY_RESOURCE: variable("ANTHROPIC_FOUNDRY_RESOURCE") },
  },
} satisfies Record<CloudName, object>;

export const signInStep = (cloud: CloudName): string => `      - name: Sign in to ${CLOUDS[cloud].title}
        id: ${cloud}
        uses: ${SIGN_INS[cloud].uses}
${entries({ with: SIGN_INS[cloud].with }, 8)}
`;

/** The variables that send this agent to the cloud. Undefined if it cannot use that one. */
export function cloudEnv(cloud: CloudName, agent: string): Record<string, string> | undefined {
  if (agent === "claude") return { [CLOUDS[cloud].flag]: "true", ...SIGN_INS[cloud].env };
  if (agent !== "gemini" || cloud !== "vertex") return undefined;
  return { GOOGLE_GENAI_USE_VERTEXAI: "true", GOOGLE_CLOUD_LOCATION: variable("GCP_REGION") };
}

/** The repository's variables that this part of a workflow reads. */
export const variablesIn = (part: unknown): string[] => [
  ...new Set(JSON.stringify(part).match(/(?<=\$\{\{ vars\.)\w+(?= \}\})/g)),
];

export const variablesFor = (cloud: CloudName, env: Record<string, string>): string[] =>
  variablesIn([SIGN_INS[cloud].with, env]);
