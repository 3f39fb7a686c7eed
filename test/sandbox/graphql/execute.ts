import { buildClientSchema, execute, GraphQLError, parse, validate, type DocumentNode } from "graphql";
import { Reply, type Call } from "../rest/route.ts";
import { published } from "../schemas/descriptions.ts";
import type { Inspector } from "../schemas/inspector.ts";
import { ApiError } from "../state/errors.ts";
import { mutations } from "./mutations.ts";
import { queries } from "./nodes.ts";

const ERROR_TYPES = {
  403: "FORBIDDEN",
  404: "NOT_FOUND",
  405: "UNPROCESSABLE",
  409: "UNPROCESSABLE",
  422: "UNPROCESSABLE",
};

const withoutProse = (whole: object) =>
  JSON.parse(JSON.stringify(whole, (key, value) => (key === "description" ? undefined : value)));
const introspection = published("@octokit/graphql-schema/schema.json", withoutProse);
const schema = buildClientSchema(introspection.data ?? introspection, { assumeValid: true });
const documents = new Map<string, { document?: DocumentNode; errors: readonly GraphQLError[] }>();

function check(query: string) {
  try {
    const document = parse(query);
    return { document, errors: validate(schema, document) };
  } catch (error) {
    return { errors: [error as GraphQLError] };
  }
}

/** A field that the sandbox lacks must not pass for one that is null. */
function fieldResolver(source: object, args: object, _: unknown, { fieldName, parentType }) {
  if (!(fieldName in source)) throw new Error(`The sandbox has no ${parentType.name}.${fieldName}.`);
  return typeof source[fieldName] === "function" ? source[fieldName](args) : source[fieldName];
}

/** Runs a query against GitHub's published schema. Whatever goes wrong, the status is 200. */
export async function answerGraphql(call: Call, inspector: Inspector | undefined) {
  const { query = "", variables, operationName } = call.body;
  if (!call.actor || call.actor.kind === "jwt")
    throw new ApiError(401, "This endpoint requires you to be authenticated.");
  if (!documents.has(query)) documents.set(query, check(query));
  const { document, errors: flaws } = documents.get(query);
  const rootValue = { ...queries(call), ...mutations(call) };
  const { data, errors = [] } =
    flaws.length > 0
      ? { data: undefined, errors: flaws }
      : await execute({ schema, document, rootValue, fieldResolver, variableValues: variables, operationName });
  const described = errors.map((error) => {
    const cause = error.originalError;
    if (!(cause instanceof ApiError)) inspector?.report("A GraphQL call", error.message);
    return { ...error.toJSON(), type: cause instanceof ApiError ? ERROR_TYPES[cause.status] : undefined };
  });
  return new Reply(200, { data, errors: described.length > 0 ? described : undefined });
}
