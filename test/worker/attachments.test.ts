import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { saveAttachments } from "../../src/worker/attachments.ts";
import { listen } from "../sandbox/http/listen.ts";

test("only the server's own attachments are saved, within limits, and the token goes only to the API", async () => {
  const [strays, withToken] = [[], new Set()];
  const elsewhere = await listen((request, response) => (strays.push(request.url), response.end("Theirs")));
  const foreign = `${elsewhere.origin}/user-attachments/assets/theirs`;
  const server = await listen(({ url, headers, socket }, response) => {
    if (headers.authorization) withToken.add(url);
    const name = url.split("/").at(-1);
    const location = { away: foreign, login: "/login", loop: url }[name];
    if (location) response.writeHead(302, { location }).end();
    else if (name === "cut") socket.destroy();
    else if (name === "markdown") response.end(`<img src="${foreign}">`);
    else response.end(name === "huge" ? Buffer.alloc(10 * 1024 * 1024 + 1) : "Ours");
  });
  const dir = mkdtempSync(join(tmpdir(), "ralph-attachments-"));
  onTestFinished(async () => {
    rmSync(dir, { recursive: true });
    await Promise.all([server.close(), elsewhere.close()]);
  });

  const names = ["away", "login", "loop", "cut", "huge", "AGENTS.md", "..%2F..%2Fa.test.js", "a", "b", "c", "eleventh"];
  const section = await saveAttachments(
    dir,
    [foreign, ...names.map((name) => `${server.origin}/user-attachments/files/1/${name}`)],
    { server: server.origin, api: `${server.origin}/api/v3`, repository: "acme/app", token: "token" },
  );

  expect(readdirSync(join(dir, ".wiggum/ralph/attachments")).sort()).toEqual(["10", "6.md", "7.js", "8", "9"]);
  expect(section).toContain("away was not saved: it leads away from GitHub's attachments");
  expect(section).toContain("huge was not saved: it is over 10 MB");
  expect(section).toContain("eleventh was not saved: only 10 are fetched");
  expect(strays).toEqual([]);
  expect([...withToken]).toEqual(["/api/v3/markdown"]);
});
