import { verify } from "node:crypto";
import { ApiError } from "../state/errors.ts";
import type { Hub } from "../state/hub.ts";
import type { Actor } from "../state/model.ts";

const LONGEST_JWT_LIFE_S = 600;

function appFrom(hub: Hub, jwt: string): Actor {
  const [header, claims, signature] = jwt.split(".");
  const app = hub.apps.ralph;
  const signed = verify(
    "sha256",
    Buffer.from(`${header}.${claims}`),
    hub.keys.publicKey,
    Buffer.from(signature, "base64url"),
  );
  const { iss, exp } = signed ? JSON.parse(Buffer.from(claims, "base64url").toString()) : { iss: "", exp: 0 };
  if (![`${app.id}`, `Iv1.${app.id}`].includes(String(iss)))
    throw new ApiError(401, "A JSON web token could not be decoded");
  const life = exp - hub.now() / 1000;
  if (life < 0) {
    throw new ApiError(
      401,
      "'Expiration time' claim ('exp') must be a numeric value representing the future time at which the assertion expires",
    );
  }
  if (life > LONGEST_JWT_LIFE_S) throw new ApiError(401, "'Expiration time' claim ('exp') is too far in the future");
  return { kind: "jwt", account: app.bot, app, permissions: {}, controller: true };
}

/** Whoever the `Authorization` header names; undefined when there is none. */
export function authenticate(hub: Hub, header: string | undefined): Actor | undefined {
  if (!header) return undefined;
  const [scheme, value = ""] = header.split(" ");
  const [user, password] = Buffer.from(value, "base64").toString().split(":");
  const token = scheme.toLowerCase() === "basic" ? password || user : value;
  if (token.split(".").length === 3) return appFrom(hub, token);
  const actor = hub.tokens.get(token);
  if (!actor || hub.now() > actor.expiresAt) throw new ApiError(401, "Bad credentials");
  return actor;
}
